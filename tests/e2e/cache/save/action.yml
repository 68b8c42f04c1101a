name: Stand-in for actions/cache/save
description: Keeps nothing
inputs:
  path:
    description: The folder
  key:
    description: The cache's name
runs:
  using: composite
  steps:
    - shell: bash
      run: "true"

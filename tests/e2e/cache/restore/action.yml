name: Stand-in for actions/cache/restore
description: Finds nothing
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

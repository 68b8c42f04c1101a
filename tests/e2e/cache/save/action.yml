name: Stand-in for actions/cache/save
description: Adds the key to the file $CACHES
inputs:
  path:
    description: The folders
  key:
    description: The cache's name
runs:
  using: composite
  steps:
    - shell: bash
      env:
        KEY: ${{ inputs.key }}
      run: echo "$KEY" >>"$CACHES"

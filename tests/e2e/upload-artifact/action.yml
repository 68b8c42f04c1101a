name: Stand-in for actions/upload-artifact
description: Copies one file to the folder $ARTIFACTS
inputs:
  name:
    description: The artifact's name
  path:
    description: The file
runs:
  using: composite
  steps:
    - shell: bash
      env:
        NAME: ${{ inputs.name }}
        FILE: ${{ inputs.path }}
      run: install -D --target-directory "$ARTIFACTS/$NAME" "$FILE"

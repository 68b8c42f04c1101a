name: Stand-in for actions/download-artifact
description: Copies the folder $ARTIFACTS, if anything was uploaded
inputs:
  path:
    description: Where to
runs:
  using: composite
  steps:
    - shell: bash
      env:
        FOLDER: ${{ inputs.path }}
      run: test ! -d "$ARTIFACTS" || cp -R "$ARTIFACTS" "$FOLDER"

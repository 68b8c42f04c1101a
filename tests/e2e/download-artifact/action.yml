name: Stand-in for actions/download-artifact
description: Copies the folder $ARTIFACTS, if anything was uploaded
inputs:
  path:
    description: Where to
outputs:
  download-path:
    description: The same, once the download has succeeded
    value: ${{ steps.copy.outputs.folder }}
runs:
  using: composite
  steps:
    - id: copy
      shell: bash
      env:
        FOLDER: ${{ inputs.path }}
      run: |
        test ! -d "$ARTIFACTS" || cp -R "$ARTIFACTS" "$FOLDER"
        echo "folder=$FOLDER" >> "$GITHUB_OUTPUT"

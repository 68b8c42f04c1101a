name: Stand-in for actions/upload-pages-artifact
description: Copies a folder to the folder $PAGES
inputs:
  name:
    description: The artifact's name
  path:
    description: The folder
runs:
  using: composite
  steps:
    - shell: bash
      env:
        NAME: ${{ inputs.name }}
        FOLDER: ${{ inputs.path }}
      run: mkdir -p "$PAGES" && cp -R "$FOLDER" "$PAGES/$NAME"

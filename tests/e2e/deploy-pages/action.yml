name: Stand-in for actions/deploy-pages
description: Makes what was uploaded the folder $PAGES/site
inputs:
  artifact_name:
    description: The artifact's name
runs:
  using: composite
  steps:
    - shell: bash
      env:
        NAME: ${{ inputs.artifact_name }}
      run: rm -rf "$PAGES/site" && mv "$PAGES/$NAME" "$PAGES/site"

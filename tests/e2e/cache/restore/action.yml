name: Stand-in for actions/cache/restore
description: Restores nothing, and says whether the key is in the file $CACHES
inputs:
  path:
    description: The folders
  key:
    description: The cache's name
  restore-keys:
    description: The starts of other names
outputs:
  cache-hit:
    description: Whether there is a cache of that very name
    value: ${{ steps.look.outputs.hit }}
  cache-primary-key:
    description: The key
    value: ${{ inputs.key }}
runs:
  using: composite
  steps:
    - id: look
      shell: bash
      env:
        KEY: ${{ inputs.key }}
      run: if grep -qsxF "$KEY" "$CACHES"; then echo hit=true >>"$GITHUB_OUTPUT"; fi

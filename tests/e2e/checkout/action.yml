name: Stand-in for actions/checkout
description: Fetches into a workspace that an earlier job has used, and keeps no credentials
inputs:
  ref:
    description: The commit, if not the event's
  fetch-depth:
    description: 0 for all branches and tags
    default: "1"
  filter:
    description: For a partial clone
  sparse-checkout:
    description: One folder
runs:
  using: composite
  steps:
    - shell: bash
      env:
        COMMIT: ${{ inputs.ref || github.sha }}
        DEPTH: ${{ inputs.fetch-depth }}
        FILTER: ${{ inputs.filter || (inputs.sparse-checkout && 'blob:none') }}
        FOLDER: ${{ inputs.sparse-checkout }}
        GIT_CONFIG_COUNT: 1
        GIT_CONFIG_KEY_0: http.extraheader
        GIT_CONFIG_VALUE_0: "Authorization: token ${{ github.token }}"
      run: |
        git init --quiet
        git config remote.origin.url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
        git config remote.origin.fetch "+refs/heads/*:refs/remotes/origin/*"
        if ((DEPTH == 0)); then
          [[ -e .git/shallow ]] && whole=--unshallow
          git fetch --quiet ${whole-} ${FILTER:+"--filter=$FILTER"} --tags origin
        else
          git fetch --quiet ${FILTER:+"--filter=$FILTER"} --depth="$DEPTH" --no-tags origin "$COMMIT"
        fi
        git checkout --quiet "$COMMIT"
        # After the checkout, as in a reused workspace: only then does git see that a name is not a folder's.
        [[ -z $FOLDER ]] || git sparse-checkout set "$FOLDER"

name: Stand-in for actions/checkout
description: Fetches one commit at depth 1, and keeps no credentials
inputs:
  ref:
    description: The commit, if not the event's
runs:
  using: composite
  steps:
    - shell: bash
      env:
        COMMIT: ${{ inputs.ref || github.sha }}
        TOKEN: ${{ github.token }}
      run: |
        git init --quiet
        git remote add origin "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
        git -c "http.extraheader=Authorization: token $TOKEN" fetch --quiet --depth=1 --no-tags origin "$COMMIT"
        git checkout --quiet FETCH_HEAD

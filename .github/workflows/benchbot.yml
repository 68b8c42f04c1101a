# benchbot on itself. The Action is the pull request's own, so that a change to it is tried at once.
name: Benchmarks

on:
  pull_request:
  push:
    branches: [main]

permissions: {}

env:
  BENCHBOT_CACHE_MIB: "1024" # all the repository's caches share 10 GB

concurrency:
  group: benchbot-${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

jobs:
  compare:
    name: Compare
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pull-requests: write # for the comment; a fork's report goes to the job summary instead
      statuses: write # for the verdict
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: scripts/install-packages @build python3 ccache
      - id: cache
        uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
        with:
          path: ~/.cache/benchbot
          key: benchbot-${{ runner.os }}-${{ runner.arch }}-${{ github.event.pull_request.base.sha }}-pr${{ github.event.number }}
          restore-keys: |
            benchbot-${{ runner.os }}-${{ runner.arch }}-${{ github.event.pull_request.base.sha }}-
            benchbot-${{ runner.os }}-${{ runner.arch }}-
      - id: benchbot
        uses: ./
      # Once for each base commit, under the pull request's own ref, from which no branch restores.
      - if: ${{ !cancelled() && steps.benchbot.outputs.json != '' && steps.cache.outputs.cache-hit != 'true' }}
        uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
        with:
          path: ~/.cache/benchbot
          key: ${{ steps.cache.outputs.cache-primary-key }}

  baseline:
    name: Store a baseline
    if: github.event_name == 'push'
    runs-on: ubuntu-24.04
    permissions:
      contents: write # to push the branch benchbot-data
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: scripts/install-packages @build python3 ccache
      - uses: ./
      # For the first run of each pull request. This job can write, so it restores nothing.
      - uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
        with:
          path: ~/.cache/benchbot
          key: benchbot-${{ runner.os }}-${{ runner.arch }}-${{ github.sha }}-main

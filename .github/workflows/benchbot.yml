# benchbot on itself. The Action is the pull request's own, so that a change to it is tried at once.
name: Benchmarks

on:
  pull_request:
  push:
    branches: [main]

permissions: {}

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
      - uses: ./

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
      - uses: ./

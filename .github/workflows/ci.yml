name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions: {}

concurrency:
  group: ci-${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

jobs:
  quick:
    name: Tests, sanitizers and lint
    runs-on: ubuntu-24.04
    # What clang-format and clang-tidy accept changes with their version.
    container:
      image: debian:12
    permissions:
      contents: read
    steps:
      - run: apt-get update || true; apt-get install --yes --no-install-recommends git ca-certificates
      - run: git config --global safe.directory '*'
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: .ci/run

  ubuntu:
    name: Tests with Ubuntu's libraries
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-22.04, ubuntu-24.04, ubuntu-26.04]
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: scripts/test -DBENCHBOT_WERROR=ON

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
  everything:
    name: Tests, sanitizers, lint and end to end
    runs-on: ubuntu-24.04
    # What clang-format and clang-tidy accept changes with their version.
    container:
      image: debian:12
      options: --privileged # scripts/try-release mounts /proc in its chroot
    permissions:
      contents: read
    steps:
      - run: apt-get update || true; apt-get install --yes --no-install-recommends git ca-certificates bzip2
      - run: git config --global safe.directory '*'
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@d7c9bd84e824b79d2af72a2d4196c7f4300d3476 # v3.0.0
        with:
          init-shell: none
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

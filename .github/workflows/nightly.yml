name: Nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions: {}

concurrency:
  group: nightly

jobs:
  full:
    name: Fuzzing, packages, examples, browsers and end to end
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
      - run: .ci/full

# Pushing the tag vX.Y.Z publishes the packages that the Action downloads.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions: {}

concurrency:
  group: release-${{ github.ref }}

jobs:
  package:
    name: Package
    strategy:
      matrix:
        # The binaries link the distribution's libraries, so this must be what ubuntu-latest is.
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - run: scripts/test
      - name: Check that the tag is the version
        run: test "$(build/benchbot --version)" = "benchbot ${GITHUB_REF_NAME#v}"
      - run: cpack --config build/CPackConfig.cmake -B packages
      - uses: actions/upload-artifact@ea165f8d65b6e75b540449e92b4886f43607fa02 # v4.6.2
        with:
          name: ${{ matrix.runner }}
          path: packages/benchbot-*
          if-no-files-found: error

  publish:
    name: Publish
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write # to create the release
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: actions/download-artifact@634f93cb2916e3fdff6788551b99b062d0335ce0 # v5.0.0
        with:
          path: packages
          merge-multiple: true
      - run: scripts/action/checksums packages
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes packages/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

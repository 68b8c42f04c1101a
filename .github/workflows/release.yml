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
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    # The packages take their libraries from here, and these ask for no newer glibc than Ubuntu 22.04 has.
    container: debian:12
    permissions:
      contents: read
    steps:
      - name: Get git, and the libraries' latest fixes
        run: |
          apt-get update || true
          apt-get upgrade --yes
          apt-get install --yes --no-install-recommends git ca-certificates
          git config --global safe.directory '*'
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: scripts/test
      - name: Check that the tag is the version
        run: test "$(build/benchbot --version)" = "benchbot ${GITHUB_REF_NAME#v}"
      - run: scripts/release/package packages
      - if: runner.arch == 'X64'
        run: scripts/release/library-sources packages/*.tar.gz
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: ${{ matrix.runner }}
          path: packages/benchbot-*
          if-no-files-found: error

  start:
    name: Start with nothing installed
    needs: package
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
        image: ["ubuntu:22.04", "ubuntu:24.04", "ubuntu:26.04", "debian:12", "debian:13"]
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.image }}
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: ${{ matrix.runner }}
      - run: tar --extract --file benchbot-*.tar.gz --strip-components=1 && LD_BIND_NOW=1 bin/benchbot --version

  publish:
    name: Publish
    needs: start
    runs-on: ubuntu-24.04
    permissions:
      contents: write # to create the release
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          path: packages
          merge-multiple: true
      - run: scripts/action/checksums packages
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes packages/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

# The job that runs a pull request's code can only read. The jobs that can write never run that code.
name: Benchmarks

on:
  pull_request:
  merge_group:
  issue_comment:
    types: [created]
  push:
    branches: ['@BRANCH@']
  workflow_dispatch:
    inputs:
      pr:
        description: The number of the pull request to measure, if it is not from a fork
        required: true
      args:
        description: "[suite…] [filter=REGEX] [rounds=N] [baseline=NAME] [SHA]"

permissions: {}

# A pull request reuses the default branch's build only if `measure` and `baseline` have the same variables and tools.
env:
  BENCHBOT_CACHE_MIB: "1024" # all the repository's caches share 10 GB

# A new commit cancels the run for the one before it. Nothing else cancels a run.
concurrency:
  group: benchbot-${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

jobs:
  gate:
    name: Start
    if: >-
      github.event_name != 'push' && (github.event_name != 'issue_comment' ||
      (github.event.issue.pull_request && startsWith(github.event.comment.body, '/benchmark')))
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write # to say "running"
      statuses: write # to mark the commit as pending
    outputs:
      run: ${{ steps.gate.outputs.run }}
      pr: ${{ steps.gate.outputs.pr }}
      head: ${{ steps.gate.outputs.head }}
      base: ${{ steps.gate.outputs.base }}
      args: ${{ steps.gate.outputs.args }}
    steps:
      - uses: @CHECKOUT@
        with:
          ref: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
          sparse-checkout: .github # this must be a folder; benchbot.yml comes along, like all top-level files
          persist-credentials: false
      - id: gate
        uses: @ACTION@
        with:
          command: gate
          # A run that is started by hand can write to its branch's cache. For a fork, comment /benchmark instead.
          args: ${{ github.event_name == 'workflow_dispatch' && '--no-forks' || '' }}

  measure:
    name: Measure
    needs: gate
    if: needs.gate.outputs.run == 'true'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: read # to look up the commits, and what was accepted
    steps:
@SETUP@
      - id: cache
        uses: actions/cache/restore@@CACHE_COMMIT@
        with:
          path: |
            ~/.cache/benchbot
@CACHES@
          key: benchbot-${{ runner.os }}-${{ runner.arch }}-${{ needs.gate.outputs.base }}-pr${{ needs.gate.outputs.pr }}-${{ strategy.job-index }}
          restore-keys: |
            benchbot-${{ runner.os }}-${{ runner.arch }}-${{ needs.gate.outputs.base }}-
            benchbot-${{ runner.os }}-${{ runner.arch }}-
      - id: benchbot
        uses: @ACTION@
        with:
          args: ${{ needs.gate.outputs.args }}
          dry-run: true
          html: ${{ runner.temp }}/flame-graph.html
      - if: always() && steps.benchbot.outputs.json != ''
        uses: @UPLOAD@
        with:
          name: benchbot-report-${{ strategy.job-index }}
          path: ${{ steps.benchbot.outputs.json }}
          overwrite: true
      - if: always() && (steps.benchbot.outputs.regressed > 0 || steps.benchbot.outputs.improved > 0)
        uses: @UPLOAD@
        with:
          name: flame-graph-${{ strategy.job-index }}
          path: ${{ runner.temp }}/flame-graph.html
          overwrite: true
      # Once for each base commit. Only this event saves under the pull request's own ref, from which no branch restores.
      - if: >-
          !cancelled() && github.event_name == 'pull_request' &&
          steps.benchbot.outputs.json != '' && steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@@CACHE_COMMIT@
        with:
          path: |
            ~/.cache/benchbot
@CACHES@
          key: ${{ steps.cache.outputs.cache-primary-key }}

  report:
    name: Report
    needs: [gate, measure]
    if: always() && needs.gate.outputs.run == 'true'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write # for the comment
      statuses: write # for the verdict
    steps:
      - uses: @CHECKOUT@
        with:
          ref: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
          sparse-checkout: .github # this must be a folder; benchbot.yml comes along, like all top-level files
          persist-credentials: false
      - id: download
        uses: @DOWNLOAD@
        with:
          pattern: benchbot-report-*
          path: ${{ runner.temp }}/reports
      # Also when the download failed, so that the comment stops saying "running".
      - if: always()
        uses: @ACTION@
        with:
          command: report
          args: --head=${{ needs.gate.outputs.head }}
          reports: ${{ steps.download.outputs.download-path }}
          job-status: ${{ needs.measure.result }}

  baseline:
    name: Store a baseline
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    permissions:
      contents: write # to push the branch benchbot-data
    steps:
@SETUP@
      - uses: @ACTION@
      # For the first run of each pull request. This job can write, so it restores nothing.
      - uses: actions/cache/save@@CACHE_COMMIT@
        with:
          path: |
            ~/.cache/benchbot
@CACHES@
          key: benchbot-${{ runner.os }}-${{ runner.arch }}-${{ github.sha }}-${{ strategy.job-index }}
      # When the history shows a new change, this measures both sides of it, and stores the answer.
      - uses: @CHECKOUT@
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: @ACTION@
        with:
          command: history
          args: --confirm --push --budget 5m

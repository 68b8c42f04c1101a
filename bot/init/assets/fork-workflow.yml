# A fork's pull request gets a token that cannot comment, so its report is posted from here.
# This runs none of the fork's code, and checks that the report is of that pull request and commit.
name: Benchmark reports for forks

on: # zizmor: ignore[dangerous-triggers]
  workflow_run:
    workflows: [Benchmarks]
    types: [completed]

permissions: {}

jobs:
  report:
    name: Report
    # Another workflow may have the same name, but not the same file.
    if: >-
      github.event.workflow_run.path == '@WORKFLOW@' &&
      github.event.workflow_run.event == 'pull_request' &&
      github.event.workflow_run.head_repository.full_name != github.repository &&
      contains(fromJSON('["success", "failure", "cancelled", "timed_out"]'), github.event.workflow_run.conclusion)
    runs-on: ubuntu-latest
    permissions:
      actions: read # to download the report
      contents: read
      pull-requests: write # for the comment
      statuses: write # for the verdict
    steps:
      - uses: @CHECKOUT@
        with:
          sparse-checkout: .github # this must be a folder; benchbot.yml comes along, like all top-level files
          persist-credentials: false
      - uses: @DOWNLOAD@
        with:
          pattern: benchbot-report-*
          path: ${{ runner.temp }}/reports
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - uses: @ACTION@
        with:
          command: report
          reports: ${{ runner.temp }}/reports

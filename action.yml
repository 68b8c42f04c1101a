name: benchbot
description: Measure a pull request against its merge base, and keep one report on it
branding:
  icon: activity
  color: green

inputs:
  command:
    description: run; gate and report for a workflow in which the measuring job cannot write; or history
    default: run
  args:
    description: Further arguments for the command. Quotes group words; nothing is expanded.
  token:
    description: The token for the API, and for fetching and pushing
    default: ${{ github.token }}
  release-token:
    description: A token that can read a private copy of this Action, to download its release. By default, token.
  config:
    description: The configuration file, if not benchbot.yml
  baseline:
    description: The name that results of the default branch are stored under. Empty turns storing off.
    default: main
  compare:
    description: measured to build and run the merge base too, or stored to use the stored baseline alone
    default: measured
  confirm:
    description: "With compare: stored, true to measure both sides of what looks changed before it is flagged"
    default: "false"
  fail-on:
    description: error, regression or never
  comment:
    description: always, on-change or never
  id:
    description: Keeps this job's comment and status apart from other jobs'
  author:
    description: The login that an app's token comments as, such as my-app[bot]
  shard:
    description: I/N, to measure the Ith of N shares of the suites
  platform:
    description: A label for the results of a matrix job
  dry-run:
    description: true to write nothing to GitHub or the store
    default: "false"
  html:
    description: >-
      A file to write flame graphs to. Upload it as an artifact, since the comment then points there.
      For history, a folder for the dashboard.
  install-profiler:
    description: false to leave perf, valgrind and the kernel's settings as they are
    default: "true"
  reports:
    description: For report, the folder in which to look for saved reports
  job-status:
    description: For report, the result of the measuring job
  working-directory:
    description: Where the repository is checked out
    default: .
  program:
    description: A benchbot that is already installed, to use instead of downloading or building one

outputs:
  verdict:
    description: failed, regressed, improved, inconclusive, unchanged or uncompared
    value: ${{ steps.benchbot.outputs.verdict }}
  regressed:
    description: How many benchmarks regressed
    value: ${{ steps.benchbot.outputs.regressed }}
  improved:
    description: How many improved
    value: ${{ steps.benchbot.outputs.improved }}
  unchanged:
    description: How many are within the threshold
    value: ${{ steps.benchbot.outputs.unchanged }}
  inconclusive:
    description: How many were too noisy to tell
    value: ${{ steps.benchbot.outputs.inconclusive }}
  failed:
    description: How many failed
    value: ${{ steps.benchbot.outputs.failed }}
  accepted:
    description: How many of those that regressed were accepted
    value: ${{ steps.benchbot.outputs.accepted }}
  geomean:
    description: The geometric mean of relative performance, where above 1 is better
    value: ${{ steps.benchbot.outputs.geomean }}
  json:
    description: The path of the JSON report
    value: ${{ steps.benchbot.outputs.json }}
  markdown:
    description: The path of the comment's text
    value: ${{ steps.benchbot.outputs.markdown }}
  comment-url:
    description: The address of the comment
    value: ${{ steps.benchbot.outputs.comment-url }}
  run:
    description: From gate, true when the benchmarks may run
    value: ${{ steps.benchbot.outputs.run }}
  pr:
    description: From gate, the pull request's number
    value: ${{ steps.benchbot.outputs.pr }}
  head:
    description: From gate, the commit to measure
    value: ${{ steps.benchbot.outputs.head }}
  base:
    description: From gate, the commit of the target branch
    value: ${{ steps.benchbot.outputs.base }}
  args:
    description: From gate, the args of the measuring job
    value: ${{ steps.benchbot.outputs.args }}

runs:
  using: composite
  steps:
    - name: Get what a bare container lacks
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        COMMAND: ${{ inputs.command }}
        CONFIG: ${{ inputs.config || 'benchbot.yml' }}
        GITHUB_TOKEN: ${{ inputs.token }}
      run: '"$GITHUB_ACTION_PATH/scripts/action/prepare" "$COMMAND" "$CONFIG"'
    - id: install
      name: Get benchbot
      if: inputs.program == ''
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        GITHUB_TOKEN: ${{ inputs.release-token || inputs.token }}
      run: |
        program=$("$GITHUB_ACTION_PATH/scripts/action/install")
        echo "program=$program" >> "$GITHUB_OUTPUT"
    - name: Get a profiler
      if: ${{ inputs.install-profiler == 'true' && inputs.command == 'run' }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        CONFIG: ${{ inputs.config || 'benchbot.yml' }}
      run: '"$GITHUB_ACTION_PATH/scripts/action/install-profiler" "$CONFIG"'
    - id: benchbot
      name: Run benchbot
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        INPUT_PROGRAM: ${{ inputs.program || steps.install.outputs.program }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_COMPARE: ${{ inputs.compare }}
        INPUT_CONFIRM: ${{ inputs.confirm }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_ID: ${{ inputs.id }}
        INPUT_AUTHOR: ${{ inputs.author }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_PLATFORM: ${{ inputs.platform }}
        INPUT_DRY_RUN: ${{ inputs.dry-run }}
        INPUT_HTML: ${{ inputs.html }}
        INPUT_REPORTS: ${{ inputs.reports }}
        INPUT_JOB_STATUS: ${{ inputs.job-status }}
        EVENT_DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        EVENT_DISPATCHED_PR: ${{ github.event.inputs.pr }}
      # With exec, the signal that cancels the job reaches benchbot.
      run: exec "$GITHUB_ACTION_PATH/scripts/action/run"

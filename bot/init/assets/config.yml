# What benchbot measures. Try it with: benchbot run --dry-run
#
@FINDINGS@

threshold: 2% # the smallest change worth reporting
budget: @BUDGET@ # for measuring; builds do not count
fail-on: error # or regression, to fail the check when something is slower
cache: true # reuse a build of the same sources; build others afresh, through ccache if it is installed
@KEEP@
skip-unchanged: true # do not measure a suite that uses nothing that changed
@DASHBOARD@
@REMARK@
@OVERLAY@
@BUILD@

@VARIABLES@
suites:
@SUITES@

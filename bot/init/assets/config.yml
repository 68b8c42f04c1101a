# What benchbot measures. Try it with: benchbot run --dry-run
#
# One launch is one sample, so many short launches tell more than a few long ones.
# `benchbot calibrate` says how many rounds this machine needs.

threshold: 2% # the smallest change worth reporting
budget: 10m # for measuring; builds do not count
fail-on: error # or regression, to fail the check when something is slower
@OVERLAY@

suites:
@SUITES@

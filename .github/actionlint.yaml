# GitHub's own labels that actionlint 1.7.12 does not know yet.
self-hosted-runner:
  labels: [ubuntu-26.04]

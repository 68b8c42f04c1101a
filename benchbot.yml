# benchbot measures its own pull requests. docs/performance.md describes the cases.
build: |
  scripts/install-packages @build python3
  cmake -B build -DBUILD_TESTING=OFF
  cmake --build build --parallel "$(nproc)" --target benchbot
overlay: [scripts/bench/]
budget: 8m
cache: true
suites:
  # The first call makes the inputs, which is no work for the budget.
  - name: compare
    build: scripts/bench/speed --json compare
    run: scripts/bench/speed --json compare
  - name: launch
    run: scripts/bench/speed --json launch
    threshold: 20%
  - name: checkout
    build: scripts/bench/speed --json checkout
    run: scripts/bench/speed --json checkout
    threshold: 10%
    rounds: 10

build: for lines in 20000 100000; do seq $lines | cut -c 1-3 > $lines.txt; done
budget: 20s
suites:
  - name: commonest
    # benchbot repeats the launch, so a few runs in each are enough.
    run: hyperfine -N --runs 2 --export-json results.json -L lines 20000,100000 './commonest {lines}.txt'
    output: results.json

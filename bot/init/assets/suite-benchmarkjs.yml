  - name: benchmarkjs
    dir: @FOLDER@
    build: @OPTIONS@
    # It should print each result on 'cycle'. To shorten a launch, set Benchmark.options.maxTime = 0.2.
    run: node "$BENCHBOT_ROOT/@FILE@"
    format: benchmarkjs

    build: |
      @INSTALL@
      cp "$BENCHBOT_HOOKS/benchmarkjs.cjs" .benchbot-brief.cjs # shortens and selects the benchmarks
    # The script should print each result on 'cycle'.
    run: BENCH_S=@LENGTH@ node --require ./.benchbot-brief.cjs "$BENCHBOT_ROOT/@FILE@"
    format: benchmarkjs

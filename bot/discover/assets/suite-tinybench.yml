    build: |
      @INSTALL@
      cp "$BENCHBOT_HOOKS/tinybench.mjs" .benchbot-brief.mjs # shortens, selects and records the benchmarks
    run: BENCH_MS=@LENGTH@ node @LOADER@--import ./.benchbot-brief.mjs "$BENCHBOT_ROOT/@FILE@"
    output: .benchbot-results.json
    format: tinybench

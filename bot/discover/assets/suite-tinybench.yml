    run: BENCH_MS=@LENGTH@ node @LOADER@--import ./.benchbot-brief.mjs "$BENCHBOT_ROOT/@FILE@"
    output: .benchbot-results.json
    format: tinybench

    # The script should print each result on 'cycle'.
    run: BENCH_S=@LENGTH@ node --require ./.benchbot-brief.cjs "$BENCHBOT_ROOT/@FILE@"
    format: benchmarkjs

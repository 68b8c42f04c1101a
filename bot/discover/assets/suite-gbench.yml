    run: >-
      @PROGRAM@ --benchmark_filter="${BENCHBOT_FILTER:-.}"
      @LENGTH@ --benchmark_out=results.json
    output: results.json
    format: gbench

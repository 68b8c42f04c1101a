    run: >-
      @PROGRAM@ "${BENCHBOT_FILTER:-*,[!benchmark]}" --reporter xml
      @LENGTH@ --benchmark-warmup-time 20 --benchmark-resamples 100
    format: catch2

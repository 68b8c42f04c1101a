    # Each side gets its own environment: with a shared one, both would run the same code.
    build: |
      @INSTALL@
    # pytest-benchmark would spend a second of each launch on describing the processor, and have git read every file.
    run: >-
      GIT_DIR=/dev/null .venv/bin/python -c 'import cpuinfo, pytest; cpuinfo.get_cpu_info = dict; raise SystemExit(pytest.main())'
      @FILES@ -k "$BENCHBOT_FILTER" -p no:cacheprovider@NO_COVERAGE@
      --benchmark-enable --benchmark-only --benchmark-min-time=0.0001 @LENGTH@ --benchmark-json=results.json
    output: results.json
    format: pytest

    # Each side gets its own environment: with a shared one, both would run the same code.
    build: |
      @INSTALL@
    run: >-
      .venv/bin/python "$BENCHBOT_HOOKS/pytest-run.py" @FILES@ -k "$BENCHBOT_FILTER" -p no:cacheprovider@NO_COVERAGE@
      --benchmark-enable --benchmark-only --benchmark-min-time=0.0001 @LENGTH@ --benchmark-json=results.json
    output: results.json
    format: pytest

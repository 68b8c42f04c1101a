    run: >-
      .venv/bin/python "$BENCHBOT_HOOKS/pytest-run.py" @FILES@ -k "$BENCHBOT_FILTER" -p no:cacheprovider@OPTIONS@
      --benchmark-enable --benchmark-only --benchmark-min-time=0.0001 @LENGTH@ --benchmark-json=results.json
    output: results.json
    format: pytest

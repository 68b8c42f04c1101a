    run: >-
      .venv/bin/python "$BENCHBOT_HOOKS/asv-run.py" @SETTINGS@ --bench "${BENCHBOT_FILTER:-.}"
      -a rounds=1 -a repeat=5 -a warmup_time=0.02
    output: @RESULTS@/*/*-*.json
    format: asv

    run: >-
      .venv/bin/python -m pytest @FILES@ -k "$BENCHBOT_FILTER" -p no:cacheprovider@OPTIONS@
      --codspeed --codspeed-mode walltime --codspeed-warmup-time 0.02 --codspeed-max-time 0.1
    output: .codspeed/results_*.json
    format: pytest-codspeed

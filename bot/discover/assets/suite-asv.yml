    # asv wants a description of the machine, which it keeps in HOME.
    run: |
      export HOME="$PWD/.venv"
      .venv/bin/python -m asv machine --yes --config @SETTINGS@ >&2
      .venv/bin/python -m asv run --config @SETTINGS@ --python=same --set-commit-hash "$(git rev-parse HEAD)" \
        --bench "${BENCHBOT_FILTER:-.}" --record-samples -a rounds=1 -a repeat=5 -a warmup_time=0.02
    output: @RESULTS@/*/*-*.json
    format: asv

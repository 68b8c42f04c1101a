    # On this PATH, hyperfine also writes its results to the file below.
    run: PATH="$BENCHBOT_HOOKS:$PATH" bash @FILE@
    output: .benchbot-hyperfine.json
    format: hyperfine

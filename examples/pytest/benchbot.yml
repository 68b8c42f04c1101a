overlay: [tests/]
budget: 30s
suites:
  - name: slugs
    # Each side imports its own checkout. After `pip install -e .` both would import the same code.
    env: {PYTHONPATH: src}
    run: python3 -m pytest -q -k "$BENCHBOT_FILTER" --benchmark-only ${BENCHBOT_LENGTH:---benchmark-max-time=0.02} --benchmark-json=results.json
    output: results.json

  - name: pytest
    dir: @FOLDER@
    # Each side gets its own environment: with a shared or editable install, both would run the same code.
    build: python3 -m venv --system-site-packages .venv && .venv/bin/pip install --quiet pytest-benchmark@OPTIONS@
    run: .venv/bin/python -m pytest --benchmark-only --benchmark-max-time=0.05 --benchmark-json=results.json
    output: results.json
    format: pytest

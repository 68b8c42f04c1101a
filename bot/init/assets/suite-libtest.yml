  - name: cargo
    dir: @FOLDER@
    build: cargo +nightly bench --no-run
    run: cargo +nightly bench
    format: cargo

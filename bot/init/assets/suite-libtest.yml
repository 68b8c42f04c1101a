  - name: cargo
    dir: @FOLDER@
    # Aligned functions keep an edit to one from moving the others across cache lines.
    env: {CARGO_BUILD_RUSTFLAGS: -C llvm-args=-align-all-functions=6}
    build: cargo +nightly bench --no-run
    run: cargo +nightly bench
    format: cargo

  - name: criterion
    dir: @FOLDER@
    # Aligned functions keep an edit to one from moving the others across cache lines.
    env: {CARGO_BUILD_RUSTFLAGS: -C llvm-args=-align-all-functions=6}
    build: cargo bench --bench '*' --no-run
    run: cargo bench --bench '*' -- --warm-up-time @OPTIONS@ --measurement-time @OPTIONS@ --sample-size 10 --nresamples 1000 --noplot
    format: cargo

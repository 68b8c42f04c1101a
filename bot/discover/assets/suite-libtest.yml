    # Aligned functions keep an edit to one from moving the others across cache lines. Debug data is for profiles.
    env: {CARGO_BUILD_RUSTFLAGS: -C llvm-args=-align-all-functions=6, CARGO_PROFILE_BENCH_DEBUG: "1"}
    build: cargo +nightly bench @TARGET@ --no-run
    run: set -f; cargo +nightly bench @TARGET@ -- --exact $BENCHBOT_FILTER 2>&1
    format: cargo

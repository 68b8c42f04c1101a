    # Aligned functions keep an edit to one from moving the others across cache lines. Debug data is for profiles.
    env: {CARGO_BUILD_RUSTFLAGS: -C llvm-args=-align-all-functions=6, CARGO_PROFILE_BENCH_DEBUG: "1"}
    build: |
      cargo bench @TARGET@ --no-run --message-format json-render-diagnostics >.benchbot-cargo.json
      # The program that cargo names is copied, so that a launch does not wait for cargo.
      install -D "$(sed -n '/"kind":\["bench"\]/s/.*"executable":"\([^"]*\)".*/\1/p' .benchbot-cargo.json)" .benchbot/@NAME@
    run: CARGO_MANIFEST_DIR="$PWD" .benchbot/@NAME@ --bench @LENGTH@ -- "$BENCHBOT_FILTER" 2>&1
    format: divan

    # Aligned functions keep an edit to one from moving the others across cache lines. Debug data is for profiles.
    env: {CARGO_BUILD_RUSTFLAGS: -C llvm-args=-align-all-functions=6, CARGO_PROFILE_BENCH_DEBUG: "1"}
    build: |
      cargo bench @TARGET@ --no-run --message-format json-render-diagnostics >.benchbot-cargo.json
      # The program that cargo names is copied, so that a launch does not wait for cargo.
      install -D "$(sed -n '/"kind":\["bench"\]/s/.*"executable":"\([^"]*\)".*/\1/p' .benchbot-cargo.json)" .benchbot/@NAME@
    # Criterion's files hold every sample, and its console output only an average.
    run: |
      export CARGO_MANIFEST_DIR="$PWD" CRITERION_HOME=.benchbot/@NAME@.results
      rm -rf $CRITERION_HOME
      .benchbot/@NAME@ --bench --noplot --nresamples 100 @LENGTH@ -- "$BENCHBOT_FILTER" >&2 &&
        find $CRITERION_HOME -name new -type d -exec cat {}/benchmark.json {}/sample.json ';'
    format: criterion

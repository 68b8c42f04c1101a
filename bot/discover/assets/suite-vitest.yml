    build: |
      @INSTALL@
      mkdir -p node_modules
      ln -sfn "$(node -p "path.dirname(require.resolve('vitest/package.json'))")" node_modules/.vitest-home
      cp "$BENCHBOT_HOOKS/vitest.mjs" node_modules/.vitest-home/brief.mjs # shortens the benchmarks
    run: >-
      BENCH_MS=@LENGTH@ NODE_OPTIONS="--import=./node_modules/.vitest-home/brief.mjs $NODE_OPTIONS"
      node node_modules/.vitest-home/vitest.mjs bench --run -t "${BENCHBOT_FILTER:-.}" @OUTPUT@=results.json
    output: results.json
    format: vitest

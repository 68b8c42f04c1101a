    build: |
      @INSTALL@
      # vitest has no option for how long a benchmark runs, so this hook sets it.
      mkdir -p node_modules
      ln -sfn "$(node -p "path.dirname(require.resolve('vitest/package.json'))")" node_modules/.vitest-home
      cat >node_modules/.vitest-home/brief.mjs <<'END'
      import { Bench, Task } from 'tinybench';
      const time = Number(process.env.BENCH_MS);
      for (const [type, method] of [[Task, 'warmup'], [Bench, 'run']]) {
        const original = type.prototype[method];
        type.prototype[method] = function () {
          Object.assign(this.bench ?? this, { time, warmupTime: time });
          return original.call(this);
        };
      }
      END
    run: >-
      BENCH_MS=@LENGTH@ NODE_OPTIONS="--import=./node_modules/.vitest-home/brief.mjs $NODE_OPTIONS"
      node node_modules/.vitest-home/vitest.mjs bench --run -t "${BENCHBOT_FILTER:-.}" @OUTPUT@=results.json
    output: results.json
    format: vitest

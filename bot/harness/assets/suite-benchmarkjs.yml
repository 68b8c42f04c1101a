    build: |
      @INSTALL@
      # Benchmark.js has no command line, so this hook shortens and selects its benchmarks.
      cat >.benchbot-brief.cjs <<'END'
      const { options, Suite } = require('benchmark'), add = Suite.prototype.add;
      Object.assign(options, { minTime: 0.005, maxTime: Number(process.env.BENCH_S) });
      Suite.prototype.add = function (name, ...rest) {
        return RegExp(process.env.BENCHBOT_FILTER).test(name.name ?? name) ? add.call(this, name, ...rest) : this;
      };
      END
    # The script should print each result on 'cycle'.
    run: BENCH_S=@LENGTH@ node --require ./.benchbot-brief.cjs "$BENCHBOT_ROOT/@FILE@"
    format: benchmarkjs

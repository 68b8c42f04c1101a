// For Benchmark.js: runs the benchmarks that BENCHBOT_FILTER matches, for BENCH_S seconds each.
const { options, Suite } = require('benchmark'), add = Suite.prototype.add;
Object.assign(options, { minTime: 0.005, maxTime: Number(process.env.BENCH_S) });
Suite.prototype.add = function (name, ...rest) {
  return RegExp(process.env.BENCHBOT_FILTER).test(name.name ?? name) ? add.call(this, name, ...rest) : this;
};

// For Benchmark.js: runs the benchmarks that BENCHBOT_FILTER matches, for BENCH_S seconds each.
const { Suite } = require('benchmark'), add = Suite.prototype.add;
const brief = { minTime: 0.005, minSamples: 5, maxTime: Number(process.env.BENCH_S) };
Suite.prototype.add = function (name, ...rest) {
  const place = this.length;
  if (RegExp(process.env.BENCHBOT_FILTER).test(name.name ?? name)) add.call(this, name, ...rest);
  // Afterwards, since a benchmark's own options beat the global ones. It is reset from `options` before it runs.
  if (this[place]) Object.assign(Object.assign(this[place], brief).options, brief);
  return this;
};

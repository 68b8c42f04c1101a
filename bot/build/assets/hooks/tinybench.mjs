// For Tinybench: runs the benchmarks that BENCHBOT_FILTER matches, for BENCH_MS milliseconds each, and adds their
// results to .benchbot-results.json beside this file.
import { appendFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import * as imported from 'tinybench';
const builds = new Map([[imported.Bench, imported.Task]]), added = new WeakMap(), counts = new Map();
try {
  const required = createRequire(import.meta.url)('tinybench');
  builds.set(required.Bench, required.Task);
} catch {} // Since version 4 there is only the one.
function record(name, { error, latency, ...rest } = {}) {
  const { mean, moe, rme, samples, p50 = samples?.[samples.length >> 1], samplesCount = samples?.length } = latency ?? rest;
  const result = error ? { error: { message: String(error.message ?? error) } } : { latency: { mean, moe, rme, p50, samplesCount } };
  const task = { name, state: rest.state ?? 'completed', runtimeVersion: process.version, ...result };
  appendFileSync(new URL('.benchbot-results.json', import.meta.url), `${JSON.stringify(task)}\n`);
}
for (const [Bench, Task] of builds) {
  const add = Bench.prototype.add;
  Bench.prototype.add = function (title, ...rest) {
    add.call(this, title, ...rest);
    const whole = this.name ? `${this.name} > ${title}` : title, count = (counts.get(whole) ?? 0) + 1;
    counts.set(whole, count);
    added.set(this.getTask(title), [this.opts ?? this, count > 1 ? `${whole} #${count}` : whole]);
    return this;
  };
  for (const method of ['warmup', 'warmupSync', 'run', 'runSync']) {
    const original = Task.prototype[method];
    Task.prototype[method] = function (...rest) {
      // The others still run once, since the script may count on their results.
      const [options, name] = added.get(this) ?? [{}, this.name], wanted = RegExp(process.env.BENCHBOT_FILTER).test(name);
      const time = wanted ? Number(process.env.BENCH_MS) : 0;
      Object.assign(options, { time, warmupTime: time, iterations: wanted ? 5 : 1, warmupIterations: 1 });
      const outcome = original.apply(this, rest);
      const done = (value) => (wanted && method.startsWith('run') && record(name, this.result), value);
      return outcome?.then ? outcome.then(done) : done(outcome);
    };
  }
}

// For vitest: runs each benchmark for BENCH_MS milliseconds. It must lie where it finds vitest's own Tinybench.
import { Bench, Task } from 'tinybench';
const time = Number(process.env.BENCH_MS);
for (const [type, method] of [[Task, 'warmup'], [Bench, 'run']]) {
  const original = type.prototype[method];
  type.prototype[method] = function () {
    Object.assign(this.bench ?? this, { time, warmupTime: time });
    return original.call(this);
  };
}

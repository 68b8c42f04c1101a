// What scripts/bench/slowdowns plants slowdowns in.
const planted = "nothing";

const unlucky = Math.random() < 0.25;
const sleeper = new Int32Array(new SharedArrayBuffer(4));
const kept = [];
let calls = 0;

export function churn(steps) {
  let x = steps;
  for (; steps > 0; steps--) x = (Math.imul(x, 1103515245) + (x >>> 13) + 1) | 0;
  return x;
}

export function hash(size) {
  const due = ++calls % 1000 === 0;
  if (planted === "steady" || (planted === "one-size" && size > 4000)) size += (size * 2) / 5;
  size *= planted === "one-launch" && unlucky ? 3 : planted === "pause" && due ? 700 : 1;
  if (planted === "wait" && due) Atomics.wait(sleeper, 0, 0, 3);
  if (planted === "garbage") kept[calls % 20000] = Array.from({ length: 16 }, () => ({ calls }));
  if (planted === "memory" && kept.length === 0) kept.push(Buffer.alloc(64 << 20, 1));
  return churn(size);
}

// A made-up history for the dashboard's test, in github-action-benchmark's format.
'use strict';

const { createHash } = require('node:crypto');

const RUNS = 160;
const HOSTILE = '<img src=x onerror="window.injected=1"></script>&amp;';

// Name, unit, value, noise, and the factor that each commit with a change brings.
const BENCHMARKS = [
  ['parse/numbers', 'us', 41.2, 0.012, { 118: 1.097 }],
  ['parse/strings', 'us', 88, 0.02, { 40: 0.8 }],
  ['parse/nested', 'ms', 1.9, 0.015, { 40: 0.88, 118: 1.07 }],
  ['parse/unicode', 'us', 310, 0.03, {}],
  ['parse/empty', 'ns', 23, 0.01, {}],
  ['scan/1k', 'GB/s', 9.1, 0.01, { 75: 1.21 }],
  ['scan/1M', 'GB/s', 7.4, 0.025, { 75: 1.18, 139: 0.9 }],
  ['binary size', 'bytes', 1480000, 0, { 75: 1.04 }],
  ['allocations', '', 0, 0, {}],
];
const SUBJECTS = {
  40: 'Reuse the string buffer',
  75: 'Scan with SIMD',
  118: 'Check numbers for overflow',
  139: 'Validate UTF-8 while scanning',
};

const digest = (text) => createHash('sha1').update(text).digest();
const commitId = (run) => digest(`commit ${run}`).toString('hex');
const noise = (seed) =>
  (digest(seed)
    .subarray(0, 12)
    .reduce((sum, byte) => sum + byte, 0) -
    1530) /
  256;

function valueOf([name, unit, value, spread, steps], run) {
  const level = Object.entries(steps).reduce((so, [at, factor]) => (run >= at ? so * factor : so), value);
  return { name, unit, value: level * (1 + spread * noise(`${name} ${run}`)) };
}

function runOf(run, benches, commit = {}) {
  return {
    commit: {
      id: commitId(run),
      message: SUBJECTS[run] ?? 'Tidy up',
      url: `https://example.com/octo/demo/commit/${commitId(run)}`,
      ...commit,
    },
    date: Date.UTC(2026, 0, 1 + run),
    benches,
  };
}

const history = (count, make) => ({ entries: { Benchmark: Array.from({ length: count }, (_, run) => make(run)) } });

exports.HOSTILE = HOSTILE;
exports.commitId = commitId;
exports.histories = {
  main: history(RUNS, (run) =>
    runOf(
      run,
      BENCHMARKS.map((benchmark) => valueOf(benchmark, run)),
    ),
  ),
  hostile: history(8, (run) =>
    runOf(run, [{ name: HOSTILE, unit: HOSTILE, value: run < 4 ? 1 : 2 }], {
      message: HOSTILE,
      url: 'javascript:window.injected=1',
    }),
  ),
  // A benchmark joins and another leaves, while nothing changes.
  turnover: history(9, (run) =>
    runOf(run, [
      { name: 'a/steady', unit: 'ms', value: 1 },
      ...(run < 6 ? [{ name: 'a/old', unit: 'ms', value: 1000 }] : []),
      ...(run > 2 ? [{ name: 'a/new', unit: 'ms', value: 50 }] : []),
    ]),
  ),
  wide: history(1, (run) =>
    runOf(
      run,
      Array.from({ length: 350 }, (_, i) => ({ name: `case/${i}`, unit: 'ms', value: i })),
    ),
  ),
};

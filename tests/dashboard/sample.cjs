// A made-up repository and store for the dashboard's tests.
'use strict';

const { execFileSync } = require('node:child_process');
const { createHash } = require('node:crypto');
const { mkdirSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');

const COMMITS = 160;
const HOSTILE = '<img src=x onerror="window.injected=1"></script>&amp;';
const LONG_NAME = `tokenise/${'a_very_long_parameter_'.repeat(6)}end`;
const LONG_SUBJECT = `Check numbers for overflow${', and do so with great care'.repeat(6)}, at last`;
const SUBJECTS = { 40: 'Reuse the string buffer', 75: 'Scan with SIMD', 118: LONG_SUBJECT, 139: 'Validate UTF-8' };
const TAGS = { 30: 'v1.0', 100: 'v1.1', 150: 'v2.0' };
const NOT_STORED = [73, 74, 100];

const digest = (text) => createHash('sha1').update(text).digest();
const noise = (seed) => ([...digest(seed).subarray(0, 12)].reduce((sum, byte) => sum + byte) - 1530) / 256;
const steps = (factors) => (n) => Object.entries(factors).reduce((so, [at, factor]) => (n >= at ? so * factor : so), 1);

// Name, unit, value, noise, and its factor at each commit: a number, "failed", or undefined where it is not there.
const BENCHMARKS = [
  ['parse/numbers', 'ns', 41200, 0.012, steps({ 118: 1.097 })],
  ['parse/strings', 'ns', 88000, 0.02, steps({ 40: 0.8 })],
  ['parse/nested', 'ns', 1.9e6, 0.01, steps({ 40: 1.25, 118: 0.912 })],
  ['parse/unicode', 'ns', 310000, 0.02, (n) => (n === 60 ? 3 : 1)],
  ['parse/empty', 'ns', 1000, 0, steps({ 158: 2 })],
  ['scan/1k', 'GB/s', 9.1, 0.01, steps({ 74: 1.21 })],
  ['scan/1M', 'GB/s', 7.4, 0.015, (n) => (n > 125 && n < 145 ? 'failed' : steps({ 139: 0.85 })(n))],
  ['write/drifting', 'ns', 5000, 0.01, (n) => 1.24 ** (n / (COMMITS - 1))],
  ['write/broken', 'ns', 700, 0.01, (n) => (n >= 70 ? 'failed' : 1)],
  ['write/old', 'ns', 900, 0.01, (n) => (n < 50 ? 1 : undefined)],
  ['write/new', 'ns', 20, 0.01, (n) => (n >= 158 ? 1 : undefined)],
  ['binary size', 'bytes', 1480123, 0, steps({ 75: 1480123 / 1400000 })],
  ['allocations', '', 0, 0, () => 1],
  [LONG_NAME, 'requests/s', 123456, 0.001, () => 1],
];

function resultsAt(n) {
  return BENCHMARKS.flatMap(([name, unit, value, spread, factorAt]) => {
    const factor = factorAt(n);
    if (factor === undefined) return [];
    if (factor === 'failed') return { name, unit: '', status: 'failed', reason: 'assertion failed' };
    return { name, unit, samples: [value * factor * (1 + spread * noise(`${name} ${n}`))] };
  });
}

const dateOf = (n) => new Date(Date.UTC(2026, 0, 1 + n, 12));

function createRepository(folder) {
  const git = (words, input) => execFileSync('git', words, { cwd: folder, input, encoding: 'utf8' });
  git(['init', '--quiet']);
  git(['remote', 'add', 'origin', 'https://git.invalid/octo/demo.git']);
  const stream = Array.from({ length: COMMITS }, (_, n) => {
    const commit = `commit refs/heads/work\nmark :${n + 1}\ncommitter test <> ${dateOf(n) / 1000} +0000\ndata 0\n`;
    return commit + (TAGS[n] ? `reset refs/tags/${TAGS[n]}\nfrom :${n + 1}\n` : '');
  });
  git(['fast-import', '--quiet'], stream.join(''));
  return git(['rev-list', '--reverse', 'work']).trim().split('\n');
}

// Makes `folder` a repository with the store `data`, and returns its commits.
function createSample(folder) {
  const commits = createRepository(folder);
  let files = 0;
  const store = (name, n, results, more = {}) => {
    const run = {
      schema: 1,
      date: dateOf(n),
      commit: commits[n],
      subject: SUBJECTS[n] ?? 'Tidy up',
      machine: 'Box',
      ...more,
    };
    mkdirSync(join(folder, 'data/runs', name), { recursive: true });
    writeFileSync(
      join(folder, 'data/runs', name, `${files++}.json`),
      JSON.stringify({ ...run, suites: [{ name: 'all', results }] }),
    );
  };
  const times = (values) => values.map((value, i) => ({ name: `case/${i}`, unit: 'ns', samples: [value] }));

  for (let n = 0; n < COMMITS; n++) if (!NOT_STORED.includes(n)) store('main', n, resultsAt(n));
  store('release-1', 30, resultsAt(30));
  store('release-2', 150, resultsAt(150));
  for (let n = 0; n < 10; n++)
    store('moved', 150 + n, times([n < 8 ? 100 : 60]), { machine: n < 8 ? 'Old box' : 'New box' });
  for (let n = 0; n < 8; n++) {
    const results = [{ name: HOSTILE, unit: HOSTILE, samples: [n < 4 ? 1 : 2] }];
    store('hostile', n, results, { subject: HOSTILE, machine: HOSTILE, commit_url: 'javascript:window.injected=1' });
  }
  for (let n = 0; n < 12; n++) {
    const all = times(Array.from({ length: 10 }, (_, i) => (i === 0 && n >= 6 ? 200 : 100)));
    store('partial', n, n === 6 ? all.slice(0, 1) : all, n === 6 ? { filter: 'case/0' } : {});
  }
  for (let n = 0; n < 100; n++) store('bursts', n, times([n < 3 ? 50 : n < 90 && n % 10 >= 8 ? 60 : 100]));
  for (let n = 0; n < 2000; n++)
    store('long', n - 2000, times([100 + noise(`${n}`)]), { commit: digest(`${n}`).toString('hex') });
  for (let n = 0; n < 20; n++) {
    const flaky = n === 10 || n === 11 ? { status: 'failed', reason: `in ${n}` } : { samples: [5] };
    const results = [{ name: 'doubled', samples: [n < 19 ? 1 : 2] }, { name: 'flaky', ...flaky }, { name: 'calm', samples: [1] }];
    store('odd', n, results.map((result) => ({ unit: 'ns', ...result })), n === 15 ? { commit_date: dateOf(-900) } : {});
  }
  store('wide', 0, times(Array.from({ length: 350 }, (_, i) => i)));
  return commits;
}

module.exports = { HOSTILE, LONG_NAME, LONG_SUBJECT, createSample };

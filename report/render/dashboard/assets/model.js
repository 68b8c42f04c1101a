// The data that benchbot writes to history.js, and the figures that follow from it.
'use strict';

/**
 * @typedef {{commit?: string, subject?: string, url?: string, time: number, dirty?: boolean}} Point
 * @typedef {{first: number, last: number, value: number, low?: number, high?: number}} Level  Indexes the points.
 * @typedef {object} Series
 * @property {string} [suite]
 * @property {string} name
 * @property {string} group
 * @property {string} [metric]
 * @property {string} [method]
 * @property {boolean} primary
 * @property {string} unit
 * @property {'lower' | 'higher'} better
 * @property {number} first  The point of the first value.
 * @property {(number | null)[]} values
 * @property {Level[]} levels
 * @typedef {{name: string, platform?: string, machine?: string, points: Point[], series: Series[]}} Timeline
 * @typedef {{repository?: string, timelines: Timeline[]}} HistoryData
 * @typedef {{points: Point[], from: number}} View  The points from `from` on are shown.
 * @typedef {{at: number, change: number, worse: boolean}} Step  `change` is NaN from zero.
 */

/** @type {HistoryData} */
const data = /** @type {any} */ (window).benchbotHistory;

/** @type {(series: Series, index: number) => number | null} */
const valueAt = (series, index) => series.values[index - series.first] ?? null;

/** @type {(series: Series) => number} */
const lastIndex = (series) => series.first + series.values.length - 1;

/** @type {(series: Series, view: View) => Step[]} */
function stepsOf(series, view) {
  const steps = series.levels.slice(1).map((after, i) => {
    const before = series.levels[i];
    return {
      at: after.first,
      change: before.value > 0 ? after.value / before.value - 1 : NaN,
      worse: after.value > before.value === (series.better === 'lower'),
    };
  });
  return steps.filter((step) => step.at > view.from);
}

/**
 * Relative performance, 100% at the first run in view. Each run moves it by the geometric mean of the benchmarks'
 * moves since their previous runs, so adding or removing a benchmark moves nothing.
 * @type {(name: string, members: Series[], view: View) => Series | null}
 */
function geomeanOf(name, members, view) {
  const length = view.points.length - view.from;
  const moves = new Float64Array(length);
  const movers = new Uint32Array(length);
  const measured = new Uint8Array(length);
  for (const series of members) {
    const sign = series.better === 'lower' ? -1 : 1;
    let previous = 0;
    for (let i = 0; i < length; i++) {
      const value = valueAt(series, view.from + i) ?? 0;
      if (value <= 0) continue;
      if (previous) {
        moves[i] += sign * Math.log(value / previous);
        movers[i]++;
      }
      measured[i] = 1;
      previous = value;
    }
  }
  const start = measured.indexOf(1);
  if (start < 0) return null;
  let total = 0;
  const values = Array.from(moves, (move, i) =>
    measured[i] ? 100 * Math.exp((total += move / (movers[i] || 1))) : null,
  );
  return {
    name,
    group: '',
    primary: true,
    unit: '%',
    better: 'higher',
    first: view.from + start,
    values: values.slice(start, measured.lastIndexOf(1) + 1),
    levels: [],
  };
}

/** @type {(unit: string) => [number, string][]} */
function multiplesOf(unit) {
  if (unit === 'ns')
    return [
      [1, ' ns'],
      [1e3, ' µs'],
      [1e6, ' ms'],
      [1e9, ' s'],
    ];
  if (unit === '%') return [[1, '%']];
  const bytes = /^(?:B|bytes)(\/.*)?$/.exec(unit);
  if (bytes) return ['B', 'kB', 'MB', 'GB', 'TB'].map((name, i) => [1000 ** i, ` ${name}${bytes[1] ?? ''}`]);
  return ['', 'k', 'M', 'G', 'T'].map((prefix, i) => [1000 ** i, `${prefix} ${unit}`.trimEnd()]);
}

/**
 * The multiple of `unit` that suits `value`: its size, and what to write after a number.
 * @type {(value: number, unit: string) => [number, string]}
 */
function multipleFor(value, unit) {
  const multiples = multiplesOf(unit);
  return multiples.findLast(([size]) => Math.abs(value) >= size) ?? multiples[0];
}

/** @type {(value: number, unit: string) => string} */
function formatValue(value, unit) {
  const [size, suffix] = multipleFor(value, unit);
  return Number((value / size).toPrecision(4)) + suffix;
}

/** @type {(step: Step) => string} */
function formatStep(step) {
  const percent = Math.abs(100 * step.change).toFixed(Math.abs(step.change) < 1 ? 1 : 0);
  const size = Number.isNaN(step.change) ? '' : `${step.change < 0 ? '−' : '+'}${percent}% `;
  return size + (step.worse ? 'worse' : 'better');
}

/** @type {(point: Point) => string} */
const formatDay = (point) => new Date(point.time * 1000).toISOString().slice(0, 10);

/** @type {(count: number, noun: string) => string} */
const formatCount = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/**
 * Stored addresses are untrusted, so only web ones become links.
 * @type {(point: Point) => string | null}
 */
function commitUrl(point) {
  const url =
    point.url ?? (data.repository && point.commit && `${data.repository}/commit/${encodeURIComponent(point.commit)}`);
  return url && /^https?:\/\//.test(url) ? url : null;
}

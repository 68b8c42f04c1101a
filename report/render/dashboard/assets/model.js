// The data that benchbot writes to history.js, and looking things up in it. benchbot computes every figure; since the
// reader may pick any two runs, the page divides those figures by one another, and judges none itself.
'use strict';

/**
 * Runs are named by their indexes in `Timeline.points`. Figures are a JSON array in a string, with null for none.
 * @typedef {string} Figures
 *
 * @typedef {object} Point
 * @property {string} id
 * @property {string} day
 * @property {string} [commit]
 * @property {string} [subject]
 * @property {string} [url]
 * @property {boolean} [dirty]
 * @property {{name: string, exact: boolean}[]} [tags]
 *
 * @typedef {object} Level
 * @property {number} first
 * @property {number} last
 * @property {number} value  At the last run.
 * @property {Figures} [values]  From the first run on, where it drifts.
 * @property {number} below  How far the band of usual noise reaches.
 * @property {number} above
 * @property {number} [noise]  The same as a share of the value.
 * @property {number} [correction]  Times this, it differs from other levels by what measuring both sides found.
 *
 * @typedef {object} Change
 * @property {'step' | 'drift' | 'unconfirmed' | 'passing' | 'initial'} kind
 * @property {number} previous  The last run at the old value.
 * @property {number} at  The first run at the new one.
 * @property {number} earliest  The change lies between these two runs.
 * @property {number} latest
 * @property {number} [commits]
 * @property {boolean} one_commit
 * @property {number} [runs]
 * @property {number} before
 * @property {number} after
 * @property {number} [change]
 * @property {'regressed' | 'improved'} verdict
 * @property {'confirmed' | 'undecided'} [check]  Of measuring both sides; `change` is then what that found.
 * @property {string} [bisect]
 *
 * @typedef {object} Gap
 * @property {'failed' | 'skipped' | 'removed' | 'unmeasured'} kind
 * @property {number} first
 * @property {number} last
 * @property {number} since  Like `first`, but whatever the reason.
 * @property {string} [reason]
 *
 * @typedef {object} Series
 * @property {string} [suite]
 * @property {string} name
 * @property {string} [former_name]
 * @property {string} group
 * @property {string} [metric]
 * @property {string} [method]
 * @property {boolean} primary
 * @property {string} unit
 * @property {'lower' | 'higher'} better
 * @property {number} runs
 * @property {boolean} too_few_runs
 * @property {number} [first]  The run of the first value.
 * @property {Figures} [values]
 * @property {Level[]} levels
 * @property {number[]} outliers
 * @property {Change[]} changes
 * @property {Gap[]} gaps
 *
 * @typedef {{suite?: string, group?: string, relative: Figures, members: Figures, measured: Figures}} Mean
 *
 * @typedef {object} Timeline
 * @property {string} name
 * @property {string} [platform]
 * @property {string} [machine]
 * @property {boolean} in_use  It has the latest run of its name and platform.
 * @property {number} placed_by_date
 * @property {Point[]} points
 * @property {Series[]} series
 * @property {Mean[]} means
 *
 * @typedef {{from: number, to: number}} Span  Of runs, with both ends.
 */

/** @type {{repository?: string, timelines: Timeline[], fewest_runs: number}} The first timeline is the one to open. */
const data = /** @type {any} */ (window).benchbotHistory;

/** @type {<K extends object, V>(make: (key: K) => V) => (key: K) => V} */
function remembered(make) {
  const made = new WeakMap();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key);
}

/** @type {(owner: Series | Level) => (number | null)[]} */
const valuesOf = remembered((owner) => JSON.parse(owner.values ?? '[]'));

/** @type {(mean: Mean) => {relative: (number | null)[], members: number[], measured: number[]}} */
const figuresOf = remembered(({ relative, members, measured }) => ({
  relative: JSON.parse(relative),
  members: JSON.parse(members),
  measured: JSON.parse(measured),
}));

/** @type {(series: Series) => Set<number>} */
const outliersOf = remembered((series) => new Set(series.outliers));

/** @type {(series: Series, run: number) => number | null} */
const valueAt = (series, run) => valuesOf(series)[run - (series.first ?? 0)] ?? null;

/** @type {(series: Series, run: number) => Level | undefined} */
const levelAt = (series, run) => series.levels.find(({ first, last }) => first <= run && run <= last);

/** @type {(series: Series, run: number) => number | null} The value of its level, in a run that measured it. */
function usualAt(series, run) {
  const level = levelAt(series, run);
  return !level ? null : level.values ? valuesOf(level)[run - level.first] : level.value;
}

/** @type {(valueIn: (run: number) => number | null, span: Span) => Span | null} From its first value to its last. */
function measuredSpan(valueIn, { from, to }) {
  while (from <= to && valueIn(from) === null) from++;
  while (from <= to && valueIn(to) === null) to--;
  return from <= to ? { from, to } : null;
}

/** @type {(series: Series, span: Span) => Span | null} */
const spanOf = (series, span) => measuredSpan((run) => valueAt(series, run), span);

/** @type {(series: Series, run: number) => Gap | null} Why it has no value there; null when it has, or is yet to come. */
function gapAt(series, run) {
  const gap = series.gaps.find(({ first, last }) => first <= run && run <= last);
  if (gap || valueAt(series, run) !== null) return gap ?? null;
  const before = spanOf(series, { from: 0, to: run });
  return before && { kind: 'unmeasured', first: before.to + 1, since: before.to + 1, last: run };
}

/** @type {(series: Series, span: Span) => boolean} It was measured there, or failed, or was skipped. */
const appearsIn = (series, span) =>
  spanOf(series, span) !== null ||
  series.gaps.some(({ kind, first, last }) => kind !== 'removed' && first <= span.to && last >= span.from);

/** @type {(series: Series, earlier: number, later: number) => Change[]} Those of which some part lies between. */
const changesBetween = (series, earlier, later) =>
  series.changes.filter(({ kind, previous, at }) => at > earlier && (kind === 'drift' ? previous < later : at <= later));

/** @type {(series: Series, span: Span) => Change[]} Those that show at any of its runs, the first included. */
const changesIn = (series, { from, to }) => changesBetween(series, from - 1, to);

/** @type {(change: Change) => boolean} It moves the benchmark's level. */
const isLasting = ({ kind }) => kind === 'step' || kind === 'drift';

/** @type {(change: Change) => boolean} */
const isConfirmed = (change) => isLasting(change) || change.check === 'confirmed';

/** @type {(change: Change) => boolean} One odd run at the end is what noise does every day, unless it is far off. */
const isWorthListing = (change) =>
  isConfirmed(change) || change.runs !== 1 || Math.abs(Math.log1p(change.change ?? Infinity)) > Math.log(1.5);

/** @type {(series: Series, span: Span) => number} In how many of those runs it failed. */
const failuresIn = (series, { from, to }) =>
  series.gaps
    .filter(({ kind }) => kind === 'failed')
    .reduce((sum, { first, last }) => sum + Math.max(Math.min(last, to) + 1 - Math.max(first, from), 0), 0);

/** @typedef {{change?: number, verdict: 'regressed' | 'improved'}} Difference  From zero, it has no size. */

/** @type {(before: number, after: number, better: Series['better']) => Difference} */
const differenceOf = (before, after, better) => ({
  change: before > 0 ? after / before - 1 : undefined,
  verdict: after > before === (better === 'lower') ? 'regressed' : 'improved',
});

/**
 * What its confirmed changes come to between two runs that measured it; null when there are none, or when they undo one
 * another or drift so little that the level stays within its noise.
 * @type {(series: Series, earlier: number, later: number) => Difference | null}
 */
function netChange(series, earlier, later) {
  const changes = changesBetween(series, earlier, later).filter(isLasting);
  const [first, after] = [usualAt(series, earlier), usualAt(series, later)];
  const level = levelAt(series, later);
  if (changes.length === 0 || first === null || after === null || !level) return null;
  const before = (first * (levelAt(series, earlier)?.correction ?? 1)) / (level.correction ?? 1);
  const isPlain = changes.every(
    ({ verdict, previous, at }) => verdict === changes[0].verdict && previous >= earlier && at <= later,
  );
  const isWithinNoise = before >= after - level.below && before <= after + level.above;
  return before === after || (!isPlain && isWithinNoise) ? null : differenceOf(before, after, series.better);
}

/** @type {(series: Series, measured: Span) => number} The run that a net change counts from: the one before a step. */
const startOf = (series, { from }) =>
  series.changes.find(({ kind, at }) => kind === 'step' && at === from)?.previous ?? from;

/** @type {(timeline: Timeline) => string} */
const labelOf = ({ name, platform, machine }) => [name, platform, machine ?? 'imported'].filter(Boolean).join(' · ');

/** @type {(timeline: Timeline, id: string) => number} By its id, its commit or the start of that; -1 when there is none. */
function findRun({ points }, id) {
  const exact = points.findIndex((point) => point.id === id);
  return exact >= 0 || id.length < 7 ? exact : points.findIndex(({ commit }) => commit?.startsWith(id));
}

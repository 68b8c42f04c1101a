// The address holds the whole view. Everything that changes the view goes through it, so Back and Forward work.
'use strict';

/**
 * @typedef {Record<string, string | undefined>} Settings  Of the address. In a change of them, undefined removes one.
 *
 * @typedef {object} View
 * @property {Settings} settings
 * @property {Timeline} timeline
 * @property {Span} span  `from` is beyond `to` when no run is in the range.
 * @property {number} run  The chosen one; -1 for none.
 * @property {string[]} mistakes  What the address names that is not there.
 */

/** @type {Settings} */
const NO_RANGE = { from: undefined, to: undefined, last: undefined };
/** @type {Settings} */
const NO_BENCHMARK = { benchmark: undefined, suite: undefined, metric: undefined, method: undefined, unit: undefined };
/** @type {Settings} */
const OVERVIEW = { ...NO_BENCHMARK, a: undefined, b: undefined, rows: undefined };

const DAY = /^\d{4}-\d\d-\d\d$/;

/** @type {() => Settings} */
const readSettings = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @type {(change: Settings) => string} */
function addressWith(change) {
  const entries = Object.entries({ ...readSettings(), ...change });
  return `#${new URLSearchParams(/** @type {string[][]} */ (entries.filter(([, value]) => value)))}`;
}

/** @type {(change: Settings, replaces?: boolean) => void} With `replaces`, Back skips the view that is left. */
function go(change, replaces = false) {
  const address = addressWith(change);
  if (address === addressWith({})) return;
  history[replaces ? 'replaceState' : 'pushState'](null, '', address);
  dispatchEvent(new Event('navigated'));
}

/** @type {WeakMap<Element, Settings>} */
const linkChanges = new WeakMap();

/** @type {(change: Settings, className: string, ...children: Content[]) => HTMLElement} To another view. */
function viewLink(change, className, ...children) {
  const link = element('a', `view ${className}`.trim(), ...children);
  linkChanges.set(link, change);
  link.setAttribute('href', addressWith(change));
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(change);
  };
  return link;
}

/** After the address has changed and the page has not, so that a copied link is right. */
function refreshLinks() {
  for (const link of document.querySelectorAll('a.view'))
    link.setAttribute('href', addressWith(linkChanges.get(link) ?? {}));
}

/** @type {(timeline: Timeline) => Map<string, Series[]>} */
const seriesByName = remembered(
  ({ series }) =>
    new Map([
      ...Map.groupBy(series, ({ name, former_name }) => former_name ?? name),
      ...Map.groupBy(series, ({ name }) => name),
    ]),
);

/** @type {(series: Series, timeline: Timeline) => Settings} Names as little as tells it from the others. */
function settingsOf(series, timeline) {
  const namesakes = seriesByName(timeline).get(series.name) ?? [];
  const alike = namesakes.filter(({ suite, metric }) => suite === series.suite && metric === series.metric);
  return {
    ...OVERVIEW,
    benchmark: series.name,
    suite: hasSeveralSuites(timeline) ? series.suite : undefined,
    metric: series.metric ?? (series.primary ? undefined : 'main'),
    method: alike.some(({ method }) => method !== series.method) ? series.method : undefined,
    unit: alike.some(({ unit }) => unit !== series.unit) ? series.unit : undefined,
  };
}

/** @type {(view: View) => Series | undefined} Of those that fit, the deciding one that was measured last. */
function findSeries({ timeline, settings }) {
  const fits = (seriesByName(timeline).get(settings.benchmark ?? '') ?? []).filter(
    ({ suite, metric = 'main', method, unit }) =>
      Object.entries({ suite: suite ?? settings.suite, metric, method, unit }).every(
        ([key, value]) => (settings[key] ?? value) === value,
      ),
  );
  /** @type {(series: Series) => number} */
  const end = (series) => (series.first ?? 0) + valuesOf(series).length;
  return fits.sort((a, b) => end(b) - end(a) || Number(b.primary) - Number(a.primary))[0];
}

/** @type {(settings: Settings) => Timeline | undefined} By its label; else the one in use of a name or a platform. */
const findTimeline = ({ timeline: wanted, platform }) =>
  data.timelines.find((timeline) => labelOf(timeline) === wanted) ??
  data.timelines.find(
    (timeline) =>
      timeline.in_use &&
      timeline.name === (wanted ?? timeline.name) &&
      timeline.platform === (platform ?? timeline.platform),
  );

/**
 * How many runs come first. A commit's date can be wrong, so this is the place that leaves the fewest on the wrong side.
 * @type {(points: Point[], isEarly: (point: Point) => boolean) => number}
 */
function divide(points, isEarly) {
  let [best, lead, bestLead] = [0, 0, 0];
  points.forEach((point, run) => {
    lead += isEarly(point) ? 1 : -1;
    if (lead > bestLead) [best, bestLead] = [run + 1, lead];
  });
  return best;
}

/** @type {(settings: Settings, timeline: Timeline) => View} */
function viewOf(settings, timeline) {
  const { points } = timeline;
  const { from, to, last, run } = settings;
  /** @type {string[]} */
  const mistakes = [];
  /** @type {(id: string | undefined, otherwise: number) => number} */
  const runOf = (id, otherwise) => {
    const found = id === undefined ? -1 : findRun(timeline, id);
    if (id !== undefined && found < 0) mistakes.push(`The address names the run “${id}”, which is not stored here.`);
    return found < 0 ? otherwise : found;
  };
  const span = {
    from: DAY.test(from ?? '') ? divide(points, ({ day }) => day < (from ?? '')) : runOf(from, 0),
    to: DAY.test(to ?? '') ? divide(points, ({ day }) => day <= (to ?? '')) - 1 : runOf(to, points.length - 1),
  };
  if (Number(last) >= 1) span.from = Math.max(span.from, span.to + 1 - Math.floor(Number(last)));
  return { settings, timeline, span, run: runOf(run, -1), mistakes };
}

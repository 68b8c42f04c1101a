// Figures, runs and benchmarks in words and elements. Stored text only ever becomes text nodes.
'use strict';

/** @typedef {Node | string} Content */

/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
const find = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));

/** @type {(tag: string, className: string, ...children: Content[]) => HTMLElement} */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @type {(label: string, action: (button: HTMLElement) => void) => HTMLElement} */
function button(label, action) {
  const made = element('button', '', label);
  made.setAttribute('type', 'button');
  made.onclick = () => action(made);
  return made;
}

/** @type {(headings: string[], rows: HTMLElement[]) => HTMLElement} */
const table = (headings, rows) =>
  element(
    'table',
    '',
    element('thead', '', element('tr', '', ...headings.map((heading) => element('th', '', heading)))),
    element('tbody', '', ...rows),
  );

/** @type {(unit: string) => [number, string][]} */
function multiplesOf(unit) {
  if (unit === 'ns') return ['ns', 'µs', 'ms', 's'].map((name, i) => [1000 ** i, ` ${name}`]);
  if (unit === '%') return [[1, '%']];
  const bytes = /^(?:B|bytes)(\/.*)?$/.exec(unit);
  if (bytes) return ['B', 'kB', 'MB', 'GB', 'TB'].map((name, i) => [1000 ** i, ` ${name}${bytes[1] ?? ''}`]);
  if (/^[kKMGT][^a-z]/.test(unit)) return [[1, ` ${unit}`]];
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
  return (unit === '%' ? value.toFixed(1) : Number((value / size).toPrecision(4))) + suffix;
}

/** @type {(value: number, unit: string) => string} */
const formatExactly = (value, unit) =>
  `${value.toLocaleString('en', { maximumSignificantDigits: 15 })} ${unit}`.trimEnd();

/** @type {(share: number) => string} */
function formatPercent(share) {
  const percent = Math.abs(100 * share);
  const isSmall = percent > 0 && percent < 0.95;
  return `${isSmall ? percent.toLocaleString('en', { maximumSignificantDigits: 2 }) : percent.toFixed(percent < 100 ? 1 : 0)}%`;
}

/** @type {(change?: number) => string} */
const formatChange = (change) =>
  change === undefined ? '' : `${change < 0 ? '−' : change > 0 ? '+' : ''}${formatPercent(change)}`;

/** @type {(difference: Difference) => string} */
const directionOf = ({ verdict }) => (verdict === 'regressed' ? 'worse' : 'better');

/** @type {(difference: Difference) => string} */
const formatDifference = (difference) => `${formatChange(difference.change)} ${directionOf(difference)}`.trim();

/** @type {(count: number, noun: string) => string} */
const formatCount = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** @type {(text: string, tone: string) => HTMLElement} */
const badge = (text, tone) => element('span', `badge ${tone}`, text);

/** @type {Record<Gap['kind'], string>} */
const GAP_WORDS = { failed: 'failed', skipped: 'skipped', removed: 'removed', unmeasured: 'not measured' };

/** @type {(text: string) => string} */
const shortened = (text) => (text.length > 200 ? `${text.slice(0, 200)}…` : text);

/** @type {(series: Series, run: number, format?: typeof formatValue) => string} Its value, or why it has none. */
function describeValue(series, run, format = formatValue) {
  const value = valueAt(series, run);
  if (value !== null) return format(value, series.unit) + (outliersOf(series).has(run) ? ' (outlier)' : '');
  const gap = gapAt(series, run);
  return gap ? GAP_WORDS[gap.kind] + (gap.reason ? `: ${shortened(gap.reason)}` : '') : 'not there yet';
}

/** @type {(timeline: Timeline) => Set<string | undefined>} */
const suitesOfSeveralMethods = remembered(({ series }) => {
  const bySuite = [
    ...Map.groupBy(
      series.filter(({ runs }) => runs > 0),
      ({ suite }) => suite,
    ),
  ];
  return new Set(
    bySuite.filter(([, all]) => all.some(({ method }) => method !== all[0].method)).map(([suite]) => suite),
  );
});

/** @type {(timeline: Timeline) => boolean} */
const hasSeveralSuites = remembered(({ series }) => series.some(({ suite }) => suite !== series[0].suite));

/** @type {(series: Series, timeline: Timeline) => string} */
const titleOf = ({ suite, name, metric, method }, timeline) =>
  name + (metric ? ` [${metric}]` : '') + (method && suitesOfSeveralMethods(timeline).has(suite) ? ` [${method}]` : '');

/** @type {(series: Series, timeline: Timeline) => string} For where no heading names its suite. */
const fullTitleOf = (series, timeline) =>
  (series.suite && hasSeveralSuites(timeline) ? `${series.suite}: ` : '') + titleOf(series, timeline);

/** @type {(point: Point) => string} */
const shortCommit = (point) => point.commit?.slice(0, 7) ?? '';

/** @type {(point: Point) => string} */
const tagsOf = (point) =>
  (point.tags ?? []).map(({ name, exact }) => (exact ? name : `first run with ${name}`)).join(', ');

/** @type {(point: Point) => string} All but its commit. */
const detailsOf = (point) =>
  [point.day, point.dirty && '(uncommitted changes)', point.tags && `(${tagsOf(point)})`, point.subject]
    .filter(Boolean)
    .join(' ');

/** @type {(point: Point) => string} */
const describePoint = (point) => `${shortCommit(point)} ${detailsOf(point)}`.trim();

/** @type {(text: string, url?: string) => HTMLElement} Stored addresses are untrusted, so only web ones become links. */
function outsideLink(text, url) {
  const isLink = url !== undefined && /^https?:\/\//.test(url);
  const made = element(isLink ? 'a' : 'span', 'commit', text);
  if (isLink) made.setAttribute('href', url);
  return made;
}

/** @type {(point: Point) => string | undefined} */
const repositoryOf = (point) => (point.url ? /^(.+)\/commit\/\w+$/.exec(point.url)?.[1] : data.repository);

/** @type {(point: Point) => HTMLElement} */
const commitLink = (point) =>
  outsideLink(
    shortCommit(point),
    point.url ?? (data.repository && point.commit && `${data.repository}/commit/${encodeURIComponent(point.commit)}`),
  );

/** @type {(earlier: Point, later: Point) => HTMLElement} To the commits between them. */
function rangeLink(earlier, later) {
  if (!earlier.commit || !later.commit || earlier.commit === later.commit) return commitLink(later);
  const repository = repositoryOf(later);
  const range = [earlier.commit, later.commit].map(encodeURIComponent).join('...');
  return outsideLink(`${shortCommit(earlier)}..${shortCommit(later)}`, repository && `${repository}/compare/${range}`);
}

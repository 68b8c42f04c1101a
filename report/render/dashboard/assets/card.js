// A benchmark or a geomean as a card: its latest value, how it stands, and its chart.
'use strict';

const CARDS_DRAWN_AHEAD = 12;

/** What the present page has to do later. */
const pending = {
  /** @type {Map<Element, () => void>} Charts are drawn as they come near the window. */
  charts: new Map(),
  /** @type {((run: number) => void)[]} Each is told which run is chosen. */
  followers: [],
  run: -1,
};

const nearness = new IntersectionObserver(
  (entries) => entries.forEach((entry) => entry.isIntersecting && pending.charts.get(entry.target)?.()),
  { rootMargin: '400px' },
);

/** @type {(follower: (run: number) => void) => void} */
function followChosenRun(follower) {
  pending.followers.push(follower);
  follower(pending.run);
}

/**
 * @typedef {object} Face  What a card says.
 * @property {Content} title
 * @property {string} figure  The big number.
 * @property {string} caption  What that is.
 * @property {string} detail
 * @property {HTMLElement[]} badges
 * @property {(run: number) => string} describe
 */

/** @type {(className: string, series: Series, view: View, face: Face) => HTMLElement} */
function newCard(className, series, view, { title, figure, caption, detail, badges, describe }) {
  const { points } = view.timeline;
  const heading = element('h3', '', title);
  const chart = element('div', 'chart');
  const readout = element('p', 'readout quiet');
  Object.assign(chart, { tabIndex: 0, role: 'slider', ariaLabel: `Runs of ${heading.textContent}` });
  chart.onfocus = () => pending.charts.get(chart)?.();
  pending.charts.set(chart, () => {
    pending.charts.delete(chart);
    const frame = drawChart(chart, series, view, view.settings.outliers !== undefined);
    followChosenRun(listenTo(chart, frame, series, points, describe));
    followChosenRun((run) => {
      readout.replaceChildren(...(run < 0 ? [] : [commitLink(points[run]), ` ${points[run].day}: ${describe(run)}`]));
    });
  });
  nearness.observe(chart);
  return element(
    'article',
    `card ${className}`,
    heading,
    element('p', 'figure', element('strong', '', figure), ' ', element('span', 'quiet', caption), ...badges),
    Object.assign(element('p', 'detail quiet', detail), { title: detail }),
    chart,
    readout,
  );
}

/** @type {(gap: Gap, points: Point[]) => HTMLElement} */
function gapBadge({ kind, since }, points) {
  const state = kind === 'failed' ? 'failing' : GAP_WORDS[kind];
  return badge(
    `${state} ${kind === 'removed' ? 'on' : 'since'} ${points[since].day}`,
    kind === 'failed' ? 'worse' : 'plain',
  );
}

/** @type {(series: Series, measured: Span, points: Point[]) => HTMLElement[]} All its changes in view, taken together. */
function changeBadges(series, measured, points) {
  if (series.too_few_runs) return [badge('too few runs', 'plain')];
  const changes = changesIn(series, measured);
  const confirmed = changes.filter(isLasting);
  const start = startOf(series, measured);
  const net = netChange(series, start, measured.to);
  const how = confirmed.every(({ kind }) => kind === 'drift') ? 'drifted ' : '';
  const badges = [];
  if (net) badges.push(badge(`${how}${formatDifference(net)} since ${points[start].day}`, directionOf(net)));
  else if (confirmed.length === 1) badges.push(badge('part of a slow drift', 'plain'));
  else if (confirmed.length > 1) badges.push(badge(`${confirmed.length} changes that cancel out`, 'plain'));
  const initial = changes.find(({ kind }) => kind === 'initial');
  /** @type {(text: string, change: Change) => HTMLElement} */
  const doubtBadge = (text, change) =>
    isConfirmed(change) ? badge(`${text}, confirmed`, directionOf(change)) : badge(`${text}, unconfirmed`, 'unsure');
  if (initial) badges.push(doubtBadge(`${formatDifference(initial)} after ${initial.runs} runs`, initial));
  const doubt = changes.find(({ kind }) => kind === 'unconfirmed');
  const runs = doubt?.runs === 1 ? 'run' : `${doubt?.runs} runs`;
  if (doubt) badges.push(doubtBadge(`last ${runs} ${formatDifference(doubt)}`, doubt));
  return badges;
}

/** @type {(series: Series, run: number) => string} */
function describeLevel(series, run) {
  const [usual, noise] = [usualAt(series, run), levelAt(series, run)?.noise];
  return usual === null
    ? ''
    : `usually ${formatValue(usual, series.unit)}${noise ? ` ±${formatPercent(noise)}` : ''} · `;
}

/** @type {(series: Series, view: View, isLarge?: boolean) => HTMLElement} */
function benchmarkCard(series, view, isLarge = false) {
  const { timeline, span } = view;
  const { points } = timeline;
  const measured = spanOf(series, span);
  const gap = gapAt(series, span.to);
  const when = span.to === points.length - 1 ? 'in the latest run' : 'in the last run shown';
  const failures = gap?.kind === 'failed' ? 0 : failuresIn(series, span);
  const card = newCard(isLarge ? 'benchmark large' : 'benchmark', series, view, {
    title: isLarge
      ? fullTitleOf(series, timeline)
      : viewLink(settingsOf(series, timeline), '', titleOf(series, timeline)),
    figure: measured ? formatValue(valueAt(series, measured.to) ?? 0, series.unit) : 'No value',
    caption: !measured ? 'in these runs' : gap ? `when last measured, on ${points[measured.to].day}` : when,
    detail: gap?.reason ?? (measured ? `${describeLevel(series, measured.to)}${series.better} is better` : ''),
    badges: [
      ...(gap ? [gapBadge(gap, points)] : []),
      ...(measured ? changeBadges(series, measured, points) : []),
      ...(failures > 0 ? [badge(`failed in ${formatCount(failures, 'run')}`, 'unsure')] : []),
    ],
    describe: (run) => describeValue(series, run, isLarge ? formatExactly : formatValue),
  });
  card.classList.toggle('stale', gap !== null);
  return card;
}

/** @type {(mean: Mean, title: string, view: View) => HTMLElement[]} None when it has fewer than two runs in view. */
function geomeanCard(mean, title, view) {
  const { relative, members, measured } = figuresOf(mean);
  const span = measuredSpan((run) => relative[run], view.span);
  if (!span || span.from === span.to) return [];
  const start = relative[span.from] ?? 1;
  const values = relative.slice(span.from, span.to + 1).map((value) => value && (100 * value) / start);
  /** @type {Series} */
  const series = {
    ...{ name: title, group: '', primary: true, unit: '%', better: 'higher', runs: values.length, too_few_runs: false },
    ...{ first: span.from, values: JSON.stringify(values), levels: [], outliers: [], changes: [], gaps: [] },
  };
  /** @type {(run: number) => string} */
  const caveat = (run) =>
    measured[run] < members[run] ? `; ${measured[run]} measured in this run, the rest at their last values` : '';
  return [
    newCard('geomean', series, view, {
      title,
      figure: describeValue(series, span.to),
      caption: `of the performance on ${view.timeline.points[span.from].day}`,
      detail: `${formatCount(members[span.to], 'benchmark')}${caveat(span.to)} · higher is better`,
      badges: span.to < view.span.to ? [badge(`last measured on ${view.timeline.points[span.to].day}`, 'plain')] : [],
      describe: (run) =>
        valueAt(series, run) === null
          ? 'not measured'
          : `${describeValue(series, run)} for ${formatCount(members[run], 'benchmark')}${caveat(run)}`,
    }),
  ];
}

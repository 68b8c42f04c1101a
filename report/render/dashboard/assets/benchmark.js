// The large view of one benchmark, with its changes and its exact values.
'use strict';

/** @type {(series: Series, run: number, points: Point[]) => HTMLElement} */
function runRow(series, run, points) {
  const point = points[run];
  const change = series.changes.find((other) => other.at === run && other.kind === 'step');
  const row = element(
    'tr',
    '',
    element('td', 'day', viewLink({ run: point.id }, '', point.day)),
    element('td', 'number', describeValue(series, run, formatExactly)),
    element('td', '', ...(change ? [badge(formatDifference(change), directionOf(change))] : [])),
    element('td', 'wide', commitLink(point), ` ${detailsOf(point).slice(point.day.length + 1)}`),
  );
  row.dataset.run = String(run);
  return row;
}

/** @type {(series: Series, view: View) => HTMLElement} The newest come first. */
function valuesCard(series, view) {
  const { span, timeline, settings } = view;
  const count = span.to + 1 - span.from;
  const shown = Number(settings.rows) || ROWS_AT_ONCE;
  const rows = Array.from({ length: Math.min(count, shown) }, (_, i) => runRow(series, span.to - i, timeline.points));
  followChosenRun((run) => rows.forEach((row) => row.classList.toggle('chosen', row.dataset.run === String(run))));
  return element(
    'section',
    'card exact',
    element('h2', '', 'Exact values'),
    table(['Date', 'Best launch', 'Change', 'Commit'], rows),
    ...moreLink(count, 'run', 'rows', shown),
  );
}

/** @type {(series: Series, view: View) => Content[]} To the benchmark's other metrics and methods. */
function siblingLinks(series, { timeline }) {
  const siblings = seriesByName(timeline).get(series.name) ?? [];
  return siblings
    .filter((other) => other !== series && other.suite === series.suite)
    .map((other) => viewLink(settingsOf(other, timeline), '', titleOf(other, timeline)));
}

/** @type {(view: View) => HTMLElement[]} */
function benchmarkPage(view) {
  const series = findSeries(view);
  const back = viewLink(OVERVIEW, '', '← All benchmarks');
  if (!series) {
    const text = `No runs of “${view.settings.benchmark}” are stored for ${labelOf(view.timeline)}. It may be new.`;
    return [element('nav', '', back), element('p', 'notice', text)];
  }
  const fitsAll = view.settings.outliers !== undefined;
  const axis = viewLink(
    { outliers: fitsAll ? undefined : 'on' },
    '',
    fitsAll ? 'Fit the axis to usual runs' : 'Fit the axis to outliers',
  );
  return [
    element('nav', '', back, ...siblingLinks(series, view), ...(series.outliers.length > 0 ? [axis] : [])),
    benchmarkCard(series, view, true),
    changesCard(findingsOf([series], view.span), [series], view),
    valuesCard(series, view),
  ];
}

// Every benchmark's change between two runs, tags or baselines.
'use strict';

/**
 * @typedef {{timeline: Timeline, run: number, note?: string}} End
 * @typedef {{series: Series, timeline: Timeline, a?: Series, b?: Series}} Pair  `series` names it, on `timeline`.
 * @typedef {{words: string, tone: string, change?: number}} Outcome
 */

const OUTCOMES = [
  'newly failing',
  'worse',
  'looks worse',
  'better',
  'looks better',
  'noise unknown',
  'within noise',
  'same',
  'not compared',
];

/** @type {(name: string, timeline: Timeline) => End | undefined} */
function endOfTag(name, timeline) {
  const run = timeline.points.findIndex(({ tags }) => tags?.some((tag) => tag.name === name));
  const isExact = timeline.points[run]?.tags?.some((tag) => tag.name === name && tag.exact);
  const note = isExact ? undefined : `${name} itself was not measured, so the first run after it stands for it.`;
  return run < 0 ? undefined : { timeline, run, note };
}

/** @type {(timeline: Timeline) => Timeline[]} It and the others of its name and platform, which ran on other machines. */
const withOtherMachines = (timeline) => [
  timeline,
  ...data.timelines.filter(
    (other) => other !== timeline && other.name === timeline.name && other.platform === timeline.platform,
  ),
];

/** @type {(choice: string, view: View) => End | undefined} From "baseline:LABEL", "tag:NAME" or a run's id. */
function findEnd(choice, view) {
  const [, kind, name] = /^(?:(baseline|tag):)?(.*)$/s.exec(choice) ?? [];
  if (kind === 'baseline') {
    const timeline = findTimeline({ timeline: name });
    return timeline && { timeline, run: timeline.points.length - 1 };
  }
  const ends = withOtherMachines(view.timeline).map((timeline) =>
    kind === 'tag' ? endOfTag(name, timeline) : { timeline, run: findRun(timeline, name) },
  );
  return ends.find((end) => end && end.run >= 0);
}

/** @type {(label: string, options: [string, string][]) => HTMLElement[]} Each has its text and its value. */
function optionGroup(label, options) {
  const group = element('optgroup', '');
  group.setAttribute('label', label);
  for (const [text, value] of options) group.append(new Option(text, value));
  return options.length > 0 ? [group] : [];
}

/** @type {(key: string, label: string, view: View, end?: End) => HTMLElement} */
function endPicker(key, label, view, end) {
  const tags = withOtherMachines(view.timeline).flatMap(({ points }) =>
    points.toReversed().flatMap((point) => point.tags ?? []),
  );
  const select = /** @type {HTMLSelectElement} */ (
    element(
      'select',
      '',
      ...optionGroup(
        'The latest run of a baseline',
        data.timelines.map((one) => [labelOf(one), `baseline:${labelOf(one)}`]),
      ),
      ...optionGroup(
        'Tags',
        [...new Set(tags.map(({ name }) => name))].map((name) => [name, `tag:${name}`]),
      ),
      ...optionGroup(
        'Runs',
        view.timeline.points.toReversed().map((point) => [describePoint(point), point.id]),
      ),
    )
  );
  const point = end?.timeline.points[end.run];
  select.name = key;
  select.value = view.settings[key] ?? '';
  if (!select.value && point && end)
    select.value = view.settings[key]?.startsWith('baseline:') ? `baseline:${labelOf(end.timeline)}` : point.id;
  select.onchange = () => go({ [key]: select.value });
  const chosen = point && end ? [commitLink(point), ` ${detailsOf(point)} · ${labelOf(end.timeline)}`] : [];
  return element('div', 'end', element('label', '', label, select), element('p', 'quiet', ...chosen));
}

/** @type {(series: Series) => string} The same on every timeline. */
const identityOf = ({ suite, name, metric }) => JSON.stringify([suite, name, metric]);

/** @type {(end: End) => Map<string, Series>} Of each benchmark's series, the one that tells most about that run. */
function seriesAt({ timeline, run }) {
  const present = timeline.series.filter((series) => appearsIn(series, { from: run, to: run }));
  present.sort((a, b) => Number(valueAt(a, run) !== null) - Number(valueAt(b, run) !== null));
  return new Map(present.map((series) => [identityOf(series), series]));
}

/** @type {(a: End, b: End) => Pair[]} */
function pairsOf(a, b) {
  const [inA, inB] = [seriesAt(a), seriesAt(b)];
  return [...new Map([...inA, ...inB])].map(([identity, series]) => ({
    series,
    timeline: (inB.has(identity) ? b : a).timeline,
    a: inA.get(identity),
    b: inB.get(identity),
  }));
}

/** @type {(series: Series, end: End) => Level | undefined} Its own, else its latest on the same kind of machine. */
function levelNear(series, { timeline, run }) {
  const namesakes = data.timelines
    .filter(({ machine, platform }) => machine === timeline.machine && platform === timeline.platform)
    .flatMap((other) => seriesByName(other).get(series.name) ?? []);
  const alike = namesakes.find((other) => identityOf(other) === identityOf(series) && !other.too_few_runs);
  return levelAt(series, run) ?? alike?.levels.at(-1);
}

/**
 * Two runs alone prove nothing. Only changes that benchbot found between them make a benchmark worse or better.
 * @type {(pair: Pair, a: End, b: End) => Outcome}
 */
function outcomeOf(pair, a, b) {
  const [before, after] = [pair.a ? valueAt(pair.a, a.run) : null, pair.b ? valueAt(pair.b, b.run) : null];
  if (before !== null && pair.b && gapAt(pair.b, b.run)?.kind === 'failed')
    return { words: 'newly failing', tone: 'worse' };
  if (!pair.a || !pair.b || before === null || after === null) return { words: 'not compared', tone: 'plain' };
  if (pair.a.unit !== pair.b.unit || (pair.a.method ?? pair.b.method) !== (pair.b.method ?? pair.a.method))
    return { words: 'not compared', tone: 'plain' };
  const difference = differenceOf(before, after, pair.series.better);
  const { change } = difference;
  if (before === after) return { words: 'same', tone: 'plain', change };

  const net = pair.a === pair.b ? netChange(pair.a, Math.min(a.run, b.run), Math.max(a.run, b.run)) : null;
  if (net && (net.verdict === difference.verdict) === a.run < b.run)
    return { words: directionOf(difference), tone: directionOf(difference), change };
  const levels = [levelNear(pair.a, a), levelNear(pair.b, b)].flatMap((level) => level ?? []);
  if (levels.length === 0) return { words: 'noise unknown', tone: 'plain', change };
  const isApart = levels.every(({ above, below }) => Math.abs(after - before) > above + below);
  return isApart
    ? { words: `looks ${directionOf(difference)}`, tone: 'unsure', change }
    : { words: 'within noise', tone: 'plain', change };
}

/** @type {(pair: Pair, outcome: Outcome, ends: End[]) => HTMLElement} */
function pairRow({ series, timeline, a, b }, { words, tone, change }, ends) {
  const methods = a?.method && b?.method && a.method !== b.method;
  const cells = [a, b].map((side, i) =>
    side ? describeValue(side, ends[i].run) + (methods ? ` [${side.method}]` : '') : 'not in this run',
  );
  const settings = { ...settingsOf(series, timeline), ...NO_RANGE, timeline: labelOf(timeline), platform: undefined };
  return element(
    'tr',
    '',
    element(
      'td',
      'wide',
      viewLink({ ...settings, run: timeline.points[ends[b ? 1 : 0].run].id }, '', fullTitleOf(series, timeline)),
    ),
    ...cells.map((cell) => element('td', 'number', cell)),
    element('td', 'number', formatChange(change)),
    element('td', '', badge(words, tone)),
  );
}

/** @type {(a: End, b: End) => Content[]} */
function describeEnds(a, b) {
  if (a.timeline !== b.timeline) return [];
  const { points, means } = a.timeline;
  const [before, after] = [a, b].map(({ run }) => (means.length > 0 ? figuresOf(means[0]).relative[run] : null));
  const geomean = before && after ? ` Geomean: ${formatPercent(after / before)} of the first one’s performance.` : '';
  const [earlier, later] = [a.run, b.run].sort((x, y) => x - y).map((run) => points[run]);
  return [
    geomean,
    ...(later.commit && earlier.commit !== later.commit ? [' Commits: ', rangeLink(earlier, later)] : []),
  ];
}

/** @type {(a: End, b: End, view: View) => HTMLElement[]} */
function comparisonTable(a, b, view) {
  const { settings } = view;
  const all = pairsOf(a, b)
    .filter(
      ({ series, timeline }) =>
        (series.primary || settings.metrics) && matchesSearch(fullTitleOf(series, timeline), view),
    )
    .map((pair) => ({ pair, outcome: outcomeOf(pair, a, b) }));
  /** @type {(outcome: Outcome) => number} */
  const sizeOf = ({ change }) => Math.abs(change ?? 0);
  all.sort(
    (x, y) =>
      OUTCOMES.indexOf(x.outcome.words) - OUTCOMES.indexOf(y.outcome.words) || sizeOf(y.outcome) - sizeOf(x.outcome),
  );
  const counts = [...Map.groupBy(all, ({ outcome }) => outcome.words)].map(
    ([words, alike]) => `${alike.length} ${words}`,
  );
  const listed = all.filter(({ outcome }) => !settings.changed || !['within noise', 'same'].includes(outcome.words));
  const shown = Number(settings.rows) || 5 * ROWS_AT_ONCE;
  const rows = listed.slice(0, shown).map(({ pair, outcome }) => pairRow(pair, outcome, [a, b]));
  if (all.length === 0) return [element('p', 'status', 'No benchmark matches.')];
  return [
    element(
      'p',
      'status',
      `${countOf(all.map(({ pair }) => pair.series))}: ${counts.join(', ')}.`,
      ...describeEnds(a, b),
    ),
    element(
      'section',
      'card comparison',
      table(['Benchmark', 'From', 'To', 'Change', ''], rows),
      ...moreLink(listed.length, 'benchmark', 'rows', shown),
      element(
        'p',
        'quiet',
        '“Worse” and “better” rest on a change that the runs around it confirm. “Looks” rests on these two runs alone.',
      ),
    ),
  ];
}

/** @type {(view: View) => HTMLElement[]} */
function comparisonPage(view) {
  const choices = [view.settings.a, view.settings.b];
  const [a, b] = choices.map((choice) => (choice === undefined ? undefined : findEnd(choice, view)));
  const notes = [a, b].map((end, i) =>
    end || !choices[i] ? end?.note : `“${choices[i]}” is not stored here; choose another.`,
  );
  if (a && b && (a.timeline.machine !== b.timeline.machine || a.timeline.platform !== b.timeline.platform))
    notes.push('These two did not run on the same kind of machine, so their difference may be the machines’.');
  return [
    element(
      'nav',
      '',
      viewLink(OVERVIEW, '', '← All benchmarks'),
      viewLink({ a: choices[1], b: choices[0] }, '', 'Swap the two'),
    ),
    element('section', 'card ends', endPicker('a', 'From', view, a), endPicker('b', 'To', view, b)),
    ...notes.flatMap((note) => (note ? element('p', 'notice', note) : [])),
    ...(a && b ? comparisonTable(a, b, view) : []),
  ];
}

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
  'better',
  'added',
  'removed',
  'looks worse',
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

/** @type {(timeline: Timeline) => Timeline[]} All of them. */
const nearestFirst = (timeline) => [...new Set([...withOtherMachines(timeline), ...data.timelines])];

/** @type {(choice: string, view: View) => End | undefined} From "baseline:LABEL", "tag:NAME" or a run's id. */
function findEnd(choice, view) {
  const [, kind, name] = /^(?:(baseline|tag):)?(.*)$/s.exec(choice) ?? [];
  if (kind === 'baseline') {
    const timeline = findTimeline({ timeline: name });
    return timeline && { timeline, run: timeline.points.length - 1 };
  }
  const ends = nearestFirst(view.timeline).map((timeline) =>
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
  const tags = nearestFirst(view.timeline).flatMap(({ points }) =>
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

/** @type {(series: Series, run: number) => Change | undefined} The doubt that the run is one of the latest runs of. */
const tailAt = (series, run) =>
  series.changes.find((change) => change.kind === 'unconfirmed' && change.at <= run && isWorthListing(change));

/** @type {(series: Series | undefined, run: number) => number | null} Its level, which one odd run does not move. */
function standingAt(series, run) {
  const value = series ? valueAt(series, run) : null;
  return series && value !== null ? (tailAt(series, run)?.after ?? usualAt(series, run) ?? value) : null;
}

/**
 * Two runs alone prove nothing. Within a series it is the net change between them, as on its card.
 * @type {(pair: Pair, a: End, b: End) => Outcome}
 */
function outcomeOf(pair, a, b) {
  const [before, after] = [standingAt(pair.a, a.run), standingAt(pair.b, b.run)];
  if (before !== null && pair.b && gapAt(pair.b, b.run)?.kind === 'failed')
    return { words: 'newly failing', tone: 'worse' };
  /** @type {(end: End) => boolean} A run that was only of other benchmarks does not say that this one is gone. */
  const lacks = ({ timeline, run }) => {
    const own = seriesByName(timeline).get(pair.series.name)?.find((one) => identityOf(one) === identityOf(pair.series));
    return !own || gapAt(own, run)?.kind !== 'unmeasured';
  };
  if (!pair.a && lacks(a)) return { words: 'added', tone: 'plain' };
  if (!pair.b && lacks(b)) return { words: 'removed', tone: 'plain' };
  if (!pair.a || !pair.b || before === null || after === null) return { words: 'not compared', tone: 'plain' };
  if (pair.a.unit !== pair.b.unit || (pair.a.method ?? pair.b.method) !== (pair.b.method ?? pair.a.method))
    return { words: 'not compared', tone: 'plain' };
  const difference = differenceOf(before, after, pair.series.better);
  const { change } = difference;
  const levels = [levelNear(pair.a, a), levelNear(pair.b, b)].flatMap((level) => level ?? []);
  const isExact = levels.every(({ above, below }) => above + below === 0);
  if (before === after) return { words: isExact ? 'same' : 'within noise', tone: 'plain', change };

  if (pair.a === pair.b && !pair.a.too_few_runs) {
    const [earlier, later] = [Math.min(a.run, b.run), Math.max(a.run, b.run)];
    const tail = tailAt(pair.a, earlier) ? undefined : tailAt(pair.a, later);
    if (tail && !isConfirmed(tail)) return { words: `looks ${directionOf(difference)}`, tone: 'unsure', change };
    const net = tail ? undefined : netChange(pair.a, earlier, later);
    if (!net && !tail) return { words: 'within noise', tone: 'plain' };
    const own = net?.change === undefined ? change : a.run < b.run ? net.change : 1 / (1 + net.change) - 1;
    return { words: directionOf(difference), tone: directionOf(difference), change: own };
  }
  if (levels.length === 0) return { words: 'noise unknown', tone: 'plain', change };
  const isApart = levels.every(({ above, below }) => Math.abs(after - before) > above + below);
  return isApart
    ? { words: `looks ${directionOf(difference)}`, tone: 'unsure', change }
    : { words: 'within noise', tone: 'plain', change };
}

/** @type {(pair: Pair, outcome: Outcome, ends: End[]) => HTMLElement} */
function pairRow({ series, timeline, a, b }, { words, tone, change }, ends) {
  const methods = a?.method && b?.method && a.method !== b.method;
  const cells = [a, b].map((side, i) => {
    if (!side) return 'not in this run';
    const value = standingAt(side, ends[i].run);
    const text = value === null ? describeValue(side, ends[i].run) : formatValue(value, side.unit);
    return text + (methods ? ` [${side.method}]` : '');
  });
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

/** @type {(a: End, b: End, rows: {pair: Pair, outcome: Outcome}[]) => Content[]} */
function describeEnds(a, b, rows) {
  if (a.timeline !== b.timeline) return [];
  const { points } = a.timeline;
  const gains = rows
    .filter(({ pair, outcome }) => pair.series.primary && (outcome.words === 'within noise' || 'change' in outcome))
    .map(({ pair, outcome }) => Math.log1p(outcome.change ?? 0) * (pair.series.better === 'lower' ? -1 : 1))
    .filter(Number.isFinite);
  const mean = Math.exp(gains.reduce((sum, gain) => sum + gain, 0) / gains.length);
  const geomean = gains.length > 1 ? ` Geomean: ${formatPercent(mean)} of the first one’s performance.` : '';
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
      ...describeEnds(a, b, all),
    ),
    element(
      'section',
      'card comparison',
      table(['Benchmark', 'From', 'To', 'Change', ''], rows),
      ...moreLink(listed.length, 'benchmark', 'rows', shown),
      element(
        'p',
        'quiet',
        'Values are the usual ones around each run. “Worse” and “better” rest on a change that the runs between confirm, and “looks” on less.',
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

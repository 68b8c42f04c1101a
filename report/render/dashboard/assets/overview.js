// All benchmarks in their groups, and the search among them and among the commits.
'use strict';

const CARDS_AT_ONCE = 300;
const RUNS_FOUND_AT_ONCE = 10;

/** @typedef {{title: string, mean?: Mean, members: Series[]}} Section */

/**
 * Benchmarks whose group has no geomean are shown together, so that they do not each take a row.
 * @type {(timeline: Timeline) => Section[]}
 */
const sectionsOf = remembered((timeline) => {
  /** @type {(owner: Mean | Series) => string} */
  const keyOf = ({ suite, group }) => JSON.stringify([suite, group]);
  /** @type {(suite?: string) => string | undefined} */
  const shown = (suite) => (hasSeveralSuites(timeline) ? suite : undefined);
  const means = new Map(timeline.means.filter(({ group }) => group !== undefined).map((mean) => [keyOf(mean), mean]));
  const sections = [...Map.groupBy(timeline.series, (series) => means.get(keyOf(series)) ?? series.suite)].map(
    ([key, members]) =>
      typeof key === 'object'
        ? { title: [shown(key.suite), key.group].filter(Boolean).join(': '), mean: key, members }
        : { title: shown(key) ?? (means.size > 0 ? 'Others' : 'Benchmarks'), members },
  );
  return sections.sort((a, b) => Number(!a.mean) - Number(!b.mean));
});

/** @type {(view: View) => string[]} */
const wordsOf = ({ settings }) => (settings.search ?? '').toLowerCase().split(/\s+/).filter(Boolean);

/** @type {(text: string, view: View) => boolean} */
const matchesSearch = (text, view) => wordsOf(view).every((word) => text.toLowerCase().includes(word));

/** @type {(view: View) => number[]} Those in the range whose commit, subject or tags have every word, newest first. */
function runsFound(view) {
  const { points } = view.timeline;
  const words = wordsOf(view);
  const runs = [];
  for (let run = view.span.to; words.length > 0 && run >= view.span.from; run--) {
    const { commit, subject, tags = [] } = points[run];
    const text = [subject, ...tags.map(({ name }) => name)].join(' ').toLowerCase();
    if (words.every((word) => text.includes(word) || (word.length >= 4 && commit?.startsWith(word)))) runs.push(run);
  }
  return runs;
}

/** @type {(runs: number[], view: View) => HTMLElement} */
function runsCard(runs, view) {
  const { points } = view.timeline;
  const shown = Number(view.settings.found) || RUNS_FOUND_AT_ONCE;
  const items = runs.slice(0, shown).map((run) => viewLink({ run: points[run].id }, '', describePoint(points[run])));
  items.push(...moreLink(runs.length, 'run', 'found', shown));
  return element(
    'section',
    'card runs-found',
    element('h2', '', `${formatCount(runs.length, 'run')} of matching commits`),
    element('ol', '', ...items.map((item) => element('li', '', item))),
  );
}

/** @type {(members: Series[]) => string} */
const countOf = (members) =>
  formatCount(members.length, members.every(({ primary }) => primary) ? 'benchmark' : 'metric');

/** @type {(chosen: Series[], view: View) => string} How they stand at the end of the range. */
function statusOf(chosen, { span }) {
  const states = chosen.map((series) => {
    const [gap, measured] = [gapAt(series, span.to), spanOf(series, span)];
    if (gap?.kind === 'failed') return 'failing';
    const net = measured && netChange(series, startOf(series, measured), measured.to);
    if (net) return directionOf(net);
    if (gap || !measured) return GAP_WORDS[gap?.kind ?? 'unmeasured'];
    if (series.too_few_runs) return 'with too few runs';
    const doubt = changesIn(series, measured).findLast(
      (change) => ['unconfirmed', 'initial'].includes(change.kind) && isWorthListing(change),
    );
    return !doubt ? 'unchanged' : isConfirmed(doubt) ? directionOf(doubt) : 'with an unconfirmed change';
  });
  const order = ['failing', 'worse', 'better', 'with an unconfirmed change', 'unchanged', 'with too few runs'];
  const counts = [...order, ...Object.values(GAP_WORDS)]
    .map((state) => /** @type {const} */ ([states.filter((other) => other === state).length, state]))
    .filter(([count]) => count > 0);
  return `${countOf(chosen)}: ${counts.map(([count, state]) => `${count} ${state}`).join(', ')}.`;
}

/** @type {(sections: Section[], view: View, withMeans: boolean) => HTMLElement[]} */
function sectionElements(sections, view, withMeans) {
  const shown = Number(view.settings.cards) || CARDS_AT_ONCE;
  let room = shown;
  const elements = sections.flatMap(({ title, mean, members }) => {
    if (room <= 0) return [];
    const cards = members.slice(0, room).map((series) => benchmarkCard(series, view));
    if (mean && withMeans) cards.unshift(...geomeanCard(mean, `Geomean of ${mean.group}`, view));
    room -= members.length;
    const heading = element('h2', '', title, element('span', 'quiet', countOf(members)));
    return element('section', 'group', heading, element('div', 'cards', ...cards));
  });
  return [...elements, ...moreLink(sections.flatMap(({ members }) => members).length, 'benchmark', 'cards', shown)];
}

/**
 * A search shows the benchmarks whose title or heading has every word, and those that changed at a commit that has.
 * A geomean is of whole groups, so it is left out when only some benchmarks are asked for.
 * @type {(view: View) => HTMLElement[]}
 */
function overviewPage(view) {
  const { timeline, span, settings } = view;
  const runs = runsFound(view);
  /** @type {(finding: Finding) => boolean} */
  const isAtRunFound = ({ change }) =>
    change.kind !== 'drift' && runs.some((run) => run > change.earliest && run <= change.latest);
  /** @type {Finding[]} */
  const findings = [];
  const sections = sectionsOf(timeline).map((section) => ({
    ...section,
    members: section.members.filter((series) => {
      if (!(series.primary || settings.metrics) || !appearsIn(series, span)) return false;
      const heading = section.mean || hasSeveralSuites(timeline) ? section.title : '';
      const isNamed = matchesSearch(`${heading} ${titleOf(series, timeline)}`, view);
      const own = findingsOf([series], span).filter((finding) => isNamed || isAtRunFound(finding));
      findings.push(...own);
      return own.length > 0 || (isNamed && (!settings.changed || failuresIn(series, span) > 0));
    }),
  }));
  const filled = sections.filter(({ members }) => members.length > 0);
  const chosen = filled.flatMap(({ members }) => members);
  const found = runs.length > 0 ? [runsCard(runs, view)] : [];
  if (chosen.length === 0) return [element('p', 'status', 'No benchmark matches.'), ...found];

  const withMeans = wordsOf(view).length === 0 && !settings.changed;
  const overall = withMeans && timeline.means.length > 0 ? geomeanCard(timeline.means[0], 'Geomean of all', view) : [];
  return [
    element('p', 'status', statusOf(chosen, view)),
    element('div', 'overview', ...overall, ...found, changesCard(findings, chosen, view)),
    ...sectionElements(filled, view, withMeans && filled.length > 1),
  ];
}

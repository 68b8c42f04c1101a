// The page: its controls, and the cards that they choose. Stored text only ever becomes text nodes.
'use strict';

const CARDS_AT_ONCE = 300;
const CARDS_DRAWN_AHEAD = 16;
const LATEST_COMMITS = 20;
const CHANGES_OF_A_COMMIT = 3;

/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
const find = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));

/** @type {(name: string) => HTMLInputElement} */
const control = (name) => /** @type {HTMLInputElement} */ (find(`#controls [name="${name}"]`));

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @type {(series: Series) => string} */
const titleOf = ({ name, metric, method }) =>
  name + (metric ? ` [${metric}]` : '') + (method && method !== 'alternate' ? ` [${method}]` : '');

/** @type {(members: Series[]) => string} */
const countOf = (members) =>
  formatCount(members.length, members.every(({ primary }) => primary) ? 'benchmark' : 'metric');

/** @type {(step: Step) => HTMLElement} */
const badgeFor = (step) => element('span', step.worse ? 'badge worse' : 'badge better', formatStep(step));

/** @type {(point: Point) => (Node | string)[]} */
function describePoint(point) {
  const url = commitUrl(point);
  const commit = element(url ? 'a' : 'span', 'commit', point.commit?.slice(0, 7) ?? '');
  if (url) commit.setAttribute('href', url);
  return [commit, `${point.dirty ? ' (uncommitted changes)' : ''} ${formatDay(point)} ${point.subject ?? ''}`];
}

/** @type {Map<Element, () => void>} Charts are drawn as they come near the window. */
const undrawn = new Map();
const nearness = new IntersectionObserver(
  (entries) => entries.forEach((entry) => entry.isIntersecting && undrawn.get(entry.target)?.()),
  { rootMargin: '400px' },
);

/** @type {(card: HTMLElement, series: Series, view: View) => void} */
function wireChart(card, series, view) {
  const chart = find('.chart', card);
  const readout = find('.readout', card);
  const steps = stepsOf(series, view);
  /** @type {(index: number) => void} */
  const showPoint = (index) => {
    const step = steps.find(({ at }) => at === index);
    const value = formatValue(valueAt(series, index) ?? 0, series.unit);
    const note = step ? [element('span', step.worse ? 'worse' : 'better', formatStep(step)), ' · '] : [];
    readout.replaceChildren(value, ' · ', ...note, ...describePoint(view.points[index]));
    chart.ariaValueText = readout.textContent;
    chart.classList.toggle('linked', readout.querySelector('a') !== null);
  };
  const openCommit = () => readout.querySelector('a')?.click();
  chart.ariaLabel = `Runs of ${titleOf(series)}`;
  chart.onpointerup = (event) => event.pointerType === 'mouse' && event.button === 0 && openCommit();
  chart.onkeyup = (event) => event.key === 'Enter' && openCommit();
  chart.onfocus = () => undrawn.get(chart)?.();
  undrawn.set(chart, () => {
    undrawn.delete(chart);
    drawChart(chart, series, view, showPoint);
  });
  nearness.observe(chart);
}

/** @type {(series: Series, view: View, value: number, caption: string) => HTMLElement} */
function newCard(series, view, value, caption) {
  const template = /** @type {HTMLTemplateElement} */ (find('#card'));
  const card = document.importNode(find('.card', template.content), true);
  find('h3', card).textContent = titleOf(series);
  find('.figure strong', card).textContent = formatValue(value, series.unit);
  find('.figure span', card).textContent = caption;
  wireChart(card, series, view);
  return card;
}

/** @type {(series: Series, view: View) => HTMLElement} */
function benchmarkCard(series, view) {
  const { value, low = value, high = value } = series.levels[series.levels.length - 1];
  const noise = value && high > low ? `±${((50 * (high - low)) / Math.abs(value)).toFixed(1)}% · ` : '';
  const card = newCard(series, view, value, `${noise}${series.better} is better`);
  card.classList.add('benchmark');
  const step = stepsOf(series, view).pop();
  if (step) find('.badge', card).replaceWith(badgeFor(step));
  return card;
}

/** @type {(members: Series[], view: View, group?: string) => HTMLElement[]} None for a single benchmark. */
function geomeanCard(members, view, group) {
  const counted = members.filter((series) => series.primary && series.levels.some((level) => level.value > 0));
  const title = `Geomean of ${group ?? formatCount(counted.length, 'benchmark')}`;
  const geomean = counted.length > 1 ? geomeanOf(title, counted, view) : null;
  if (!geomean) return [];
  const latest = valueAt(geomean, lastIndex(geomean)) ?? 0;
  const card = newCard(geomean, view, latest, 'of the first run · higher is better');
  card.classList.add('geomean');
  return [card];
}

/** @type {<K, V>(items: V[], keyOf: (item: V) => K) => [K, V[]][]} */
const groupBy = (items, keyOf) => [...Map.groupBy(items, keyOf)];

/** @type {(chosen: Series[], view: View) => void} */
function showLatestChanges(chosen, view) {
  const changes = chosen.flatMap((series) => stepsOf(series, view).map((step) => ({ series, step })));
  changes.sort((a, b) => b.step.at - a.step.at || Math.abs(b.step.change) - Math.abs(a.step.change));
  const items = groupBy(changes, ({ step }) => step.at)
    .slice(0, LATEST_COMMITS)
    .map(([index, ofCommit]) => {
      const lines = ofCommit
        .slice(0, CHANGES_OF_A_COMMIT)
        .map(({ series, step }) => element('p', '', badgeFor(step), titleOf(series)));
      if (ofCommit.length > lines.length)
        lines.push(element('p', 'quiet', `and ${ofCommit.length - lines.length} more`));
      return element('li', '', element('p', 'quiet', ...describePoint(view.points[index])), ...lines);
    });
  find('#changes').replaceChildren(
    ...(items.length ? items : [element('li', 'quiet', 'No change of level was found.')]),
  );
}

/**
 * Benchmarks that are alone in their group are shown together, so that they do not each take a row.
 * @type {(chosen: Series[], view: View, limit: number) => void}
 */
function showGroups(chosen, view, limit) {
  const manySuites = chosen.some((series) => series.suite !== chosen[0].suite);
  const groups = groupBy(chosen, ({ suite, group }) => (manySuites && suite ? `${suite}: ${group}` : group));
  const shared = groups.filter(([, members]) => members.length > 1);
  const loners = groups.flatMap(([, members]) => (members.length > 1 ? [] : members));
  let room = limit;
  /** @type {(name: string, members: Series[], cards: HTMLElement[]) => HTMLElement} */
  const section = (name, members, cards) => {
    cards.push(...members.slice(0, room).map((series) => benchmarkCard(series, view)));
    room -= members.length;
    const heading = element('h2', '', name, element('span', 'quiet', countOf(members)));
    return element('section', 'group', heading, element('div', 'cards', ...cards));
  };
  const sections = [];
  for (const [name, members] of shared) {
    if (room > 0) sections.push(section(name, members, geomeanCard(members, view, name)));
  }
  for (const [suite, members] of groupBy(loners, (series) => (manySuites ? series.suite : undefined))) {
    if (room > 0) sections.push(section(suite ?? (shared.length ? 'Others' : 'Benchmarks'), members, []));
  }
  find('#groups').replaceChildren(...sections);
  find('#more').hidden = chosen.length <= limit;
}

/** @type {(timeline: Timeline, view: View) => Series[]} */
function chooseSeries(timeline, view) {
  const words = control('search').value.toLowerCase().split(/\s+/);
  const [withMetrics, onlyChanged] = [control('metrics').checked, control('changed').checked];
  return timeline.series.filter((series) => {
    const text = `${series.suite ?? ''} ${series.group} ${titleOf(series)}`.toLowerCase();
    return (
      lastIndex(series) >= view.from &&
      (series.primary || withMetrics) &&
      (!onlyChanged || stepsOf(series, view).length > 0) &&
      words.every((word) => text.includes(word))
    );
  });
}

/** @type {(timeline: Timeline) => string} */
const labelOf = ({ name, platform, machine }) => [name, platform, machine ?? 'imported'].filter(Boolean).join(' · ');

/** @type {(limit?: number) => void} */
function render(limit = CARDS_AT_ONCE) {
  document.documentElement.dataset.theme = control('theme').value;
  const timeline = data.timelines.find((other) => labelOf(other) === control('timeline').value) ?? data.timelines[0];
  const { points } = timeline;
  const view = { points, from: Math.max(points.length - Number(control('last').value || Infinity), 0) };
  const chosen = chooseSeries(timeline, view);
  const changed = chosen.filter((series) => stepsOf(series, view).length > 0).length;
  const days = `${formatDay(points[0])} to ${formatDay(points[points.length - 1])}`;
  find('#summary').textContent = `${labelOf(timeline)} · ${formatCount(points.length, 'run')} from ${days}`;
  find('#status').textContent = chosen.length
    ? `${countOf(chosen)}, ${changed} with a change of level`
    : 'No benchmark matches.';

  nearness.disconnect();
  undrawn.clear();
  const overall = geomeanCard(chosen, view);
  find('#overall').replaceChildren(...overall);
  find('#overall').hidden = overall.length === 0;
  find('#overview').hidden = chosen.length === 0;
  showLatestChanges(chosen, view);
  showGroups(chosen, view, limit);
  find('#more').onclick = () => render(limit + CARDS_AT_ONCE);
  [...undrawn.values()].slice(0, CARDS_DRAWN_AHEAD).forEach((draw) => draw());
}

/** The controls live in the address, so that a view can be linked to. */
function readAddress() {
  const settings = new URLSearchParams(location.hash.slice(1));
  for (const name of ['search', 'last', 'theme']) control(name).value = settings.get(name) ?? '';
  for (const name of ['changed', 'metrics']) control(name).checked = settings.has(name);
  control('timeline').value = settings.get('timeline') ?? labelOf(data.timelines[0]);
  render();
}

function writeAddress() {
  const form = new FormData(/** @type {HTMLFormElement} */ (find('#controls')));
  const settings = [...form].map(([name, value]) => [name, String(value)]).filter(([, value]) => value);
  history.replaceState(null, '', `#${new URLSearchParams(settings)}`);
  render();
}

function start() {
  if (data.repository) {
    find('#repository').textContent = data.repository.split('/').slice(-2).join('/');
    find('#repository').setAttribute('href', data.repository);
  }
  if (data.timelines.length === 0) {
    find('#status').textContent = 'No runs are stored yet.';
    find('#controls').hidden = find('#overview').hidden = true;
    return;
  }
  // First comes the one with most runs among those that are still in use.
  /** @type {(timeline: Timeline) => number} */
  const endOf = ({ points }) => points[points.length - 1].time;
  const recently = Math.max(...data.timelines.map(endOf)) - 30 * 24 * 3600;
  data.timelines.sort(
    (a, b) => Number(endOf(b) > recently) - Number(endOf(a) > recently) || b.points.length - a.points.length,
  );
  control('timeline').append(...data.timelines.map((timeline) => new Option(labelOf(timeline), labelOf(timeline))));
  control('timeline').hidden = control('timeline').disabled = data.timelines.length === 1;

  find('#controls').oninput = writeAddress;
  find('#controls').onsubmit = (event) => event.preventDefault();
  window.onhashchange = readAddress;
  let width = innerWidth;
  window.onresize = () => {
    if (width !== innerWidth) render();
    width = innerWidth;
  };
  document.onkeydown = (event) => {
    if (event.key !== '/' || event.target === control('search')) return;
    event.preventDefault();
    control('search').focus();
  };
  readAddress();
}

start();

// The page around the views: its header, its controls, and the bar of the chosen run.
'use strict';

/** @type {(name: string) => HTMLInputElement} */
const control = (name) => /** @type {HTMLInputElement} */ (find(`[name="${name}"]`));

/** @type {(view: View) => boolean} */
const isEmpty = ({ span }) => span.from > span.to;

/** @type {(view: View) => string} */
function summaryOf(view) {
  const { timeline, span } = view;
  const { points } = timeline;
  const count = Math.max(span.to + 1 - span.from, 0);
  const runs = (count < points.length ? `${count.toLocaleString('en')} of ` : '') + formatCount(points.length, 'run');
  return `${labelOf(timeline)} · ${runs}${isEmpty(view) ? '' : `, from ${points[span.from].day} to ${points[span.to].day}`}`;
}

/** @type {(timeline: Timeline) => HTMLElement} */
const timelineLink = (timeline) =>
  viewLink({ ...NO_RANGE, timeline: labelOf(timeline), platform: undefined, run: undefined }, '', labelOf(timeline));

/** @type {(view: View) => HTMLElement[]} */
function noticesOf({ timeline, mistakes }) {
  const others = withOtherMachines(timeline).slice(1);
  const notices = mistakes.map((mistake) => element('p', 'notice', mistake));
  const inUse = others.find((other) => other.in_use);
  if (inUse)
    notices.push(element('p', 'notice', 'The latest run is not among these, but in ', timelineLink(inUse), '.'));
  else if (others.length > 0)
    notices.push(
      element(
        'p',
        'quiet',
        'Earlier runs on other machines are kept apart:',
        ...others.flatMap((other) => [' ', timelineLink(other)]),
      ),
    );
  if (timeline.placed_by_date > 0 && timeline.points.length > 1) {
    const runs =
      timeline.placed_by_date === timeline.points.length
        ? 'These runs are'
        : `${timeline.placed_by_date} of these runs are`;
    notices.push(element('p', 'quiet', `${runs} in the order of their dates, since their commits were not at hand.`));
  }
  return notices;
}

/** @type {HTMLInputElement | null} The date whose change is being shown. Setting it would cut the typing short. */
let beingTyped = null;

/** @type {(view: View, page: string) => void} */
function showControls(view, page) {
  const { settings, timeline, span } = view;
  const isZoomed = settings.from !== undefined || settings.to !== undefined;
  if (control('search').value !== (settings.search ?? '')) control('search').value = settings.search ?? '';
  control('timeline').value = labelOf(timeline);
  control('last').value = settings.last ?? '';
  if (isZoomed || control('last').value !== (settings.last ?? '')) control('last').value = 'chosen';
  for (const end of /** @type {const} */ (['from', 'to'])) {
    const day = DAY.test(settings[end] ?? '') || isEmpty(view) ? settings[end] : timeline.points[span[end]].day;
    if (control(end) !== beingTyped) control(end).value = day ?? '';
  }
  for (const name of ['changed', 'metrics']) control(name).checked = name in settings;
  find('#zoom-out').replaceChildren(...(isZoomed ? [viewLink(NO_RANGE, 'button', 'Zoom out')] : []));
  const ends = isEmpty(view) ? {} : { a: timeline.points[span.from].id, b: timeline.points[span.to].id };
  find('#compare').replaceChildren(viewLink({ ...OVERVIEW, ...ends }, 'button', 'Compare…'));
  find('#controls').dataset.page = page;
}

/** @type {(view: View) => void} */
function showChosenRun({ timeline, span, run, settings }) {
  const { points } = timeline;
  pending.run = run;
  for (const follower of pending.followers) follower(run);
  find('#chosen').hidden = run < 0 || find('#controls').dataset.page === 'comparison';
  if (run < 0) return;
  const isOutside = run < span.from || run > span.to;
  find('#chosen p').replaceChildren(
    commitLink(points[run]),
    ` ${detailsOf(points[run])}${isOutside ? ' (outside the range)' : ''}`,
  );
  /** @type {Record<string, Settings | false>} */
  const actions = {
    earlier: run > 0 && { run: points[run - 1].id },
    later: run + 1 < points.length && { run: points[run + 1].id },
    zoom: { ...NO_RANGE, from: points[Math.max(run - 15, 0)].id, to: points[Math.min(run + 15, points.length - 1)].id },
    previous: run > 0 && { ...OVERVIEW, a: points[run - 1].id, b: points[run].id },
    latest: run + 1 < points.length && { ...OVERVIEW, a: points[run].id, b: points[points.length - 1].id },
    close: { run: undefined },
  };
  for (const [name, change] of Object.entries(actions)) {
    const action = /** @type {HTMLButtonElement} */ (find(`#chosen [name="${name}"]`));
    action.disabled = !change;
    action.onclick = () => change && go(change, settings.run !== undefined && (name === 'earlier' || name === 'later'));
  }
}

/** @type {(settings: Settings) => HTMLElement[]} A link to what is not there shows nothing else in its place. */
function missingTimelinePage({ timeline, platform }) {
  const wanted = [timeline, platform].filter(Boolean).join(' · ');
  if (data.timelines.length === 0) return [element('p', 'status', 'No runs are stored yet.')];
  return [
    element('p', 'notice', `No baseline “${wanted}” is stored. These are:`),
    element('ul', '', ...data.timelines.map((other) => element('li', '', timelineLink(other)))),
  ];
}

/** @type {(view: View, page: string) => HTMLElement[]} */
function pageOf(view, page) {
  if (page === 'comparison') return comparisonPage(view);
  if (isEmpty(view))
    return [element('p', 'notice', 'No run lies in this range. ', viewLink(NO_RANGE, '', 'Show all runs'))];
  return page === 'benchmark' ? benchmarkPage(view) : overviewPage(view);
}

/** @type {(elements: HTMLElement[]) => void} What was scrolled or focused stays so, where it is still there. */
function replacePage(elements) {
  const scrolled = document.querySelector('.changes ol')?.scrollTop ?? 0;
  find('main').replaceChildren(...elements);
  document.querySelector('.changes ol')?.scrollTo(0, scrolled);
  [...pending.charts.values()].slice(0, CARDS_DRAWN_AHEAD).forEach((draw) => draw());
}

/** @type {(one: Element) => string} By which an element is known again on a page that was built anew. */
const captionOf = (one) => `${one.tagName} ${one.getAttribute('name') ?? one.ariaLabel ?? one.textContent}`;

/** @type {(focused: Element | null) => void} Of an element that had the focus, and may be gone, hidden or disabled. */
function keepFocus(focused) {
  /** @type {(one: Element) => boolean} */
  const isUsable = (one) => one.checkVisibility() && !one.matches(':disabled');
  if (!focused || focused === document.body || isUsable(focused)) return;
  const usable = [...document.querySelectorAll('a[href], button, select, [tabindex]')].filter(isUsable);
  const next =
    usable.find((one) => captionOf(one) === captionOf(focused)) ??
    usable.find((one) => one.parentNode === focused.parentNode) ??
    find('main');
  /** @type {HTMLElement} */ (next).focus({ preventScroll: true });
}

/** What the page was last built for; choosing a run alone does not build it again. */
let shown = { content: '', place: '' };

/** @type {(isNew?: boolean) => void} `isNew`: the reader went here, and not back or forward to it. */
function render(isNew = false) {
  const focused = document.activeElement;
  const timeline = findTimeline(readSettings());
  // Which timeline opens by default changes with the store, and a shared address must not.
  if (timeline) history.replaceState(null, '', addressWith({ timeline: labelOf(timeline), platform: undefined }));
  const settings = readSettings();
  const view = timeline && viewOf(settings, timeline);
  const page = (settings.a ?? settings.b) ? 'comparison' : settings.benchmark ? 'benchmark' : 'overview';
  const content = JSON.stringify([addressWith({ run: undefined }), view?.mistakes, innerWidth]);
  const place = `${page} ${settings.benchmark}`;
  document.documentElement.dataset.theme = control('theme').value = settings.theme ?? '';
  find('#controls').hidden = find('#chosen').hidden = !view;
  if (content === shown.content) {
    refreshLinks();
  } else {
    hideTip();
    nearness.disconnect();
    pending.charts.clear();
    pending.followers = [];
    document.title = [settings.benchmark, timeline?.name, 'Benchmark history'].filter(Boolean).join(' · ');
    find('#summary').textContent = !view ? '' : page === 'comparison' ? labelOf(view.timeline) : summaryOf(view);
    if (view) showControls(view, page);
    replacePage(view ? [...noticesOf(view), ...pageOf(view, page)] : missingTimelinePage(settings));
  }
  if (view) showChosenRun(view);
  if (isNew && place !== shown.place) scrollTo(0, 0);
  shown = { content, place };
  keepFocus(focused);
}

function listenToControls() {
  let isTyping = false;
  control('search').oninput = () => {
    go({ search: control('search').value }, isTyping);
    isTyping = true;
  };
  control('search').onblur = () => (isTyping = false);
  control('timeline').onchange = () =>
    go({ ...NO_RANGE, timeline: control('timeline').value, platform: undefined, run: undefined });
  control('last').onchange = () => go({ ...NO_RANGE, last: control('last').value });
  control('theme').onchange = () => go({ theme: control('theme').value });
  // While a year is being typed, it passes through 0002 and 0020.
  for (const end of ['from', 'to'])
    control(end).onchange = () => {
      beingTyped = control(end);
      if (!beingTyped.value.startsWith('0')) go({ last: undefined, [end]: beingTyped.value });
      beingTyped = null;
    };
  for (const name of ['changed', 'metrics'])
    control(name).onchange = () => go({ [name]: control(name).checked ? 'on' : undefined });
  find('#controls').onsubmit = (event) => event.preventDefault();
  document.onkeydown = (event) => {
    if (event.key === 'Escape' && event.target !== control('search')) go({ run: undefined });
    if (event.key !== '/' || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    control('search').focus();
  };
}

function start() {
  if (data.repository) find('h1').append(outsideLink(data.repository.split('/').slice(-2).join('/'), data.repository));
  control('timeline').append(...data.timelines.map((timeline) => new Option(labelOf(timeline), labelOf(timeline))));
  control('timeline').hidden = data.timelines.length === 1;
  listenToControls();
  addEventListener('navigated', () => render(true));
  for (const event of ['popstate', 'hashchange', 'resize']) addEventListener(event, () => render());
  render();
}

start();

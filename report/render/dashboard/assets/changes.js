// The list of changes, each under the commits that it lies between.
'use strict';

/** @typedef {{series: Series, change: Change}} Finding */

const ROWS_AT_ONCE = 200;

/** @type {(count: number, noun: string, key: string, shown: number) => HTMLElement[]} `key` holds how many to show. */
const moreLink = (count, noun, key, shown) =>
  count > shown
    ? [
        viewLink(
          { [key]: String(Math.min(shown * 4, count)) },
          'more',
          `Show more (${formatCount(count - shown, `further ${noun}`)})`,
        ),
      ]
    : [];

/** @type {(change: Change, points: Point[]) => Content[]} Only the one commit that can have made it is named as its cause. */
function describeOrigin(change, points) {
  const [earliest, latest] = [points[change.earliest], points[change.latest]];
  const link = rangeLink(earliest, latest);
  const days = earliest.day === latest.day ? latest.day : `${earliest.day} to ${latest.day}`;
  const commits = change.commits === undefined ? '' : `, ${formatCount(change.commits, 'commit')}`;
  if (change.kind === 'drift')
    return [link, ` ${days}: slow drift over ${formatCount(change.runs ?? 0, 'run')}${commits}`];
  if (change.one_commit) return [commitLink(latest), ` ${detailsOf(latest)}`];
  if (earliest.dirty || latest.dirty) return [link, ` ${days}: with uncommitted changes`];
  if (change.commits === 0) return [link, ` ${days}: between two runs of this commit, so not from its code`];
  const unmeasured = change.at - change.previous - 1;
  const why = unmeasured > 0 ? `; not measured in ${formatCount(unmeasured, 'run')} between` : '';
  if (change.commits !== undefined) return [link, ` ${days}: in one of ${formatCount(change.commits, 'commit')}${why}`];
  if (change.latest - change.earliest > 1) return [link, ` ${days}: somewhere in this range${why}`];
  return [link, ` first seen on ${detailsOf(latest)}`];
}

/** @type {(command: string) => HTMLElement} */
function commandBox(command) {
  const code = element('code', '', command);
  const copy = button('Copy', async (pressed) => {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(command);
      pressed.textContent = 'Copied';
    } catch {
      pressed.textContent = 'Selected';
    }
  });
  return element('details', 'bisect', element('summary', '', 'bisect'), element('p', '', code, copy));
}

/** @type {(finding: Finding, timeline: Timeline) => HTMLElement} */
function findingLine({ series, change }, timeline) {
  const settings = { ...settingsOf(series, timeline), run: timeline.points[change.at].id };
  const values = [change.before, change.after].map((value) => formatValue(value, series.unit)).join(' → ');
  const runs = formatCount(change.runs ?? 0, 'run');
  const doubts = {
    unconfirmed: `, unconfirmed after ${runs}`,
    passing: ` for ${runs}, then back; the machine may have been busy`,
    initial: `, unconfirmed with only ${runs} before it`,
  };
  const checks = { confirmed: ', confirmed on both sides', undecided: '; measuring both sides did not tell' };
  const doubt = isConfirmed(change) ? '' : { step: '', drift: '', ...doubts }[change.kind];
  return element(
    'div',
    'finding',
    badge(formatDifference(change), isConfirmed(change) ? directionOf(change) : 'unsure'),
    viewLink(settings, '', fullTitleOf(series, timeline)),
    element('span', 'quiet values', values + doubt + (change.check ? checks[change.check] : '')),
    ...(change.bisect ? [commandBox(change.bisect)] : []),
  );
}

/** @type {(chosen: Series[], span: Span) => Finding[]} */
const findingsOf = (chosen, span) =>
  chosen.flatMap((series) =>
    changesIn(series, span)
      .filter(isWorthListing)
      .map((change) => ({ series, change })),
  );

/** @type {(chosen: Series[]) => string} */
function noChangeIn(chosen) {
  const short = chosen.filter((series) => series.too_few_runs).length;
  if (short === chosen.length) return `Too few runs to look for changes; it takes ${data.fewest_runs}.`;
  return `No change was found in these runs.${short ? ` ${formatCount(short, 'benchmark')} had too few runs to tell.` : ''}`;
}

/** @type {(findings: Finding[], chosen: Series[], view: View) => HTMLElement} The newest come first. */
function changesCard(findings, chosen, view) {
  /** @type {(finding: Finding) => number} */
  const sizeOf = ({ change }) => Math.abs(change.change ?? Number.MAX_VALUE);
  const sorted = findings.toSorted((a, b) => b.change.at - a.change.at || sizeOf(b) - sizeOf(a));
  const shown = Number(view.settings.changes) || ROWS_AT_ONCE;
  const byOrigin = Map.groupBy(sorted.slice(0, shown), ({ change }) =>
    [change.earliest, change.latest, change.kind === 'drift'].join(),
  );
  const items = [...byOrigin.values()].map((alike) =>
    element(
      'li',
      '',
      element('p', 'origin quiet', ...describeOrigin(alike[0].change, view.timeline.points)),
      ...alike.map((finding) => findingLine(finding, view.timeline)),
    ),
  );
  const more = moreLink(findings.length, 'change', 'changes', shown).map((link) => element('li', '', link));
  return element(
    'section',
    'card changes',
    element('h2', '', findings.length ? formatCount(findings.length, 'change') : 'Changes'),
    findings.length ? element('ol', '', ...items, ...more) : element('p', 'quiet', noChangeIn(chosen)),
  );
}

// What the pointer and the keyboard do in a chart. Pointing only shows a run; a click or a tap chooses it, and dragging zooms.
'use strict';

const DRAG_PIXELS = 6;
const SNAP_PIXELS = 4;

/** @type {(frame: Frame, x: number) => number} */
function runAt({ span, left, right }, x) {
  const run = span.from + Math.floor(((x - left) / (right - left)) * (span.to + 1 - span.from));
  return Math.min(Math.max(run, span.from), span.to);
}

/**
 * Where runs are too close to point at, a change or an outlier that is near wins, since that is what people are after.
 * @type {(frame: Frame, x: number, series: Series) => number}
 */
function runNear(frame, x, series) {
  /** @type {(run: number) => number} */
  const distance = (run) => Math.abs(frame.x(run) - x);
  /** @type {(runs: number[]) => number | undefined} */
  const nearest = (runs) =>
    runs
      .filter((run) => distance(run) < SNAP_PIXELS && run >= frame.span.from && run <= frame.span.to)
      .sort((a, b) => distance(a) - distance(b))[0];
  if (frame.x(1) - frame.x(0) >= 2) return runAt(frame, x);
  return nearest(series.changes.map(({ at }) => at)) ?? nearest(series.outliers) ?? runAt(frame, x);
}

/** @type {(key: string, run: number, span: Span, series: Series) => number | undefined} Undefined for other keys. */
function runAfterKey(key, run, span, series) {
  const changes = changesIn(series, span)
    .map(({ at }) => Math.min(at, span.to))
    .sort((a, b) => a - b);
  const isChosen = run >= span.from && run <= span.to;
  /** @type {Record<string, number>} */
  const runs = {
    ArrowLeft: isChosen ? Math.max(run - 1, span.from) : span.to,
    ArrowRight: isChosen ? Math.min(run + 1, span.to) : span.to,
    Home: span.from,
    End: span.to,
    PageUp: changes.findLast((other) => !isChosen || other < run) ?? span.from,
    PageDown: changes.find((other) => !isChosen || other > run) ?? span.to,
  };
  return runs[key];
}

/** @type {(event: PointerEvent, lines: string[]) => void} */
function showTip({ clientX, clientY }, [value, ...rest]) {
  const tip = find('#tip');
  tip.replaceChildren(element('strong', '', value), ...rest.map((line) => element('p', '', line)));
  tip.hidden = false;
  tip.style.left = `${Math.max(Math.min(clientX + 14, document.documentElement.clientWidth - tip.offsetWidth - 4), 4)}px`;
  tip.style.top = `${clientY > tip.offsetHeight + 24 ? clientY - tip.offsetHeight - 14 : clientY + 20}px`;
}

function hideTip() {
  find('#tip').hidden = true;
}

/** @type {(parent: Element, frame: Frame, series: Series, run: number) => void} Empty for a run that is not in view. */
function drawCursor(parent, frame, series, run) {
  parent.replaceChildren();
  if (run < frame.span.from || run > frame.span.to) return;
  const [x, value] = [frame.x(run), valueAt(series, run)];
  addShape(parent, 'line', { x1: x, x2: x, y1: frame.top, y2: frame.bottom });
  if (value !== null) addShape(parent, 'circle', { cx: x, cy: frame.y(value), r: 3.5 });
}

/**
 * Makes a drawn chart respond, and returns the function that shows it which run is chosen.
 * @type {(holder: HTMLElement, frame: Frame, series: Series, points: Point[], describe: (run: number) => string) =>
 *   (run: number) => void}
 */
function listenTo(holder, frame, series, points, describe) {
  const svg = find('svg', holder);
  const [pointed, chosen] = ['pointed', 'chosen'].map((name) => addShape(svg, 'g', { class: name }));
  /** @type {(event: PointerEvent) => number} */
  const xOf = (event) => event.clientX - holder.getBoundingClientRect().left;
  let [pressedAt, isDragging, current] = [NaN, false, -1];
  /** @type {(event: PointerEvent) => number[]} */
  const dragged = (event) => [pressedAt, xOf(event)].map((x) => runAt(frame, x)).sort((a, b) => a - b);
  const rest = () => {
    [pressedAt, isDragging] = [NaN, false];
    pointed.replaceChildren();
    hideTip();
  };

  holder.onpointerdown = (event) => {
    if (event.button !== 0) return;
    pressedAt = xOf(event);
    holder.setPointerCapture(event.pointerId);
  };
  holder.onpointermove = (event) => {
    isDragging ||= Math.abs(xOf(event) - pressedAt) > (event.pointerType === 'mouse' ? 1 : 2) * DRAG_PIXELS;
    if (isDragging) {
      const [from, to] = dragged(event);
      pointed.replaceChildren();
      shade(pointed, frame, from - 0.5, to + 0.5, 'dragged');
      showTip(event, [`Zoom to ${formatCount(to + 1 - from, 'run')}`, `${points[from].day} to ${points[to].day}`]);
    } else if (event.pointerType !== 'touch') {
      const run = runNear(frame, xOf(event), series);
      drawCursor(pointed, frame, series, run);
      showTip(event, [describe(run), describePoint(points[run])]);
    }
  };
  holder.onpointerup = (event) => {
    if (Number.isNaN(pressedAt)) return;
    const [from, to] = dragged(event);
    const zooms = isDragging && from < to;
    rest();
    if (zooms) go({ ...NO_RANGE, from: points[from].id, to: points[to].id });
    else go({ run: points[runNear(frame, xOf(event), series)].id });
  };
  holder.onpointerleave = holder.onpointercancel = rest;
  holder.onkeydown = (event) => {
    const run = event.altKey || event.metaKey ? undefined : runAfterKey(event.key, current, frame.span, series);
    if (run === undefined) return;
    event.preventDefault();
    go({ run: points[run].id }, current >= 0);
  };

  holder.ariaValueMin = String(frame.span.from + 1);
  holder.ariaValueMax = String(frame.span.to + 1);
  return (run) => {
    current = run;
    drawCursor(chosen, frame, series, run);
    const spoken = run >= frame.span.from && run <= frame.span.to ? run : frame.span.to;
    holder.ariaValueNow = String(spoken + 1);
    holder.ariaValueText = `${describe(spoken)}, ${describePoint(points[spoken])}`;
  };
}

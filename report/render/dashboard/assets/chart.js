// Drawing one series as an SVG chart.
'use strict';

const TEXT_FONT = '11px system-ui, sans-serif';
const DOT_SPACING = 7;

/**
 * @typedef {object} Frame  Where runs and values lie, in pixels.
 * @property {Span} span
 * @property {number} left
 * @property {number} right
 * @property {number} top
 * @property {number} bottom
 * @property {(run: number) => number} x
 * @property {(value: number) => number} y  Held within the chart.
 *
 * @typedef {object} Column  The runs that share a pixel's width.
 * @property {number} x
 * @property {number[]} runs
 * @property {number[]} values  Ascending, without the outliers.
 * @property {boolean} isJoined  No run is missing between it and the column before.
 */

/** @type {(parent: Element, tag: string, attributes: Record<string, string | number>) => SVGElement} */
function addShape(parent, tag, attributes) {
  const shape = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  return parent.appendChild(shape);
}

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d'));
ruler.font = TEXT_FONT;

/** @type {(text: string) => number} */
const widthOf = (text) => ruler.measureText(text).width;

/** @type {(svg: Element, text: string, x: number, y: number, anchor: string, className?: string) => void} */
function addText(svg, text, x, y, anchor, className = '') {
  addShape(svg, 'text', { x, y, 'text-anchor': anchor, class: className }).textContent = text;
}

/**
 * The values to make room for. Outliers would flatten the rest, so all but the latest run may lie beyond.
 * @type {(series: Series, runs: number[], fitsAll: boolean) => [number, number]}
 */
function valueRange(series, runs, fitsAll) {
  const outliers = outliersOf(series);
  let [low, high, lowest, highest] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const run of runs) {
    const value = valueAt(series, run) ?? 0;
    [lowest, highest] = [Math.min(lowest, value), Math.max(highest, value)];
    if (fitsAll || !outliers.has(run) || run === runs.at(-1))
      [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  const reach = (high - low) / 2;
  [low, high] = [lowest >= low - reach ? lowest : low, highest <= high + reach ? highest : high];
  const padding = Math.max((high - low) * 0.1, Math.abs(high) * 0.005) || 1;
  return [lowest >= 0 ? Math.max(low - padding, 0) : low - padding, high + padding];
}

/** @type {(low: number, high: number, unit: string, most: number) => [number, string][]} */
function ticksFor(low, high, unit, most) {
  const least = (high - low) / most;
  const power = 10 ** Math.floor(Math.log10(least));
  const spacing = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const [size, suffix] = multipleFor(Math.max(Math.abs(low), Math.abs(high)), unit);
  const shortSuffix = suffix.length <= 6 ? suffix : suffix.split(' ')[0] + (/^ [kMGT]B/.exec(suffix)?.[0] ?? '');
  const ticks = Array.from({ length: most + 1 }, (_, i) => (Math.ceil(low / spacing) + i) * spacing);
  return ticks.filter((tick) => tick <= high).map((tick) => [tick, Number((tick / size).toPrecision(8)) + shortSuffix]);
}

/** @type {(svg: Element, frame: Frame, points: Point[]) => void} */
function drawDays(svg, { span, left, right, bottom, x }, points) {
  const slots = Math.min(Math.max(Math.floor((right - left) / 170), 1), span.to - span.from);
  addText(svg, points[span.from].day, left, bottom + 15, 'start');
  for (let slot = 1; slot < slots; slot++) {
    const run = Math.round(span.from + ((span.to - span.from) * slot) / slots);
    if (x(run) > left + 115 && x(run) < right - 115) addText(svg, points[run].day, x(run), bottom + 15, 'middle');
  }
  if (slots > 0) addText(svg, points[span.to].day, right, bottom + 15, 'end');
}

/** @type {(svg: Element, frame: Frame, points: Point[]) => void} The newest names win where they would overlap. */
function drawTags(svg, { span, left, right, top, bottom, x }, points) {
  let [freeUntil, lastLine] = [right + 6, Infinity];
  for (let run = span.to; run >= span.from; run--) {
    const tag = points[run].tags?.[0];
    if (!tag) continue;
    const at = x(tag.exact ? run : run - 0.5);
    const half = widthOf(tag.name) / 2;
    const middle = Math.min(Math.max(at, left + half), right - half);
    const isNamed = middle + half + 6 <= freeUntil && 2 * half <= right - left;
    if (isNamed) addText(svg, tag.name, middle, 10, 'middle', 'tag-name');
    if (isNamed) freeUntil = middle - half;
    if (lastLine - at > 2)
      addShape(svg, 'line', { class: 'tag', x1: at, x2: at, y1: top - 4, y2: isNamed ? bottom : top + 3 });
    if (lastLine - at > 2) lastLine = at;
  }
}

/** @type {(series: Series, runs: number[], frame: Frame) => Column[]} */
function columnsOf(series, runs, frame) {
  /** @type {Column[]} */
  const columns = [];
  runs.forEach((run, i) => {
    const x = frame.x(run);
    if (!(x < (columns.at(-1)?.x ?? NaN) + 1))
      columns.push({ x, runs: [], values: [], isJoined: runs[i - 1] === run - 1 });
    const column = columns[columns.length - 1];
    column.runs.push(run);
    if (!outliersOf(series).has(run)) column.values.push(valueAt(series, run) ?? 0);
  });
  for (const { values } of columns) values.sort((a, b) => a - b);
  return columns;
}

/** @type {(x: number, y: number) => string} */
const corner = (x, y) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** @type {(svg: Element, frame: Frame, series: Series, columns: Column[]) => void} Only where runs were measured. */
function drawLevels(svg, frame, series, columns) {
  const half = Math.max((frame.x(1) - frame.x(0)) / 2, 0.5);
  /** @type {{level: Level, corners: [number, number][]}[]} */
  const stretches = [];
  for (const { x, runs, isJoined } of columns) {
    const [level, usual] = [levelAt(series, runs[0]), usualAt(series, runs[0])];
    if (!level || usual === null) continue;
    if (!isJoined || stretches.at(-1)?.level !== level) stretches.push({ level, corners: [[x - half, usual]] });
    const { corners } = stretches[stretches.length - 1];
    corners[level.values ? corners.length : 1] = [x + half, usual];
  }
  /** @type {(corners: [number, number][], shift: number) => string[]} */
  const edge = (corners, shift) => corners.map(([x, value]) => corner(x, frame.y(value + shift)));
  const bands = stretches.map(({ level, corners }) => [
    ...edge(corners, level.above),
    ...edge(corners, -level.below).reverse(),
  ]);
  addShape(svg, 'path', { class: 'band', d: bands.map((band) => `M${band.join('L')}z`).join('') });
  addShape(svg, 'path', {
    class: 'level',
    d: stretches.map(({ corners }) => `M${edge(corners, 0).join('L')}`).join(''),
  });
}

/** @type {(svg: Element, frame: Frame, columns: Column[]) => void} No line crosses a run that has no value. */
function drawValues(svg, frame, columns) {
  const isRoomy = frame.x(1) - frame.x(0) >= DOT_SPACING;
  let [line, dots] = ['', ''];
  columns.forEach(({ x, values, isJoined }, i) => {
    if (values.length === 0) return;
    const [low, high] = [values[0], values[values.length - 1]].map((value) => corner(x, frame.y(value)));
    const follows = isJoined && columns[i - 1].values.length > 0;
    line += `${follows ? 'L' : 'M'}${low}${high === low ? '' : `L${high}`}`;
    if (isRoomy || (!follows && !(columns[i + 1]?.isJoined && columns[i + 1].values.length))) dots += `M${low}h0`;
  });
  addShape(svg, 'path', {
    class: columns.length > (frame.right - frame.left) / 3 ? 'values dense' : 'values',
    d: line,
  });
  addShape(svg, 'path', { class: isRoomy ? 'dots' : 'dots small', d: dots });
}

/** @type {(svg: Element, frame: Frame, series: Series, range: [number, number]) => void} An arrow is one beyond the chart. */
function drawOutliers(svg, frame, series, [low, high]) {
  const marks = { outliers: new Set(), clipped: new Set() };
  for (const run of series.outliers.filter((other) => other >= frame.span.from && other <= frame.span.to)) {
    const value = valueAt(series, run) ?? 0;
    const start = `M${corner(Math.round(frame.x(run)), Math.round(frame.y(value)))}`;
    if (value > high) marks.clipped.add(`${start}m-3 6l3-5l3 5`);
    else if (value < low) marks.clipped.add(`${start}m-3-6l3 5l3-5`);
    else marks.outliers.add(`${start}m-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0`);
  }
  for (const [name, paths] of Object.entries(marks))
    if (paths.size > 0) addShape(svg, 'path', { class: name, d: [...paths].join('') });
}

/** @type {(parent: Element, frame: Frame, from: number, to: number, className: string) => void} Runs may be halves. */
function shade(parent, { left, right, top, bottom, x }, from, to, className) {
  const [start, end] = [Math.max(x(from), left), Math.min(x(to), right)];
  addShape(parent, 'rect', {
    class: className,
    x: start,
    width: Math.max(end - start, 1),
    y: top,
    height: bottom - top,
  });
}

/** @type {(svg: Element, frame: Frame, change: Change) => void} Shaded where it may lie in more than one run. */
function drawChange(svg, frame, change) {
  const { span, top, bottom, x } = frame;
  const mark = addShape(svg, 'g', {
    class: `change ${change.kind} ${isConfirmed(change) ? directionOf(change) : 'unsure'}`,
  });
  const [from, to] = [Math.max(change.earliest, span.from - 0.5), Math.min(change.latest, span.to + 0.5)];
  const middle = x(change.kind === 'drift' || change.at - change.previous > 1 ? (from + to) / 2 : change.at - 0.5);
  if (change.kind === 'drift') addShape(mark, 'line', { x1: x(from), x2: x(to), y1: top + 3, y2: top + 3 });
  else if (change.latest - change.earliest > 1) shade(mark, frame, from, to, '');
  if (change.kind !== 'drift' && change.at - change.previous === 1)
    addShape(mark, 'line', { x1: middle, x2: middle, y1: top, y2: bottom });
  addShape(mark, 'path', {
    d: change.verdict === 'regressed' ? `M${middle} ${top + 7}l-4.5-7h9z` : `M${middle} ${top}l-4.5 7h9z`,
  });
}

/**
 * Fills `holder`, which has its size by now. With `fitsAll`, no outlier lies beyond the chart.
 * @type {(holder: HTMLElement, series: Series, view: View, fitsAll: boolean) => Frame}
 */
function drawChart(holder, series, { span, timeline: { points } }, fitsAll) {
  const { clientWidth: width, clientHeight: height } = holder;
  const all = Array.from({ length: span.to + 1 - span.from }, (_, i) => span.from + i);
  const runs = all.filter((run) => valueAt(series, run) !== null);
  const [low, high] = runs.length ? valueRange(series, runs, fitsAll) : [0, 1];
  const ticks = runs.length ? ticksFor(low, high, series.unit, height > 250 ? 8 : 4) : [];
  const left = Math.ceil(Math.max(...ticks.map(([, label]) => widthOf(label)), 24)) + 8;
  const [right, top, bottom] = [width - 6, all.some((run) => points[run].tags) ? 17 : 7, height - 19];
  /** @type {Frame} */
  const frame = {
    ...{ span, left, right, top, bottom },
    x: (run) => left + ((run - span.from + 0.5) / all.length) * (right - left),
    y: (value) => top + Math.min(Math.max((high - value) / (high - low), 0), 1) * (bottom - top),
  };

  holder.replaceChildren();
  const svg = addShape(holder, 'svg', { width, height, 'aria-hidden': 'true', style: `font: ${TEXT_FONT}` });
  for (const [tick, label] of ticks) {
    const y = Math.round(frame.y(tick)) + 0.5;
    addShape(svg, 'line', { class: 'grid', x1: left, x2: right, y1: y, y2: y });
    addText(svg, label, left - 5, y + 3.5, 'end');
  }
  for (const { kind, first, last } of series.gaps)
    if (first <= span.to && last >= span.from) shade(svg, frame, first - 0.5, last + 0.5, `gap ${kind}`);
  drawDays(svg, frame, points);
  drawTags(svg, frame, points);
  const columns = columnsOf(series, runs, frame);
  drawLevels(svg, frame, series, columns);
  drawValues(svg, frame, columns);
  drawOutliers(svg, frame, series, [low, high]);
  for (const change of changesIn(series, span).filter(isWorthListing)) drawChange(svg, frame, change);
  return frame;
}

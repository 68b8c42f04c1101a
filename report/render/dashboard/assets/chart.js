// One series as an SVG chart, with a cursor that the pointer and the keyboard move.
'use strict';

const MARGIN = { top: 10, right: 6, bottom: 18, left: 44 };

/**
 * @typedef {object} Frame
 * @property {number} width
 * @property {number} height
 * @property {number} low
 * @property {number} high
 * @property {(index: number) => number} x
 * @property {(value: number) => number} y
 */

/** @type {(parent: Element, tag: string, attributes: Record<string, string | number>) => SVGElement} */
function addShape(parent, tag, attributes) {
  const shape = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  return parent.appendChild(shape);
}

/**
 * The values to make room for. A few wild runs must not flatten the rest, so they may touch the edge.
 * @type {(values: number[], levels: Level[]) => [number, number]}
 */
function valueRange(values, levels) {
  const sorted = Float64Array.from(values).sort();
  const cut = Math.floor(sorted.length / 50);
  const kept = [sorted[cut], sorted[sorted.length - 1 - cut], values[values.length - 1]];
  kept.push(...levels.flatMap((level) => [level.low ?? level.value, level.high ?? level.value]));
  const reach = Math.max(...kept) - Math.min(...kept);
  const low = Math.max(Math.min(sorted[0], ...kept), Math.min(...kept) - reach / 2);
  const high = Math.min(Math.max(sorted[sorted.length - 1], ...kept), Math.max(...kept) + reach / 2);
  const padding = Math.max((high - low) * 0.08, Math.abs(high) * 0.01) || 1;
  return [sorted[0] >= 0 ? Math.max(low - padding, 0) : low - padding, high + padding];
}

/** @type {(holder: HTMLElement, view: View, range: [number, number]) => Frame} */
function frameFor(holder, view, [low, high]) {
  const { clientWidth: width, clientHeight: height } = holder;
  const span = view.points.length - view.from;
  return {
    width,
    height,
    low,
    high,
    x: (index) => MARGIN.left + ((index - view.from + 0.5) / span) * (width - MARGIN.left - MARGIN.right),
    y(value) {
      const share = Math.min(Math.max((high - value) / (high - low), 0), 1);
      return MARGIN.top + share * (height - MARGIN.top - MARGIN.bottom);
    },
  };
}

/** @type {(svg: Element, frame: Frame, view: View, unit: string) => void} */
function drawAxes(svg, frame, view, unit) {
  const least = (frame.high - frame.low) / 5;
  const power = 10 ** Math.floor(Math.log10(least));
  const spacing = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const [size, suffix] = multipleFor(frame.high, unit);
  const shortSuffix = suffix.length <= 3 ? suffix : suffix.split(' ')[0] + (/^ [kMGT]B/.exec(suffix)?.[0][1] ?? '');
  const right = frame.width - MARGIN.right;
  for (let tick = Math.ceil(frame.low / spacing); tick * spacing <= frame.high; tick++) {
    const y = Math.round(frame.y(tick * spacing)) + 0.5;
    addShape(svg, 'line', { class: 'grid', x1: MARGIN.left, x2: right, y1: y, y2: y });
    const label = addShape(svg, 'text', { x: MARGIN.left - 4, y: y + 3.5, 'text-anchor': 'end' });
    label.textContent = Number(((tick * spacing) / size).toPrecision(6)) + shortSuffix.trim();
  }
  const y = frame.height - 3;
  addShape(svg, 'text', { x: MARGIN.left, y }).textContent = formatDay(view.points[view.from]);
  addShape(svg, 'text', { x: right, y, 'text-anchor': 'end' }).textContent = formatDay(
    view.points[view.points.length - 1],
  );
}

/** @type {(svg: Element, frame: Frame, view: View, level: Level) => void} */
function drawLevel(svg, frame, view, level) {
  const x1 = frame.x(Math.max(level.first, view.from) - 0.5);
  const x2 = frame.x(level.last + 0.5);
  const top = frame.y(level.high ?? level.value);
  addShape(svg, 'rect', {
    class: 'band',
    x: x1,
    width: x2 - x1,
    y: top,
    height: frame.y(level.low ?? level.value) - top,
  });
  addShape(svg, 'line', { class: 'level', x1, x2, y1: frame.y(level.value), y2: frame.y(level.value) });
}

/**
 * Where several runs share a column of pixels, their median stands for them.
 * @type {(svg: Element, frame: Frame, indexes: number[], values: number[]) => void}
 */
function drawValues(svg, frame, indexes, values) {
  const corners = [];
  for (let start = 0, end = 0; start < indexes.length; start = end) {
    const x = frame.x(indexes[start]);
    do end++;
    while (end < indexes.length && frame.x(indexes[end]) < x + 1);
    const column = values.slice(start, end).sort((a, b) => a - b);
    corners.push(`${x.toFixed(1)} ${frame.y(column[column.length >> 1]).toFixed(1)}`);
  }
  const dense = corners.length > frame.width / 3;
  addShape(svg, 'path', { class: dense ? 'values dense' : 'values', d: `M${corners.join('L')}` });
  if (corners.length < frame.width / 8) addShape(svg, 'path', { class: 'dots', d: `M${corners.join('h0M')}h0` });
}

/** @type {(svg: Element, frame: Frame, step: Step) => void} */
function drawStep(svg, frame, step) {
  const x = frame.x(step.at - 0.5);
  const mark = addShape(svg, 'g', { class: step.worse ? 'change worse' : 'change better' });
  addShape(mark, 'line', { x1: x, x2: x, y1: MARGIN.top, y2: frame.height - MARGIN.bottom });
  addShape(mark, 'path', { d: step.worse ? `M${x} 8l-4.5-7h9z` : `M${x} 1l-4.5 7h9z` });
}

/**
 * The place among the chart's runs to which a key leads from `place`; undefined for other keys.
 * @type {(key: string, place: number, count: number, stepPlaces: number[]) => number | undefined}
 */
function placeAfterKey(key, place, count, stepPlaces) {
  /** @type {Record<string, number>} */
  const places = {
    ArrowLeft: Math.max(place - 1, 0),
    ArrowRight: Math.min(place + 1, count - 1),
    Home: 0,
    End: count - 1,
    PageUp: stepPlaces.findLast((other) => other < place) ?? 0,
    PageDown: stepPlaces.find((other) => other > place) ?? count - 1,
  };
  return places[key];
}

/**
 * The pointer snaps to a change that is near, since that is the commit that people are after.
 * @type {(x: number, positions: number[], stepPlaces: number[]) => number}
 */
function placeNear(x, positions, stepPlaces) {
  /** @type {(best: number, place: number) => number} */
  const nearer = (best, place) => (Math.abs(positions[place] - x) < Math.abs(positions[best] - x) ? place : best);
  const snapping = stepPlaces.filter((place) => Math.abs(positions[place] - x) < 5);
  return (snapping.length ? snapping : [...positions.keys()]).reduce(nearer);
}

/**
 * Fills `holder` with the chart of a series that has a value in view. `onMove` is told the point under the cursor.
 * @type {(holder: HTMLElement, series: Series, view: View, onMove: (index: number) => void) => void}
 */
function drawChart(holder, series, view, onMove) {
  const indexes = [...view.points.keys()].filter((index) => index >= view.from && valueAt(series, index) !== null);
  const values = indexes.map((index) => valueAt(series, index) ?? 0);
  const levels = series.levels.filter((level) => level.last >= view.from);
  const steps = stepsOf(series, view);
  const frame = frameFor(holder, view, valueRange(values, levels));

  holder.replaceChildren();
  const svg = addShape(holder, 'svg', { viewBox: `0 0 ${frame.width} ${frame.height}`, 'aria-hidden': 'true' });
  drawAxes(svg, frame, view, series.unit);
  for (const level of levels) drawLevel(svg, frame, view, level);
  drawValues(svg, frame, indexes, values);
  for (const step of steps) drawStep(svg, frame, step);
  const cursor = addShape(svg, 'circle', { class: 'cursor', r: 3.5 });

  const positions = indexes.map(frame.x);
  const stepPlaces = steps.map((step) => indexes.indexOf(step.at));
  let place = 0;
  /** @type {(to: number) => void} */
  const moveTo = (to) => {
    place = to;
    cursor.setAttribute('transform', `translate(${positions[place]} ${frame.y(values[place])})`);
    holder.ariaValueNow = String(place + 1);
    onMove(indexes[place]);
  };
  holder.ariaValueMin = '1';
  holder.ariaValueMax = String(indexes.length);
  holder.onpointermove = (event) => {
    moveTo(placeNear(event.clientX - holder.getBoundingClientRect().left, positions, stepPlaces));
    holder.classList.add('moved');
  };
  holder.onkeydown = (event) => {
    const to = event.altKey ? undefined : placeAfterKey(event.key, place, indexes.length, stepPlaces);
    if (to === undefined) return;
    event.preventDefault();
    moveTo(to);
  };
  moveTo(indexes.length - 1);
}

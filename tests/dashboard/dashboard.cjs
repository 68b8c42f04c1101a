// The dashboard in a real browser, opened from a file and from a server. scripts/test-dashboard runs this.
'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { once } = require('node:events');
const { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } = require('node:fs');
const { createServer } = require('node:http');
const { tmpdir } = require('node:os');
const { extname, join } = require('node:path');
const { after, afterEach, before, test } = require('node:test');
const { pathToFileURL } = require('node:url');
const { launchBrowser } = require('../../scripts/browser.cjs');
const { HOSTILE, LONG_NAME, LONG_SUBJECT, createSample } = require('./sample.cjs');

const REPOSITORY = 'https://git.invalid/octo/demo';
const DESKTOP = { width: 1280, height: 900 };
const PHONE = { width: 375, height: 800 };

const [benchbot, pictures] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'benchbot-test-'));
const faults = [];
let browser, page, commits;

const texts = (selector) => page.$$eval(selector, (found) => found.map((element) => element.textContent));
const text = async (selector) => (await texts(selector))[0];
const count = async (selector) => (await texts(selector)).length;
const links = (selector) => page.$$eval(selector, (found) => found.map((link) => link.href));
const titles = () => texts('.benchmark h3');
const address = () => page.evaluate(() => Object.fromEntries(new URLSearchParams(location.hash.slice(1))));
const settings = async () => Object.fromEntries(Object.entries(await address()).filter(([, value]) => value !== 'main · Box'));
const id = (n) => commits[n].slice(0, 12);
const clickText = (words) => page.click(`::-p-text(${words})`);

async function open(wanted = {}, site = pathToFileURL(join(folder, 'site/index.html'))) {
  await page.goto('about:blank');
  await page.goto(`${site}#${new URLSearchParams(wanted)}`);
}

// What the card of that benchmark says, part by part.
async function card(name, more = {}) {
  await open({ search: name, ...more });
  assert.deepEqual(await titles(), [name]);
  const [figure, caption, detail] = await texts('.benchmark :is(strong, .figure .quiet, .detail)');
  return { figure, caption, detail, badges: await texts('.benchmark .badge') };
}

async function travel(steps) {
  await page.evaluate(
    (delta) =>
      new Promise((resolve) => (addEventListener('popstate', () => resolve(), { once: true }), history.go(delta))),
    steps,
  );
}

// The point that lies that share of the way across a chart's runs.
const across = (share, selector = '.benchmark .chart') =>
  page.$eval(
    selector,
    (chart, part) => {
      chart.scrollIntoView({ block: 'center' });
      const { left, right, top } = chart.querySelector('.grid').getBoundingClientRect();
      return [Math.round(left + part * (right - left)), Math.round(top)];
    },
    share,
  );

async function drag(from, to) {
  const [start, end] = [await across(from), await across(to)];
  await page.mouse.move(...start);
  await page.mouse.down();
  await page.mouse.move(...end, { steps: 3 });
  await page.mouse.up();
}

const setDay = (name, day) =>
  page.$eval(
    `[name=${name}]`,
    (input, value) => Object.assign(input, { value }).dispatchEvent(new Event('change')),
    day,
  );

const rows = (selector) =>
  page.$$eval(`${selector} tbody tr`, (found) => found.map((row) => [...row.cells].map((cell) => cell.textContent)));

before(async () => {
  commits = createSample(folder);
  const env = { ...process.env, GITHUB_REPOSITORY: '' };
  for (const [site, store] of Object.entries({ site: 'data', empty: 'nothing' }))
    execFileSync(benchbot, ['history', '--html', site, '--store', store], { cwd: folder, env, stdio: 'pipe' });
  browser = await launchBrowser();
  page = await browser.newPage();
  await page.setViewport(DESKTOP);
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on(
    'request',
    (request) => /^(file:|data:|about:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()),
  );
});

afterEach(async () => {
  assert.deepEqual(faults.splice(0), []);
  assert.doesNotMatch(await page.content(), /NaN|undefined|Infinity/);
  await page.setViewport(DESKTOP);
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

test('the page counts the benchmarks by how they stand', async () => {
  await open();
  assert.equal(await text('#summary'), 'main · Box · 157 runs, from 2026-01-01 to 2026-06-09');
  assert.equal(
    await text('.status'),
    '14 benchmarks: 1 failing, 5 worse, 2 better, 1 with an unconfirmed change, 3 unchanged, 1 with too few runs, 1 removed.',
  );
  assert.deepEqual(
    await texts('.geomean h3'),
    ['all', 'parse', 'scan', 'write'].map((name) => `Geomean of ${name}`),
  );
});

test('the big number is the latest run, and says so', async () => {
  assert.deepEqual(await card('parse/empty'), {
    figure: '2 µs',
    caption: 'in the latest run',
    detail: 'usually 1 µs · lower is better',
    badges: ['last 2 runs +100% worse, unconfirmed'],
  });
});

test('the badge takes all changes in the range together', async () => {
  assert.match((await card('parse/nested')).badges.join(), /^\+1[34]\.\d% worse since 2026-01-01$/);
  assert.match((await card('parse/nested', { last: 50 })).badges.join(), /^−[89]\.\d% better since 2026-04-21$/);
  assert.match((await card('write/drifting')).badges.join(), /^drifted \+2[34]\.\d% worse since 2026-01-01$/);
  assert.deepEqual((await card('write/drifting', { last: 3 })).badges, ['part of a slow drift']);
  assert.deepEqual((await card('write/new')).badges, ['too few runs']);
  assert.equal(await text('.changes p'), 'Too few runs to look for changes; it takes 6.');
});

test('a benchmark that fails or was removed does not look current', async () => {
  const broken = await card('write/broken');
  assert.deepEqual([broken.caption, broken.detail], ['when last measured, on 2026-03-11', 'assertion failed']);
  assert.deepEqual(broken.badges, ['failing since 2026-03-12']);
  assert.deepEqual((await card('write/old')).badges, ['removed on 2026-02-20']);
  assert.deepEqual((await card('write/old', { to: '2026-02-01' })).badges, []);
});

test('no line crosses a gap, and a change across it is laid to the whole range', async () => {
  await card('scan/1M');
  assert.equal(await page.$eval('.benchmark path.values', (line) => line.getAttribute('d').match(/M/g).length), 2);
  assert.match(await text('.origin'), /in one of 20 commits; not measured in 19 runs between$/);
  assert.deepEqual(await links('.origin a'), [`${REPOSITORY}/compare/${commits[125]}...${commits[145]}`]);
  assert.match(await text('.finding .values'), /^7\.\d+ GB\/s → 6\.\d+ GB\/s$/);
  assert.equal(
    await text('.bisect code'),
    `benchbot bisect --base ${id(125)} --head ${id(145)} --filter '^(scan/1M)$' --suite all`,
  );
});

test('an outlier beyond the chart has a mark, and the large view can make room for it', async () => {
  await card('parse/unicode');
  assert.deepEqual([await count('.clipped'), await count('.outliers')], [1, 0]);
  await page.click('.benchmark h3 a');
  await clickText('Fit the axis to outliers');
  assert.deepEqual([await count('.clipped'), await count('.outliers')], [0, 1]);
});

test('first runs that stand apart are a doubt, and not a verdict', async () => {
  const { badges } = await card('case/0', { timeline: 'bursts' });
  assert.deepEqual(badges, ['+100% worse after 3 runs, unconfirmed']);
  assert.deepEqual(await texts('.finding .values'), ['50 ns → 100 ns, unconfirmed with only 3 runs before it']);
  assert.equal(await count('.finding .badge.unsure'), 1);
});

test('a partial run does not bend the geomean, which starts from the range', async () => {
  await open({ timeline: 'partial' });
  assert.deepEqual(await texts('.geomean strong'), ['93.3%']);
  await open({ timeline: 'partial', to: id(6) });
  assert.deepEqual(await texts('.geomean strong'), ['93.3%']);
  assert.match(await text('.geomean .detail'), /^10 benchmarks; 1 measured in this run/);
  await open({ timeline: 'partial', from: id(7) });
  assert.deepEqual(await texts('.geomean strong'), ['100.0%']);
});

test('a baseline opens on the machine in use, and one that is not there opens nothing', async () => {
  await open({ timeline: 'moved' });
  assert.match(await text('#summary'), /^moved · New box · 2 runs/);
  await page.click('main a');
  assert.equal(await text('.notice'), 'The latest run is not among these, but in moved · New box.');
  await open({ timeline: 'nightly' });
  assert.deepEqual([await text('.notice'), await count('.card')], ['No baseline “nightly” is stored. These are:', 0]);
  await open({ benchmark: 'parse/other' });
  assert.match(await text('.notice'), /^No runs of “parse\/other” are stored/);
  await open({ run: 'abcdef0123' });
  assert.match(await text('.notice'), /the run “abcdef0123”, which is not stored/);
});

test('the list has every change, newest first, and leads to the charts', async () => {
  await open();
  assert.deepEqual(await texts('.finding a'), [
    ...['write/drifting', 'parse/empty', 'scan/1M', 'parse/numbers', 'parse/nested'],
    ...['scan/1k', 'binary size', 'parse/nested', 'parse/strings'],
  ]);
  assert.equal((await links('.origin a'))[3], `${REPOSITORY}/commit/${commits[118]}`);
  await page.click('.changes li:nth-child(3) .finding a');
  assert.deepEqual(await settings(), { benchmark: 'scan/1M', run: id(145) });
  assert.deepEqual(await texts('.large h3'), ['scan/1M']);
  await open({ changes: 2 });
  await clickText('Show more (7 further changes)');
  assert.equal(await count('.finding'), 8);
});

test('the large view has exact values, and opens from a link in a comment', async () => {
  await open({ benchmark: 'binary size', suite: 'all', to: '2026-01-02' });
  assert.deepEqual((await rows('.exact'))[0], [
    '2026-01-02',
    '1,480,123 bytes',
    '',
    `${commits[1].slice(0, 7)} Tidy up`,
  ]);
});

test('dragging zooms until each of 2,000 runs can be chosen, and Back and Forward retrace it', async () => {
  await open({ timeline: 'long' });
  await drag(0.5, 0.6);
  assert.match(await text('#summary'), / (19|20|21)\d of 2,000 runs/);
  await drag(0.2, 0.1);
  const zoomed = await text('#summary');
  const runs = Number(/ (\d+) of/.exec(zoomed)[1]);
  const chosen = new Set();
  for (let run = 0; run < runs; run++) {
    await page.mouse.click(...(await across((run + 0.5) / runs)));
    chosen.add((await settings()).run);
  }
  assert.equal(chosen.size, runs);
  await travel(-runs - 2);
  assert.match(await text('#summary'), /· 2,000 runs/);
  assert.equal(await page.$eval('#chosen', (bar) => bar.hidden), true);
  await travel(2);
  assert.equal(await text('#summary'), zoomed);
  await clickText('Zoom out');
  assert.deepEqual(await settings(), { timeline: 'long · Box' });
});

test('the header and the figures follow a range of days', async () => {
  await open({ search: 'numbers' });
  await setDay('from', '2026-02-01');
  await setDay('to', '2026-02-28');
  assert.equal(await text('#summary'), 'main · Box · 28 of 157 runs, from 2026-02-01 to 2026-02-28');
  assert.deepEqual(await texts('.benchmark .figure .quiet, .benchmark .badge'), ['in the last run shown']);
  await setDay('from', '2027-01-01');
  assert.match(await text('.notice'), /^No run lies in this range/);
});

test('the chosen run stays while the pointer travels to its link, and through a reload', async () => {
  await open({ search: 'parse/numbers' });
  await page.mouse.click(...(await across(115.5 / 157)));
  await page.mouse.move(...(await across(0.1)), { steps: 5 });
  assert.match(await text('#tip'), /2026-01-1\d Tidy up$/);
  await page.hover('.readout a');
  assert.deepEqual(await links('.readout a, #chosen a'), Array(2).fill(`${REPOSITORY}/commit/${commits[118]}`));
  assert.match((await links('.benchmark h3 a'))[0], new RegExp(`run=${id(118)}`));
  await page.reload();
  assert.ok((await text('#chosen p')).endsWith(LONG_SUBJECT));
});

test('the keyboard reaches runs and changes', async () => {
  await open({ search: 'parse/nested' });
  await page.focus('.benchmark .chart');
  for (const [key, run] of [
    ['PageUp', 118],
    ['ArrowLeft', 117],
    ['PageUp', 40],
    ['End', 159],
    ['Escape', -1],
  ]) {
    await page.keyboard.press(key);
    assert.equal((await settings()).run, commits[run] && id(run));
  }
});

test('a tap chooses a run', async () => {
  await page.setViewport({ ...PHONE, hasTouch: true });
  await open({ timeline: 'partial', search: 'case/0' });
  await page.touchscreen.tap(...(await across(3.5 / 12)));
  await page.waitForSelector('#chosen:not([hidden])');
  assert.equal((await settings()).run, id(3));
});

test('any two runs, tags or baselines can be compared', async () => {
  const outcomes = async () => Object.fromEntries((await rows('.comparison')).map((cells) => [cells[0], cells[4]]));
  await open();
  await clickText('Compare…');
  assert.deepEqual(await settings(), { a: id(0), b: id(159) });
  await page.select('[name=a]', 'tag:v1.0');
  await page.select('[name=b]', 'tag:v1.1');
  assert.equal(await text('.notice'), 'v1.1 itself was not measured, so the first run after it stands for it.');
  const between = await outcomes();
  assert.deepEqual(
    ['write/broken', 'parse/nested', 'parse/strings', 'parse/numbers', 'parse/empty', 'write/old'].map(
      (name) => between[name],
    ),
    ['newly failing', 'worse', 'better', 'within noise', 'same', 'removed'],
  );
  assert.deepEqual((await rows('.comparison')).find(([name]) => name === 'binary size').slice(1, 4), [
    '1.48 MB',
    '1.565 MB',
    '+5.7%',
  ]);
  await clickText('Swap the two');
  assert.equal((await outcomes())['parse/nested'], 'better');

  await open({ a: id(59), b: id(60) });
  assert.equal((await outcomes())['parse/unicode'], 'within noise');
  assert.doesNotMatch(await text('.status'), /looks/);
  await open({ a: id(150), b: id(159) });
  const latest = await outcomes();
  assert.deepEqual([latest['parse/empty'], latest['write/new']], ['looks worse', 'added']);
  await open({ timeline: 'moved', a: 'tag:v1.0', b: 'tag:v1.1' });
  assert.equal((await outcomes())['parse/strings'], 'better');
  await open({ a: 'baseline:release-1', b: 'baseline:release-2' });
  assert.equal((await outcomes())['scan/1k'], 'looks better');
  await open({ a: 'baseline:moved · Old box', b: 'baseline:moved' });
  assert.match(await text('.notice'), /not run on the same kind of machine/);
  await open({ a: 'tag:v9', b: id(60) });
  assert.deepEqual([await text('.notice'), await count('table')], ['“tag:v9” is not stored here; choose another.', 0]);
});

test('a change shows when the range starts at it, or in a gap before it', async () => {
  for (const [name, from] of [['parse/numbers', 118], ['scan/1M', 130]]) {
    const { badges } = await card(name, { from: id(from) });
    assert.match(badges[0], /worse since/);
    assert.equal(await text('.status'), '1 benchmark: 1 worse.');
    assert.equal(await count('.finding'), 1);
  }
});

test('only the changed keeps a doubled last run and a flaky benchmark, each failure with its own reason', async () => {
  await open({ timeline: 'odd', changed: 'on' });
  assert.deepEqual(await titles(), ['doubled', 'flaky']);
  await open({ timeline: 'odd', benchmark: 'flaky' });
  assert.deepEqual((await texts('.exact .number')).filter((cell) => /failed/.test(cell)), ['failed: in 11', 'failed: in 10']);
});

test('a date can be typed, and one commit with a wrong date does not move the range', async () => {
  await open({ timeline: 'odd', to: '2026-01-08' });
  assert.match(await text('#summary'), /8 of 20 runs/);
  await open();
  await page.focus('[name=from]');
  await page.keyboard.type('02012026');
  assert.deepEqual(await address(), { timeline: 'main · Box', from: '2026-02-01' });
});

test('the focus stays when a key rebuilds the page', async () => {
  await open({ a: id(0), b: id(159) });
  await page.focus('::-p-text(Swap the two)');
  await page.keyboard.press('Enter');
  assert.equal(await page.evaluate(() => document.activeElement.textContent), 'Swap the two');
});

test('releases are marked on the charts', async () => {
  await card('parse/numbers');
  assert.deepEqual(await texts('.tag-name'), ['v2.0', 'v1.1', 'v1.0']);
});

test('a search matches what is shown, and commits', async () => {
  await open();
  await page.keyboard.type('/PARSE/ u');
  assert.deepEqual(await titles(), ['parse/numbers', 'parse/unicode']);
  await travel(-1);
  assert.equal((await titles()).length, 14);
  await open({ search: 'all' });
  assert.deepEqual(await titles(), ['allocations'], 'the only suite is not shown, so its name matches nothing');
  for (const search of ['simd', commits[75].slice(0, 7), commits[75]]) {
    await open({ search });
    assert.deepEqual(await titles(), ['scan/1k', 'binary size']);
    await page.click('.runs-found a');
    assert.equal((await settings()).run, id(75));
  }
  await open({ search: '(.*' });
  assert.equal(await text('.status'), 'No benchmark matches.');
});

test('names stay text, and only web addresses become links', async () => {
  for (const view of [{}, { benchmark: HOSTILE }, { a: id(0), b: id(7) }, { search: HOSTILE }]) {
    await open({ timeline: 'hostile', run: id(4), ...view });
    assert.ok((await text('main')).includes(HOSTILE));
    assert.deepEqual(await texts('main a:not(.view), #chosen a, img'), []);
    assert.equal(await page.evaluate(() => window.injected), undefined);
  }
});

test('the theme can be chosen', async () => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await open({ theme: 'light' });
  const light = await background();
  await page.select('[name=theme]', 'dark');
  assert.notEqual(await background(), light);
});

test('charts far down are drawn when they are reached', async () => {
  await open({ timeline: 'wide' });
  await page.click('main > .more');
  assert.equal((await titles()).length, 350);
  await page.$eval('footer', (footer) => footer.scrollIntoView());
  await page.waitForSelector('.benchmark:last-child svg');
});

test('an empty store has a page that says so', async () => {
  await open({}, pathToFileURL(join(folder, 'empty/index.html')));
  assert.equal(await text('.status'), 'No runs are stored yet.');
});

test('it works when it is served from a subfolder', async () => {
  const types = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript' };
  const server = createServer(({ url }, response) => {
    const path = join(folder, url.endsWith('/') ? `${url}index.html` : url);
    if (existsSync(path)) response.writeHead(200, { 'content-type': types[extname(path)] }).end(readFileSync(path));
    else response.writeHead(404).end(faults.push(`asked for ${url}`) && '');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  try {
    await open({}, `http://127.0.0.1:${server.address().port}/site/`);
    await page.click('.benchmark h3 a');
    assert.equal(await page.evaluate(() => location.pathname + location.hash), '/site/#timeline=main+%C2%B7+Box&benchmark=parse%2Fnumbers');
    assert.equal(await count('.large svg'), 1);
  } finally {
    server.closeAllConnections();
    server.close();
  }
});

test('nothing is cut off, on a desktop or on a phone', async () => {
  const views = {
    overview: { run: id(118) },
    long: { search: LONG_NAME },
    benchmark: { benchmark: 'parse/numbers', run: id(118) },
    comparison: { a: 'tag:v1.0', b: 'baseline:main' },
  };
  for (const [device, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    await page.setViewport(viewport);
    for (const [name, view] of Object.entries(views)) {
      await open(view);
      const cutOff = await page.evaluate(() => {
        for (const details of document.querySelectorAll('details')) details.open = true;
        const boxes = [document.documentElement, ...document.querySelectorAll('.card, .card :is(h3, p, li)')];
        const labels = [...document.querySelectorAll('.chart text')].filter((label) => {
          const [own, chart] = [label, label.closest('svg')].map((shape) => shape.getBoundingClientRect());
          return own.left < chart.left - 1 || own.right > chart.right + 1;
        });
        return [...boxes.filter((box) => box.scrollWidth > box.clientWidth), ...labels].map((box) => box.textContent);
      });
      assert.deepEqual(cutOff, [], `${name} on a ${device}`);
      if (!pictures) continue;
      mkdirSync(pictures, { recursive: true });
      await page.screenshot({ path: join(pictures, `${process.env.BROWSER_KIND}-${device}-${name}.png`) });
    }
  }
});

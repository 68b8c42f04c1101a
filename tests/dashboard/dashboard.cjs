// The dashboard, opened from a file in a real browser. scripts/test-dashboard runs this.
'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { mkdirSync, mkdtempSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { after, afterEach, before, test } = require('node:test');
const { pathToFileURL } = require('node:url');
const { launchBrowser } = require('../../scripts/browser.cjs');
const { HOSTILE, commitId, histories } = require('./sample.cjs');

const [benchbot, pictures] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'benchbot-test-'));
const faults = [];
let browser, page;

const run = (...words) => execFileSync(benchbot, [...words, '--store', 'data'], { cwd: folder, stdio: 'pipe' });
const texts = (selector) => page.$$eval(selector, (found) => found.map((element) => element.textContent));
const titles = () => texts('.benchmark h3');
const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
const prefer = (value) => page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);

async function open(settings = {}, site = 'site') {
  await page.goto('about:blank');
  await page.goto(`${pathToFileURL(join(folder, site, 'index.html'))}#${new URLSearchParams(settings)}`);
}

before(async () => {
  run('history', '--html', 'empty');
  for (const [name, history] of Object.entries(histories)) {
    writeFileSync(join(folder, 'history.json'), JSON.stringify(history));
    run('baseline', 'import', name, 'history.json');
  }
  run('history', '--html', 'site');
  browser = await launchBrowser();
  page = await browser.newPage();
  await page.setViewport({ width: 1280, height: 900 });
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => /^(file|data):/.test(request.url()) || faults.push(`asked for ${request.url()}`));
});

afterEach(() => assert.deepEqual(faults.splice(0), []));

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

test('every benchmark has a chart with its bands and changes', async () => {
  await open();
  const counts = await page.$$eval('.benchmark', (cards) =>
    cards.map((card) =>
      ['.values', '.band', '.change.worse', '.change.better'].map((part) => card.querySelectorAll(part).length),
    ),
  );
  assert.equal(counts.length, 9);
  assert.deepEqual(counts.slice(0, 4), [
    [1, 2, 1, 0],
    [1, 2, 0, 1],
    [1, 3, 1, 1],
    [1, 1, 0, 0],
  ]);
  assert.deepEqual(counts[5], [1, 2, 0, 1], 'a higher rate is better');
  assert.match((await texts('.benchmark .figure'))[0], /^45\.\d+ µs ±2\.\d% · lower is better$/);
  assert.doesNotMatch(await page.content(), /NaN|undefined|Infinity/);
});

test('changes link to their commits, newest first', async () => {
  await open();
  const links = await page.$$eval('#changes a', (found) => found.map((link) => link.href));
  assert.deepEqual(
    links,
    [139, 118, 75, 40].map((run) => `https://example.com/octo/demo/commit/${commitId(run)}`),
  );
});

test('a geomean follows its group, and not benchmarks that come and go', async () => {
  await open();
  assert.deepEqual(await texts('.geomean h3'), ['Geomean of 8 benchmarks', 'Geomean of parse', 'Geomean of scan']);
  const [first, last] = [0, -1].map((at) => histories.main.entries.Benchmark.at(at).benches.slice(5, 7));
  const expected = 100 * Math.sqrt((last[0].value / first[0].value) * (last[1].value / first[1].value));
  assert.ok(Math.abs(parseFloat((await texts('.geomean strong'))[2]) - expected) < 0.1);
  await open({ timeline: 'turnover · imported' });
  assert.deepEqual(await texts('.geomean strong'), ['100%', '100%']);
});

test('search and filters narrow the charts, and survive a reload', async () => {
  await open();
  await page.keyboard.type('/PARSE u');
  assert.deepEqual(await titles(), ['parse/numbers', 'parse/unicode']);
  await page.click('[name=changed]');
  await page.select('[name=last]', '50');
  await page.reload();
  assert.deepEqual(await titles(), ['parse/numbers']);
  await page.type('[name=search]', '(.*');
  assert.deepEqual(await texts('#status'), ['No benchmark matches.']);
});

test('the keyboard and the pointer reach runs and changes', async () => {
  await open({ search: 'numbers' });
  const readout = async () => (await texts('.readout'))[0];
  await page.focus('#changes a');
  await page.keyboard.press('Tab');
  await page.keyboard.press('PageUp');
  assert.match(await readout(), /worse · \w{7} 2026-04-29 Check numbers for overflow$/);
  await page.keyboard.press('ArrowLeft');
  assert.match(await readout(), /2026-04-28 Tidy up$/);
  await page.hover('.change');
  assert.match(await readout(), /overflow$/);
  await page.evaluate(() =>
    document.addEventListener('click', (event) => {
      window.opened = event.target.href;
      event.preventDefault();
    }),
  );
  await page.keyboard.press('Enter');
  assert.ok((await page.evaluate(() => window.opened)).endsWith(commitId(118)));
});

test('names stay text, and only web addresses become links', async () => {
  await open({ timeline: 'hostile · imported' });
  assert.deepEqual(await titles(), [HOSTILE]);
  assert.deepEqual(await texts('main a, main img'), []);
  assert.equal(await page.evaluate(() => window.injected), undefined);
});

test('the theme follows the system unless one is chosen', async () => {
  await prefer('light');
  await open();
  const light = await background();
  await prefer('dark');
  assert.notEqual(await background(), light);
  await page.select('[name=theme]', 'light');
  assert.equal(await background(), light);
});

test('charts far down are drawn when they are reached', async () => {
  await open({ timeline: 'wide · imported' });
  await page.click('#more');
  assert.equal((await titles()).length, 350);
  await page.$eval('footer', (footer) => footer.scrollIntoView());
  await page.waitForSelector('.benchmark:last-child svg');
});

test('an empty store has a page that says so', async () => {
  await open({}, 'empty');
  assert.deepEqual(await texts('#status'), ['No runs are stored yet.']);
});

test('it fits a desktop and a phone', async () => {
  for (const [name, width, theme] of [
    ['light', 1280, 'light'],
    ['dark', 1280, 'dark'],
    ['phone', 375, 'light'],
  ]) {
    await page.setViewport({ width, height: 1150 });
    await prefer(theme);
    await open();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    if (!pictures) continue;
    mkdirSync(pictures, { recursive: true });
    await page.screenshot({ path: join(pictures, `${name}.png`) });
  }
});

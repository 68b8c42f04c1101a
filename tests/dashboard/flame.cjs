// The flame graph in a real browser. scripts/test-dashboard runs this.
'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { mkdtempSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { after, before, test } = require('node:test');
const { pathToFileURL } = require('node:url');
const { launchBrowser } = require('../../scripts/browser.cjs');

const [benchbot, pictures] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'benchbot-test-'));
let browser, page;

const texts = (selector) => page.$$eval(selector, (found) => found.map((element) => element.textContent));

before(async () => {
  writeFileSync(
    join(folder, 'benchbot.yml'),
    `rounds: 8
suites:
  - name: s
    run: for n in read write; do echo Benchmark$n 1 $((1000 + $(cat cost))) ns/op; done
    format: regex
    patterns: [{match: '^Benchmark(?<name>\\w+) 1 (\\d+)', unit: ns}]
    profile: echo "main;load;lib::detail::Parser::scan $(cat cost)0"; echo 'main;print 10000'
`,
  );
  const script = `echo 500 >cost; git init -q; git add .; git -c user.name=t -c user.email=t@example.org commit -qm start
    echo 900 >cost; "$0" run --dry-run --base HEAD --html page.html`;
  execFileSync('sh', ['-ec', script, benchbot], { cwd: folder, stdio: 'ignore' });
  browser = await launchBrowser();
  page = await browser.newPage();
  await page.goto(pathToFileURL(join(folder, 'page.html')).href);
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

test('the benchmarks are listed, and a bar starts with its own name', async () => {
  assert.equal((await texts('nav a')).length, 2);
  assert.deepEqual(await texts('section:first-of-type button'), ['all', 'main', 'load', 'Parser::scan', 'print']);
});

test('the address holds a search and an enlarged bar, and Escape undoes each', async () => {
  await page.type('#search', 'SCAN');
  await page.click('.found > button');
  await page.reload();
  assert.deepEqual(await texts('output'), ['2 bars match']);
  assert.deepEqual(await texts('.open > button'), ['all', 'main', 'load', 'Parser::scan']);
  await page.hover('.found > button');
  assert.match((await texts('#detail'))[0], /^lib::detail::Parser::scan: .* more$/);
  assert.ok(await page.$eval('#detail', (line) => line.getBoundingClientRect().bottom <= innerHeight));
  if (pictures) await page.screenshot({ path: join(pictures, 'flame.png') });
  await page.keyboard.press('Escape');
  assert.deepEqual(await texts('.open'), []);
  await page.keyboard.press('Escape');
  assert.deepEqual(await texts('.found'), []);
});

test('the whole profile is offered as folded stacks', async () => {
  const address = await page.$eval('a[download="head.folded"]', (link) => link.href);
  assert.match(Buffer.from(address.split(',')[1], 'base64').toString(), /^main;load;lib::detail::Parser::scan \d+$/m);
});

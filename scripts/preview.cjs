// The browser's side of scripts/preview.
'use strict';

const { execFileSync } = require('node:child_process');
const { readFileSync } = require('node:fs');
const { parseArgs } = require('node:util');
const { launchBrowser } = require('./browser.cjs');

/** @typedef {import('puppeteer-core').Page} Page */
/** @typedef {{source: string, error?: string, texts: string[], barWidths: number[]}} Chart */

const COMMENT_WIDTH = 846;

/**
 * @param {string} file
 * @param {boolean} dark
 * @returns {string}
 */
function pageHtml(file, dark) {
  const extensions = ['table', 'strikethrough', 'autolink', 'tagfilter'].flatMap((name) => ['-e', name]);
  const body = execFileSync('cmark-gfm', ['--unsafe', '--hardbreaks', ...extensions, file], { maxBuffer: 1 << 26 });
  const css = readFileSync(require.resolve(`github-markdown-css/github-markdown-${dark ? 'dark' : 'light'}.css`));
  return `<!doctype html><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
    <style>${css}
      body { margin: 0 }
      .markdown-body { font-size: 14px; padding: 16px; border: 1px solid #8b949e66; border-radius: 6px }
    </style>
    <article class="markdown-body">${body}</article>`;
}

/**
 * Runs in the page: puts each chart in the place of its source, and tells what was drawn.
 * @param {boolean} dark
 * @returns {Promise<Chart[]>}
 */
async function drawCharts(dark) {
  mermaid.initialize({ startOnLoad: false, securityLevel: 'strict', theme: dark ? 'dark' : 'default' });
  const charts = [];
  for (const code of document.querySelectorAll('code.language-mermaid')) {
    const chart = { source: code.textContent, texts: [], barWidths: [] };
    charts.push(chart);
    try {
      const figure = document.createElement('p');
      figure.innerHTML = (await mermaid.render(`chart${charts.length}`, chart.source)).svg;
      code.parentElement.replaceWith(figure);
      chart.texts = [...figure.querySelectorAll('text')].map((text) => text.textContent);
      chart.barWidths = [...figure.querySelectorAll('rect.task')].map((bar) => Number(bar.getAttribute('width')));
    } catch (error) {
      chart.error = String(error);
    }
  }
  return charts;
}

/**
 * @param {Page} page
 * @param {string} file
 * @param {boolean} dark
 * @returns {Promise<Chart[]>}
 */
async function load(page, file, dark) {
  await page.setContent(pageHtml(file, dark));
  await page.evaluate(`${readFileSync(require.resolve('mermaid/dist/mermaid.min.js'))};0`);
  return page.evaluate(drawCharts, dark);
}

/**
 * @param {string} text as it is in a chart's source
 * @returns {string} what it should look like, without spaces
 */
function shown(text) {
  return text.replaceAll('<br>', '').replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code)).replace(/\s/g, '');
}

/**
 * @param {Chart} chart
 * @returns {string[]}
 */
function faultsOf({ source, error, texts, barWidths }) {
  if (error) return [error];
  const bars = [...source.matchAll(/^ {2}(.*) :(?:\w+, )?0, (.*)$/gm)];
  if (bars.length === 0 || barWidths.length !== bars.length) return [`${barWidths.length} of ${bars.length} bars drawn`];

  const labels = [...source.matchAll(/^ {2}(?:title|section) (.*)$/gm), ...bars].map((match) => match[1]);
  const drawn = new Set(texts.map((text) => text.replace(/\s/g, '')));
  const faults = labels.filter((label) => !drawn.has(shown(label))).map((label) => `'${label}' is not shown`);
  const scale = barWidths[0] / Number(bars[0][2]);
  bars.forEach(([, label, length], i) => {
    if (!(barWidths[i] > 0 && Math.abs(barWidths[i] - scale * Number(length)) < 2))
      faults.push(`the bar of '${label}' has the wrong length`);
  });
  return faults;
}

/**
 * @param {Page} page
 * @param {string[]} files
 * @returns {Promise<boolean>}
 */
async function check(page, files) {
  let count = 0;
  let faulty = 0;
  for (const file of files) {
    for (const [index, chart] of (await load(page, file, false)).entries()) {
      const faults = faultsOf(chart);
      faults.forEach((fault) => console.error(`${file}: chart ${index + 1}: ${fault}`));
      count++;
      faulty += faults.length > 0;
    }
  }
  console.log(`${count - faulty} of ${count} charts render with all their bars`);
  return count > 0 && faulty === 0;
}

/**
 * @param {Page} page
 * @param {string[]} paths the comment's and the picture's
 * @param {{dark?: boolean, open?: string}} options
 * @returns {Promise<boolean>}
 */
async function photograph(page, [file, picture], { dark = false, open }) {
  await load(page, file, dark);
  if (open !== undefined) {
    await page.$$eval('summary', (titles, wanted) => {
      for (const title of titles) title.parentElement.open = title.textContent.includes(wanted);
    }, open);
  }
  await (await page.$('article')).screenshot({ path: picture, omitBackground: true });
  return true;
}

/** @returns {Promise<number>} the exit code */
async function main() {
  const { values, positionals } = parseArgs({
    options: { check: { type: 'boolean' }, dark: { type: 'boolean' }, open: { type: 'string' } },
    allowPositionals: true,
  });
  if (!values.check && positionals.length !== 2) {
    console.error('usage: preview [--dark] [--open TITLE] FILE.md OUT.png\n       preview --check [FILE.md...]');
    return 2;
  }
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: COMMENT_WIDTH, height: 600, deviceScaleFactor: 1.5 });
    return (await (values.check ? check(page, positionals) : photograph(page, positionals, values))) ? 0 : 1;
  } finally {
    await browser.close();
  }
}

main().then(process.exit, (error) => {
  console.error(error.message);
  process.exit(2);
});

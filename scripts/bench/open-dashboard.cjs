// Prints the seconds from asking for the dashboard in a folder until its first charts are painted.
'use strict';

const { pathToFileURL } = require('node:url');
const { launchBrowser } = require('../browser.cjs');

async function main() {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 1440, height: 900 });
    await page.goto(pathToFileURL(`${process.argv[2]}/index.html`).href);
    await page.waitForSelector('.benchmark svg');
    const painted = await page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))),
    );
    console.log(painted / 1000);
  } finally {
    await browser.close();
  }
}

main();

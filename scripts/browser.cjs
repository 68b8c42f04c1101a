// For scripts that scripts/in-browser runs.
'use strict';

const puppeteer = require('puppeteer-core');

/** @type {() => Promise<import('puppeteer-core').Browser>} Headless, and unable to reach any host. */
exports.launchBrowser = () =>
  puppeteer.launch({
    executablePath: process.env.BROWSER_PATH,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-component-update',
      '--host-resolver-rules=MAP * ~NOTFOUND',
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ],
  });

// For scripts that scripts/in-browser runs.
'use strict';

const puppeteer = require('puppeteer-core');

/** @type {import('puppeteer-core').LaunchOptions} */
const CHROMIUM = {
  args: [
    '--disable-gpu',
    '--disable-quic',
    '--disable-component-update',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ],
};

/** @type {import('puppeteer-core').LaunchOptions} */
const FIREFOX = { browser: 'firefox', extraPrefsFirefox: { 'network.dns.disabled': true } };

/** @type {() => Promise<import('puppeteer-core').Browser>} Headless, and unable to look up any host. */
exports.launchBrowser = () =>
  puppeteer.launch({
    executablePath: process.env.BROWSER_PATH,
    ...(process.env.BROWSER_KIND === 'firefox' ? FIREFOX : CHROMIUM),
  });

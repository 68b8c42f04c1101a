// @ts-check
// Samples this thread with V8's profiler, and writes folded stacks when it ends, or when a server's load does.
const fs = require('node:fs');
const inspector = require('node:inspector');
const { threadId } = require('node:worker_threads');

const session = new inspector.Session();
session.connect();
session.post('Profiler.enable');
session.post('Profiler.setSamplingInterval', { interval: 200 });

/**
 * @param {inspector.Runtime.CallFrame} frame
 * @returns {string}
 */
function describe({ functionName, url, lineNumber }) {
  const file = url.startsWith('file:') ? decodeURIComponent(new URL(url).pathname) : url;
  const name = functionName || '(anonymous)';
  return (file ? `${name} (${file}:${lineNumber + 1})` : name).replace(/[;\n]/g, ' ');
}

/**
 * @param {inspector.Profiler.Profile} profile
 * @returns {string}
 */
function fold({ nodes }) {
  /** @type {Map<number, string>} */
  const callers = new Map();
  let text = '';
  for (const { id, callFrame, hitCount, children } of nodes) {
    const stack = callers.has(id) ? callers.get(id) + describe(callFrame) : '';
    for (const child of children ?? []) callers.set(child, stack && `${stack};`);
    if (hitCount && !/^\((idle|program)\)$/.test(stack)) text += `${stack} ${hitCount}\n`;
  }
  return text;
}

/** @returns {void} */
function writeSamples() {
  // On the thread's own session, the answer comes before the call returns.
  session.post('Profiler.stop', (error, result) => {
    if (!error) fs.writeFileSync(`${process.env.BENCHBOT_SAMPLES}/${process.pid}-${threadId}.folded`, fold(result.profile));
  });
}

/**
 * @param {string} loading
 * @returns {void}
 */
function sampleWhile(loading) {
  const mark = `${process.env.BENCHBOT_SAMPLES}/${process.pid}-${threadId}.sampling`;
  let isSampling = false;
  setInterval(() => {
    if (isSampling === fs.existsSync(loading)) return;
    isSampling = !isSampling;
    if (isSampling) {
      fs.writeFileSync(mark, '');
      session.post('Profiler.start');
    } else {
      writeSamples();
      fs.unlinkSync(mark);
    }
  }, 10).unref();
}

if (process.env.BENCHBOT_SAMPLES_WHILE) {
  sampleWhile(process.env.BENCHBOT_SAMPLES_WHILE);
} else {
  session.post('Profiler.start');
  process.on('exit', writeSamples);
  // Test runners end their workers with this.
  process.once('SIGTERM', () => {
    writeSamples();
    if (process.listenerCount('SIGTERM') === 0) process.kill(process.pid, 'SIGTERM');
  });
}

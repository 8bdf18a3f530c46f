// Lets a test steer the client through standard input. Arguments: a mode, the retry seconds, and the servers.
import { createRequire } from 'node:module';
import { createInterface } from 'node:readline';
import { connect, solve } from '../../clients/gridflux.js';

const [mode, seconds, ...urls] = process.argv.slice(2);
const options = { WebSocket: createRequire(import.meta.url)('/usr/share/nodejs/ws'), retryForMs: 1000 * seconds };

async function* lines() {
  for await (const line of createInterface(process.stdin)) {
    yield line.replaceAll('<LF>', '\n');
  }
}

const modes = {
  // Each line is a job of its own, and `abort` gives up all so far.
  async shared() {
    const solver = connect(urls, options);
    let controller = new AbortController();
    for await (const line of lines()) {
      if (line === 'abort') {
        controller.abort({ code: 'aborted' });
        controller = new AbortController();
      } else {
        solver.solve(line, controller).then(JSON.stringify, error => `${error.code} ${error.field ?? ''}`).then(console.log);
      }
    }
    await solver.close();
  },

  // The result with the id `last` leaves the loop, and the program then lives until its input ends.
  async stream() {
    const controller = new AbortController();
    for await (const result of solve(urls, lines(), { ...options, signal: controller.signal })) {
      console.log(`${result.line} ${result.error?.code ?? 'ok'} ${result.id ?? ''}`);
      if (result.id === 'last') {
        break;
      } else if (result.id === 'abort') {
        setImmediate(() => controller.abort());
      }
    }
  },
};

await modes[mode]().catch(error => console.log(error.message));
process.stdin.resume();

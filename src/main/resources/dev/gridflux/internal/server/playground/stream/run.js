// Runs a batch through the project's own client, and keeps the figures that the view shows.

import { controlOf, solve } from '../../gridflux.js';
import { socketUrl } from '../common/server.js';
import { linesOf } from './lines.js';
import { Results } from './results.js';

const UNREADABLE =
  'the rest of the file cannot be read: it is cut short, damaged or changed, or is a gzip of several parts, which only gridflux send unpacks';

/** A line at which the batch must stop. */
class Stop extends Error {}

export class StreamRun {
  /** `streaming` or `waiting` for the server, and at last `done`, `stopped` or `failed`. */
  state = 'waiting';
  /** Why the batch was not run to its end. */
  fault = '';
  /** How much of the batch is answered, from 0 to 1. */
  progress = 0;
  results = new Results();

  #server;
  #controller = new AbortController();
  /** `{number, share}` of each job that is taken and not answered. */
  #unanswered = [];

  constructor(batch, server) {
    this.batch = batch;
    this.#server = server;
  }

  get isOver() {
    return this.state !== 'streaming' && this.state !== 'waiting';
  }

  get sent() {
    return this.results.count + this.#unanswered.length;
  }

  /** Resolves when the run is over. */
  async run() {
    const { signal } = this.#controller;
    await Promise.race([this.#server.whenConnected(), new Promise(resolve => signal.addEventListener('abort', resolve))]);
    const onWaiting = isWaiting => !this.isOver && (this.state = isWaiting ? 'waiting' : 'streaming');
    const options = { ...this.#server.options, signal, onWaiting };
    try {
      for await (const reply of solve(socketUrl(), this.#jobs(), options)) {
        const { number, share } = this.#unanswered.shift();
        this.results.add(reply, number);
        this.progress = share;
      }
      Object.assign(this, { state: 'done', progress: 1 });
    } catch (failure) {
      Object.assign(this, signal.aborted ? { state: 'stopped' } : { state: 'failed', fault: failure.message });
    }
  }

  stop() {
    this.#controller.abort();
  }

  /** As for `send`, a `hello` may come first and an `end` last. */
  async *#jobs() {
    let [isFirst, endLine] = [true, 0];
    try {
      for await (const { bytes, number, share } of linesOf(this.batch, this.#server.limits.maxLineBytes)) {
        const control = controlOf(bytes);
        if (endLine > 0) {
          throw new Stop(`line ${endLine} ends the stream, so the jobs after it were not run`);
        } else if (control === 'end') {
          endLine = number;
        } else if (control && !(control === 'hello' && isFirst)) {
          throw new Stop(`line ${number} is a ${control}, which has no place there; remove it`);
        } else if (!control) {
          this.#unanswered.push({ number, share });
          yield bytes;
        }
        isFirst = false;
      }
    } catch (failure) {
      throw failure instanceof Stop ? failure : new Error(UNREADABLE);
    }
  }
}

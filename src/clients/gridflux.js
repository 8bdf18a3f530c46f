// @ts-check
// A client of Gridflux's WebSocket protocol, for browsers and Node. It has no dependency.

const MOST_BYTES_IN_FLIGHT = 16 << 20;
const MOST_JOBS_IN_FLIGHT = 4096;
const LONGEST_CONTROL_LINE = 8192;
const HEARTBEAT_MS = 500;
const MISSED_BEATS_TO_WAIT = 6;
const MISSED_BEATS_TO_RECONNECT = 20;
const RETRY_MS = 500;

/** @typedef {object | string | Uint8Array} Job An object, or its JSON as text or UTF-8. */

/**
 * @typedef {object} Result
 * @property {number} line The job's place among the jobs, from 1.
 * @property {'ok' | 'error'} status
 * @property {string | number} [id]
 * @property {unknown} [meta]
 * @property {string} [problem]
 * @property {Record<string, any>} [result]
 * @property {{code: string, message: string, retryable: boolean, field?: string}} [error]
 * @property {string} text The line as it came, in which long integers are exact. It is not enumerable.
 */

/**
 * @typedef {object} Options
 * @property {string} [token]
 * @property {number} [retryForMs] How long to try while no job is answered. Default: 30,000.
 * @property {AbortSignal} [signal] Ends the results with its reason.
 * @property {(isWaiting: boolean) => void} [onWaiting] Hears when the server goes away, and when it is back.
 * @property {typeof WebSocket} [WebSocket] For a Node that has none, such as that of the package `ws`.
 */

/**
 * Gives one result for each job, in order. Jobs are taken only as fast as their results are, and are sent again after a
 * restart. If the jobs fail, those before are answered first. Leaving the loop stops the server's work.
 *
 * @param {string | URL} url Like `ws://127.0.0.1:7080/v1/ws`.
 * @param {Iterable<Job> | AsyncIterable<Job>} jobs
 * @param {Options} [options]
 * @returns {AsyncGenerator<Result, void>}
 */
export async function* solve(url, jobs, options = {}) {
  const stream = new Stream(url, options);
  const abort = () => stream.fail(options.signal?.reason);
  options.signal?.throwIfAborted();
  options.signal?.addEventListener('abort', abort);
  try {
    stream.connect();
    void stream.take(jobs);
    for (let result; (result = await stream.next()); ) {
      yield result;
    }
  } finally {
    options.signal?.removeEventListener('abort', abort);
    stream.fail(new Error('the results are no longer read'));
  }
}

/**
 * Which control line of the protocol this is, if any.
 *
 * @param {string | Uint8Array} line
 * @returns {string | undefined}
 */
export function controlOf(line) {
  const text = line.length > LONGEST_CONTROL_LINE ? '' : typeof line === 'string' ? line : new TextDecoder().decode(line);
  try {
    const members = /hello|cancel|end|\\u/.test(text) ? Object.entries(JSON.parse(text.trim())).filter(([, value]) => value !== null) : [];
    return members.length === 1 ? ['hello', 'cancel', 'end'].find(name => name === members[0][0]) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * A line that gets exactly one result.
 *
 * @param {Job} job
 * @returns {string | Uint8Array}
 */
function lineOf(job) {
  const line = job instanceof Uint8Array ? job : (typeof job === 'string' ? job : JSON.stringify(job)).replaceAll('\n', ' ');
  const isOneLine = typeof line === 'string' ? line.trim() !== '' : !line.includes(10) && line.some(byte => byte > 32);
  if (!isOneLine || controlOf(line)) {
    throw new TypeError('a job must be one line that is neither blank nor hello, cancel or end');
  }
  return line;
}

class Stream {
  /** @type {(string | Uint8Array)[]} */
  #unanswered = [];
  /** @type {Result[]} */
  #results = [];
  /** Of both. */
  #bytes = 0;
  #answered = 0;
  /** @type {{error?: unknown} | undefined} */
  #endOfJobs;
  /** @type {{error: unknown} | undefined} */
  #failure;
  /** @type {(() => void)[]} */
  #sleepers = [];
  /** @type {WebSocket | undefined} */
  #socket;
  #isGreeted = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #missedBeats = 0;
  /** Doubles whenever it is reached, in case the silence was one long result on a slow network. */
  #patience = MISSED_BEATS_TO_RECONNECT;
  /** @type {number | undefined} */
  #failingSince;
  #url;
  #options;

  /**
   * @param {string | URL} url
   * @param {Options} options
   */
  constructor(url, options) {
    this.#url = url;
    this.#options = options;
  }

  /** @param {Iterable<Job> | AsyncIterable<Job>} jobs */
  async take(jobs) {
    try {
      for await (const job of jobs) {
        const line = lineOf(job);
        this.#unanswered.push(line);
        this.#bytes += line.length;
        this.#send(line);
        while (!this.#failure && (this.#bytes > MOST_BYTES_IN_FLIGHT || this.#unanswered.length + this.#results.length >= MOST_JOBS_IN_FLIGHT)) {
          await this.#sleep();
        }
        if (this.#failure) {
          break;
        }
      }
      this.#endOfJobs = {};
    } catch (error) {
      this.#endOfJobs = { error };
    }
    this.#wake();
  }

  /** Resolves to undefined after the last result. */
  async next() {
    while (this.#results.length === 0 && !this.#failure && !(this.#endOfJobs && this.#unanswered.length === 0)) {
      await this.#sleep();
    }
    const result = this.#results.shift();
    const end = this.#failure ?? this.#endOfJobs;
    if (!result && end && 'error' in end) {
      throw end.error;
    }
    this.#bytes -= result?.text.length ?? 0;
    this.#wake();
    return result;
  }

  /** @param {unknown} error */
  fail(error) {
    this.#failure ??= { error };
    this.#disconnect();
    this.#wake();
  }

  connect() {
    const Socket = this.#options.WebSocket ?? globalThis.WebSocket;
    if (!Socket) {
      throw new TypeError('this runtime has no WebSocket; give one as the option WebSocket');
    }
    const socket = (this.#socket = new Socket(this.#url));
    socket.onopen = () => socket.send(JSON.stringify({ hello: { token: this.#options.token || undefined, heartbeatMs: HEARTBEAT_MS } }));
    // A socket that is given up may report an error later, and in Node nobody listening would end the process.
    socket.onerror = socket.onclose = () => socket === this.#socket && this.#retry('the connection is lost or refused');
    socket.onmessage = ({ data }) => {
      try {
        this.#receive(String(data).trimEnd());
      } catch (error) {
        this.fail(error);
      }
    };
    this.#missedBeats = 0;
    // Ticks are counted, not time, so that a program that was busy or asleep does not blame the server.
    this.#timer = setInterval(() => this.#missBeat(), HEARTBEAT_MS);
  }

  /** @param {string | Uint8Array} line */
  #send(line) {
    if (this.#isGreeted && this.#socket && this.#socket.readyState === this.#socket.OPEN) {
      this.#socket.send(line);
    }
  }

  /** @param {string} text */
  #receive(text) {
    const reply = JSON.parse(text);
    if (reply.status === 'hello' || this.#missedBeats >= MISSED_BEATS_TO_WAIT) {
      this.#options.onWaiting?.(false);
    }
    this.#missedBeats = 0;
    if (reply.status === 'hello') {
      this.#isGreeted = true;
      this.#unanswered.forEach(line => this.#send(line));
    } else if (reply.status === 'heartbeat') {
      this.#failingSince = this.#unanswered.length === 0 ? undefined : this.#failingSince;
    } else if (reply.status === 'end' && ['unauthorized', 'invalid_hello'].includes(reply.end.reason)) {
      this.fail(new Error(`the server refused the stream: ${reply.end.message}`));
    } else if (reply.status === 'end' || reply.error?.retryable) {
      this.#retry((reply.end ?? reply.error).message);
    } else if (reply.status === 'ok' || reply.status === 'error') {
      this.#bytes += text.length - (this.#unanswered.shift()?.length ?? 0);
      this.#results.push(Object.defineProperty({ ...reply, line: ++this.#answered }, 'text', { value: text }));
      this.#failingSince = undefined;
      this.#wake();
    }
  }

  #missBeat() {
    if (++this.#missedBeats === MISSED_BEATS_TO_WAIT) {
      this.#options.onWaiting?.(true);
    } else if (this.#missedBeats >= this.#patience) {
      this.#patience *= this.#isGreeted ? 2 : 1;
      this.#retry('the server is silent');
    }
  }

  /** @param {string} cause */
  #retry(cause) {
    this.#disconnect();
    this.#failingSince ??= performance.now();
    if (performance.now() - this.#failingSince >= (this.#options.retryForMs ?? 30_000)) {
      this.fail(new Error(`no result from ${this.#url} for job ${this.#answered + 1}: ${cause}`));
    } else {
      this.#options.onWaiting?.(true);
      this.#timer = setTimeout(() => this.connect(), RETRY_MS);
    }
  }

  #disconnect() {
    const socket = this.#socket;
    this.#socket = undefined;
    this.#isGreeted = false;
    clearInterval(this.#timer);
    if (socket) {
      socket.onopen = socket.onmessage = null;
      socket.close();
    }
  }

  /** @returns {Promise<void>} */
  #sleep() {
    return new Promise(resolve => this.#sleepers.push(resolve));
  }

  #wake() {
    this.#sleepers.splice(0).forEach(resolve => resolve());
  }
}

// @ts-check
// A client of Gridflux's WebSocket protocol, for browsers and Node. It is one file with no dependency, so that a page
// can import it from its server. gridflux.d.ts describes what it exports.

/** @import { AnyJob, Options, Result, ServerInfo, Solver } from './gridflux.js' */

// The smallest server reads this much of short lines, and of long ones, before it stops. It then sees no `cancel` and no close.
const SURELY_READ_BYTES = { short: 512 << 10, long: 4 << 20 };
const BYTES_BESIDE_A_LINE = 512;
const MOST_JOBS_IN_A_STREAM = 4096;
/** For one stream, and for the long lines of a socket that can be cut. */
const MOST_BYTES = 16 << 20;
const MOST_REMEMBERED_BYTES = 128 << 20;
const MOST_CHANGES_IN_A_JOB = 100_000;
/** A control line is always short. */
const LONGEST_SHORT_LINE = 8192;
const HEARTBEAT_MS = 500;
const MISSED_BEATS_TO_WAIT = 6;
const MISSED_BEATS_TO_RECONNECT = 20;
const RETRY_DELAYS_MS = [0, 250, 500, 1000, 2000];
/** A job that has lost so many connections may be what breaks them, and its retry time starts afresh no more. */
const MOST_LOSSES = 8;
const LONGEST_CLOSE_MS = 1000;

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const MEMBER_OR_BRACKET = new RegExp(String.raw`(${STRING})(\s*:\s*(${STRING}|\d+|null)?)?|[[\]{}]`, 'g');

export class JobError extends Error {
  name = 'JobError';

  /** @param {{code: string, message: string, field?: string}} error */
  constructor({ code, message, field }) {
    super(message);
    this.code = code;
    this.field = field;
  }
}

/**
 * @param {string | URL | (string | URL)[]} urls
 * @param {Options} [options]
 * @returns {Solver}
 */
export function connect(urls, options = {}) {
  const pool = new Pool([urls].flat(), options, 'completion');
  /** @type {Map<AbortSignal, Set<Call>>} One listener serves a signal, since Node warns of more than ten. */
  const bySignal = new Map();
  /** @this {AbortSignal} */
  function abort() {
    bySignal.get(this)?.forEach(call => pool.fail(call, this.reason));
  }
  /** @type {Solver['request']} */
  const request = async (job, { signal } = {}) => {
    signal?.throwIfAborted();
    const call = pool.submit(job);
    if (!signal) {
      return call.result;
    }
    const calls = bySignal.get(signal) ?? new Set();
    bySignal.set(signal, calls.add(call));
    signal.addEventListener('abort', abort);
    return call.result.finally(() => {
      if (calls.delete(call) && calls.size === 0) {
        bySignal.delete(signal);
        signal.removeEventListener('abort', abort);
      }
    });
  };
  return {
    request,
    async solve(job, options) {
      const result = await request(job, options);
      if (result.status === 'error') {
        throw new JobError(result.error);
      }
      return result.result;
    },
    get info() {
      return pool.info;
    },
    close: () => pool.close(),
  };
}

/**
 * @param {string | URL | (string | URL)[]} urls
 * @param {Iterable<AnyJob> | AsyncIterable<AnyJob>} jobs
 * @param {Options & {signal?: AbortSignal}} [options]
 * @returns {AsyncGenerator<Result, void>}
 */
export async function* solve(urls, jobs, { signal, ...options } = {}) {
  signal?.throwIfAborted();
  const pool = new Pool([urls].flat(), options, 'input');
  const backlog = new Backlog(pool);
  const stop = () => backlog.stop(signal?.reason);
  signal?.addEventListener('abort', stop);
  try {
    void backlog.take(jobs);
    for (let result; (result = await backlog.next()); ) {
      yield result;
    }
    await pool.close();
  } finally {
    signal?.removeEventListener('abort', stop);
    stop();
  }
}

/**
 * Which control line of the protocol this is, if any.
 *
 * @param {string | Uint8Array} line
 * @returns {string | undefined}
 */
export function controlOf(line) {
  const text = line.length > LONGEST_SHORT_LINE ? '' : typeof line === 'string' ? line : new TextDecoder().decode(line);
  try {
    const members = /hello|cancel|end|\\u/.test(text) && JSON.parse(text.trim()) ? [...membersOf(text)] : [];
    return members.length === 1 ? ['hello', 'cancel', 'end'].find(name => name === members[0].name) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Gives another value to an object's own member that is a string or a whole number.
 *
 * @param {string} json
 * @param {string} name
 * @param {string} value As JSON.
 */
export function withMember(json, name, value) {
  for (const member of membersOf(json)) {
    if (member.name === name && member.value) {
      return json.slice(0, member.end - member.value.length) + value + json.slice(member.end);
    }
  }
  return json;
}

/**
 * An object's own members that are not null. Parsing would round long numbers, and let a null hide an earlier member of its name.
 *
 * @param {string} json
 * @returns {Generator<{name: string, value?: string, end: number}>} Only a string or a whole number has its `value`, as JSON.
 */
function* membersOf(json) {
  let depth = 0;
  for (const { 0: token, 1: string, 2: colon, 3: value, index } of json.matchAll(MEMBER_OR_BRACKET)) {
    if (depth === 1 && colon && value !== 'null') {
      yield { name: JSON.parse(string), value, end: index + token.length };
    }
    depth += string ? 0 : '[{'.includes(token) ? 1 : -1;
  }
}

/**
 * A line that gets exactly one result. A line end becomes a tab, which is white space between tokens and an error in a
 * string. Bytes that may not be UTF-8 stay bytes, for the server to refuse.
 *
 * @param {AnyJob} job
 * @returns {string | Uint8Array}
 */
function lineOf(job) {
  const text = job instanceof Uint8Array ? new TextDecoder().decode(job) : typeof job === 'string' ? job : jsonOf(job);
  if (!text.trim() || controlOf(text)) {
    throw new TypeError('a job must be neither blank nor hello, cancel or end');
  }
  return job instanceof Uint8Array && text.includes('\ufffd') ? job.map(byte => (byte === 10 ? 9 : byte)) : text.replaceAll('\n', '\t');
}

/** @param {{id?: unknown}} job */
function jsonOf(job) {
  return typeof job.id === 'bigint' ? withMember(JSON.stringify({ ...job, id: 0 }), 'id', String(job.id)) : JSON.stringify(job);
}

/**
 * @param {any} reply
 * @param {string} text
 * @param {number} line
 * @returns {Result}
 */
function resultOf(reply, text, line) {
  const longId = typeof reply.id === 'number' && !Number.isSafeInteger(reply.id) && /^\{"id":(-?\d+),/.exec(text)?.[1];
  if (longId) {
    // JSON.stringify refuses a BigInt.
    Object.defineProperty(reply, 'toJSON', { value: () => ({ ...reply, id: longId }) }).id = BigInt(longId);
  }
  reply.line = line;
  return Object.defineProperty(reply, 'text', { value: text });
}

/**
 * A field that was sent whole, and the changes to it. The fields that are made from one share its job.
 *
 * @typedef {{whole: {keepJob: string, users: number}, changes: string, count: number}} Field
 */

/** @param {Field} field */
const keepJobOf = ({ whole: { keepJob }, changes }) => (changes ? `{"problem":"escape","op":"keep","kept":${keepJob},"set":[${changes}]}` : keepJob);

/** The `keep` jobs by their fields' names. The least recently sent are forgotten first. */
class Fields {
  /** @type {Map<unknown, Field>} */
  #byName = new Map();
  #bytes = 0;

  /**
   * @param {string} name
   * @param {string} line
   */
  remember(name, line) {
    const { kept, set } = JSON.parse(line.trim());
    const base = this.#use(kept);
    if (this.#use(name) || (typeof kept === 'string' && !base)) {
      return;
    }
    const added = (base && set) || [];
    const start = base && base.count + added.length <= MOST_CHANGES_IN_A_JOB
      ? base
      : { whole: { keepJob: base ? keepJobOf(base) : line.trim(), users: 0 }, changes: '', count: 0 };
    const changes = [start.changes, JSON.stringify(added).slice(1, -1)].filter(Boolean).join(',');
    const field = { whole: start.whole, changes, count: start.count + added.length };
    this.#bytes += changes.length + (field.whole.users++ === 0 ? field.whole.keepJob.length : 0);
    for (const [oldest, { whole, changes }] of this.#byName) {
      if (this.#bytes <= MOST_REMEMBERED_BYTES) {
        break;
      }
      this.#byName.delete(oldest);
      this.#bytes -= changes.length + (--whole.users === 0 ? whole.keepJob.length : 0);
    }
    this.#byName.set(name, field);
  }

  /** @param {string} job */
  namedBy(job) {
    return this.#use(JSON.parse(job.trim()).kept);
  }

  /** @param {unknown} name */
  #use(name) {
    const field = this.#byName.get(name);
    if (field) {
      this.#byName.delete(name);
      this.#byName.set(name, field);
    }
    return field;
  }
}

/** One job, from its submission to its result. */
class Call {
  /** @type {(result: Result) => void} */
  resolve = () => {};
  /** @type {(error: unknown) => void} */
  reject = () => {};
  /** @type {Promise<Result>} */
  result = new Promise((resolve, reject) => Object.assign(this, { resolve, reject }));
  /** @type {{connection: Connection, line: number, bytes: number, carriesField: boolean} | undefined} */
  sent;
  /** @type {Field | undefined} Set once a server has lacked it. */
  field;
  misses = 0;
  losses = 0;
  failingSince = -Infinity;

  /**
   * @param {string | Uint8Array} line
   * @param {number} number
   */
  constructor(line, number) {
    this.line = line;
    this.text = typeof line === 'string' ? line : new TextDecoder().decode(line);
    this.number = number;
  }

  get kind() {
    return this.field || this.line.length > LONGEST_SHORT_LINE ? 'long' : 'short';
  }
}

/** Spreads calls over the servers. An open call is in one place: waiting here, sent on a connection, or held for a keep. */
class Pool {
  /** @type {ServerInfo | undefined} */
  info;
  isPaused = false;

  /** @type {Promise<void> | undefined} */
  #closed;
  /** @type {Set<Call>} */
  #open = new Set();
  /** @type {Set<Call>} */
  #waiting = new Set();
  /** @type {Set<Call>} Those that may be `keep` jobs. Only its result tells a field's name. */
  #keeping = new Set();
  /** @type {Map<Call, Result>} Those that missed a field which an earlier call may yet name. */
  #held = new Map();
  #fields = new Fields();
  #connections;
  #count = 0;
  #progressAt = 0;
  #isDispatchDue = false;
  /** @type {string | undefined} */
  #state = 'connecting';

  /**
   * @param {(string | URL)[]} urls
   * @param {Options} options
   * @param {'input' | 'completion'} order
   */
  constructor(urls, options, order) {
    const Socket = options.WebSocket ?? globalThis.WebSocket;
    if (!Socket || urls.length === 0) {
      throw new TypeError(Socket ? 'give the URL of a server' : 'this runtime has no WebSocket; give one as the option WebSocket');
    }
    this.options = options;
    this.order = order;
    this.#connections = urls.map(url => new Connection(this, () => new Socket(url), String(url)));
    try {
      this.#connections.forEach(connection => connection.open());
    } catch (badUrl) {
      this.abort(badUrl);
      throw badUrl;
    }
  }

  /** @param {AnyJob} job */
  submit(job) {
    if (this.#closed) {
      throw new Error('the solver is closed');
    }
    const call = new Call(lineOf(job), ++this.#count);
    if (/keep/i.test(call.text)) {
      this.#keeping.add(call);
    }
    this.#open.add(call);
    this.#enqueue(call);
    return call;
  }

  /**
   * @param {Call} call
   * @param {unknown} error
   */
  fail(call, error) {
    if (this.#open.has(call)) {
      call.reject(error);
      call.sent?.connection.cancel(call.sent.line);
      this.#forget(call);
    }
  }

  close() {
    return (this.#closed ??= Promise.allSettled([...this.#open].map(call => call.result)).then(async () => {
      await Promise.all(this.#connections.map(connection => connection.end()));
    }));
  }

  /** @param {unknown} error */
  abort(error) {
    this.#closed ??= Promise.resolve();
    this.#connections.forEach(connection => connection.stop());
    this.#open.forEach(call => this.fail(call, error));
  }

  /** @param {Call} call */
  isOpen(call) {
    return this.#open.has(call);
  }

  /** While it is paused it sends nothing, and reads nothing if the socket allows that. */
  pause(isPaused = true) {
    if (isPaused !== this.isPaused) {
      this.isPaused = isPaused;
      this.#connections.forEach(connection => connection.pause(isPaused));
      this.dispatchSoon();
    }
  }

  /**
   * @param {Call} call
   * @param {Result} result
   * @param {boolean} carriedField
   */
  answered(call, result, carriedField) {
    if (result.error?.retryable) {
      this.#enqueue(call);
      this.#setBack(call, result.error);
      return;
    }
    this.#progressAt = performance.now();
    if (result.error?.code === 'not_kept' && !carriedField) {
      this.#missed(call, result);
      return;
    }
    if (result.problem === 'escape' && result.result?.kept) {
      this.#fields.remember(result.result.kept, call.text);
    }
    call.resolve(result);
    this.#forget(call);
  }

  /**
   * @param {Connection} lost
   * @param {Call[]} calls Those that it had.
   * @param {{code: string, message: string}} cause
   * @param {boolean} wasGreeted Then this is a new outage.
   */
  lost(lost, calls, cause, wasGreeted) {
    this.#progressAt = wasGreeted ? performance.now() : this.#progressAt;
    this.#waiting = new Set([...calls.filter(call => this.isOpen(call)), ...this.#waiting]);
    calls.forEach(call => call.losses++);
    const hasServer = this.#connections.some(other => other !== lost && ['connected', 'askingForToken'].includes(other.state));
    const isRefused = this.#connections.every(connection => connection.state === 'refused');
    (hasServer ? calls : [...this.#waiting]).forEach(call => this.#setBack(call, cause, isRefused));
    this.stateChanged();
  }

  stateChanged() {
    const states = this.#connections.map(connection => connection.state);
    const cause = states.includes('connected') ? undefined : states.includes('silent') ? 'silent' : 'lost';
    if (cause !== this.#state) {
      this.#state = cause;
      // Later, so that a listener which throws, or calls back, cannot upset a connection.
      queueMicrotask(() => this.options.onWaiting?.(cause !== undefined, cause));
    }
    this.dispatchSoon();
  }

  /** Calls that are made together leave in one message. */
  dispatchSoon() {
    if (!this.#isDispatchDue) {
      this.#isDispatchDue = true;
      queueMicrotask(() => this.#dispatch());
    }
  }

  #dispatch() {
    this.#isDispatchDue = false;
    for (const call of this.#waiting) {
      const best = this.#connections.reduce((one, other) => (other.loadFor(call) < one.loadFor(call) ? other : one));
      if (this.isPaused || best.loadFor(call) === Infinity) {
        break;
      }
      this.#waiting.delete(call);
      best.send(call);
    }
    this.#connections.forEach(connection => connection.flush());
  }

  /** @param {Call} call */
  #enqueue(call) {
    this.#waiting.add(call);
    this.dispatchSoon();
  }

  /**
   * @param {Call} call
   * @param {Result} miss
   */
  #missed(call, miss) {
    call.field = this.#fields.namedBy(call.text);
    if (call.field) {
      call.misses++;
      this.#enqueue(call);
    } else if ([...this.#keeping].some(keep => keep.number < call.number)) {
      this.#held.set(call, miss);
    } else {
      call.resolve(miss);
      this.#forget(call);
    }
  }

  /**
   * Fails the call once the retry time is over. That starts afresh after any result, and with each outage.
   *
   * @param {Call} call
   * @param {{code: string, message: string}} cause
   */
  #setBack(call, cause, isFinal = false) {
    const now = performance.now();
    call.failingSince = call.failingSince > this.#progressAt || call.losses > MOST_LOSSES ? call.failingSince : now;
    if (isFinal || now - call.failingSince >= (this.options.retryForMs ?? 30_000)) {
      this.fail(call, new JobError({ code: cause.code, message: `no result for job ${call.number}: ${cause.message}` }));
    }
  }

  /** @param {Call} call */
  #forget(call) {
    this.#open.delete(call);
    this.#waiting.delete(call);
    this.#held.delete(call);
    if (this.#keeping.delete(call)) {
      [...this.#held].forEach(([held, miss]) => this.#held.delete(held) && this.#missed(held, miss));
    }
  }
}

/** One server. It keeps a socket open to it, and knows which call is on which line. */
class Connection {
  /** @type {'connected' | 'silent' | 'lost' | 'askingForToken' | 'refused'} The last three last until the next greeting. */
  state = 'lost';

  /** @type {(WebSocket & {terminate?: () => void, pause?: () => void, resume?: () => void}) | undefined} */
  #socket;
  /** @type {Map<number, Call>} */
  #calls = new Map();
  #bytes = { short: 0, long: 0 };
  #lastLine = 0;
  /** @type {string[]} */
  #unsent = [];
  /** @type {WeakMap<Field, number>} The last line that carried each field. */
  #carriers = new WeakMap();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #missedBeats = 0;
  /** Doubles whenever it is reached, in case the silence was one long result on a slow network. */
  #patience = MISSED_BEATS_TO_RECONNECT;
  #failures = 0;
  /** It has turned a job away, and gets no other until its next heartbeat. */
  #isBusy = false;
  #hadOnlyCancelledCalls = false;
  #isStopped = false;
  /** @type {((nothing?: unknown) => void) | undefined} */
  #onEnd;
  #token;
  #pool;
  #newSocket;
  #url;

  /**
   * @param {Pool} pool
   * @param {() => WebSocket} newSocket
   * @param {string} url
   */
  constructor(pool, newSocket, url) {
    this.#pool = pool;
    this.#newSocket = newSocket;
    this.#url = url;
    this.#token = pool.options.token;
  }

  get #isGreeted() {
    return this.state === 'connected' || this.state === 'silent';
  }

  /**
   * Infinite if it has no room for the call.
   *
   * @param {Call} call
   */
  loadFor({ kind }) {
    const mostBytes = kind === 'long' && this.#socket?.terminate ? MOST_BYTES : SURELY_READ_BYTES[kind];
    return this.state === 'connected' && !this.#isBusy && this.#bytes[kind] < mostBytes ? this.#calls.size : Infinity;
  }

  open() {
    if (this.#isStopped) {
      return;
    }
    const socket = (this.#socket = this.#newSocket());
    const hello = { token: this.#token || undefined, order: this.#pool.order, heartbeatMs: HEARTBEAT_MS };
    socket.onopen = () => socket.send(JSON.stringify({ hello }));
    // A socket that is given up may report an error later, and in Node nobody listening would end the process.
    socket.onerror = socket.onclose = () => socket === this.#socket && this.#lose('the connection is lost or refused');
    socket.onmessage = ({ data }) => {
      try {
        this.#receive(String(data).trimEnd());
      } catch (error) {
        this.#lose(`its reply cannot be read: ${error}`);
      }
    };
    this.#lastLine = 1;
    this.#missedBeats = 0;
    // Ticks are counted, not time, so that a program that was busy or asleep does not blame the server.
    this.#timer = setInterval(() => this.#tick(), HEARTBEAT_MS);
  }

  /** @param {Call} call */
  send(call) {
    // If a later line has carried the field since the first miss, the name gets one more try.
    const field = call.field && (call.misses > 1 || !this.#carriers.has(call.field)) ? call.field : undefined;
    const line = field ? withMember(call.text, 'kept', keepJobOf(field)) : call.line;
    this.#write(line);
    if (field) {
      this.#carriers.set(field, this.#lastLine);
    }
    const bytes = line.length + BYTES_BESIDE_A_LINE;
    call.sent = { connection: this, line: this.#lastLine, bytes, carriesField: field !== undefined };
    this.#calls.set(this.#lastLine, call);
    this.#bytes[call.kind] += bytes;
  }

  /** @param {number} line */
  cancel(line) {
    this.#write(`{"cancel":${line}}`);
    this.#pool.dispatchSoon();
  }

  /** @param {boolean} isPaused */
  pause(isPaused) {
    this.#socket?.[isPaused ? 'pause' : 'resume']?.();
  }

  flush() {
    if (this.#unsent.length > 0) {
      this.#transmit(this.#unsent.splice(0).join('\n'));
    }
  }

  /** Says that no job follows, and waits a moment for the server to agree. */
  async end() {
    if (this.state === 'connected') {
      this.#write('{"end":true}');
      this.flush();
      clearInterval(this.#timer);
      await new Promise(resolve => {
        this.#onEnd = resolve;
        this.#timer = setTimeout(resolve, LONGEST_CLOSE_MS);
      });
      this.#onEnd = undefined;
    }
    this.stop();
  }

  stop() {
    this.#isStopped = true;
    this.#disconnect();
    this.#onEnd?.();
  }

  /** @param {string | Uint8Array} line */
  #write(line) {
    this.#lastLine++;
    if (typeof line === 'string') {
      this.#unsent.push(line);
    } else {
      this.flush();
      this.#transmit(line);
    }
  }

  /** @param {string | Uint8Array} message */
  #transmit(message) {
    if (this.#socket && this.#socket.readyState === this.#socket.OPEN) {
      this.#socket.send(message);
    }
  }

  /** @param {string} text */
  #receive(text) {
    const reply = JSON.parse(text);
    this.#missedBeats = 0;
    if (reply.status === 'end') {
      this.#ended(reply.end);
      return;
    }
    if (reply.status === 'hello') {
      this.#pool.info = reply.hello;
    } else if (reply.status === 'heartbeat') {
      this.#failures = 0;
      this.#isBusy = false;
      this.#patience = [...this.#calls.values()].some(call => call.losses > 0) ? this.#patience : MISSED_BEATS_TO_RECONNECT;
    } else if (reply.status === 'ok' || reply.status === 'error') {
      this.#answer(reply, text);
    }
    if (this.state !== 'connected') {
      this.state = 'connected';
      this.#pool.stateChanged();
    }
    this.#pool.dispatchSoon();
  }

  /**
   * @param {Result} reply
   * @param {string} text
   */
  #answer(reply, text) {
    const call = this.#calls.get(reply.line);
    if (!call?.sent) {
      throw new Error(`no job waits on line ${reply.line}`);
    }
    const { line, bytes, carriesField } = call.sent;
    call.sent = undefined;
    this.#calls.delete(line);
    this.#bytes[call.kind] -= bytes;
    this.#isBusy ||= Boolean(reply.error?.retryable);
    if (this.#pool.isOpen(call)) {
      this.#pool.answered(call, resultOf(reply, text, call.number), carriesField);
    }
    if (reply.error?.code === 'not_kept' && call.field && (this.#carriers.get(call.field) ?? line) < line) {
      this.#carriers.delete(call.field);
    }
  }

  /** @param {{reason: string, message?: string}} end */
  #ended({ reason, message = 'the server ended the stream' }) {
    const { askToken } = this.#pool.options;
    if (reason !== 'unauthorized' && reason !== 'invalid_hello') {
      this.#lose(message);
      return;
    }
    // If the program gives no token, the old one is tried until the retry time is over.
    const asking = reason === 'unauthorized' && askToken ? Promise.resolve(this.#token).then(askToken) : undefined;
    this.#lose(`the server refused the stream: ${message}`, reason, asking?.then(token => void (this.#token = token), () => {}));
  }

  #tick() {
    // A server that has stopped reading sees no `cancel`, but it does see a connection go.
    const hasOnlyCancelledCalls = this.#calls.size > 0 && ![...this.#calls.values()].some(call => this.#pool.isOpen(call));
    const isStuck = hasOnlyCancelledCalls && this.#hadOnlyCancelledCalls && this.#missedBeats === 0;
    this.#hadOnlyCancelledCalls = hasOnlyCancelledCalls;
    this.#missedBeats += this.#pool.isPaused ? 0 : 1;
    if (isStuck) {
      this.#lose('its jobs were cancelled');
    } else if (this.#missedBeats >= (this.#isGreeted ? this.#patience : MISSED_BEATS_TO_RECONNECT)) {
      this.#patience *= this.#isGreeted ? 2 : 1;
      this.#lose('the server is silent');
    } else if (this.#missedBeats === MISSED_BEATS_TO_WAIT) {
      this.state = this.#isGreeted ? 'silent' : this.state;
      this.#pool.stateChanged();
    }
  }

  /**
   * @param {string} why
   * @param {Promise<void>} [newToken]
   */
  #lose(why, code = 'unavailable', newToken) {
    const wasGreeted = this.#isGreeted;
    const calls = this.#disconnect();
    if (this.#onEnd) {
      this.#onEnd();
      return;
    }
    const delay = RETRY_DELAYS_MS[Math.min(this.#failures++, RETRY_DELAYS_MS.length - 1)];
    this.#timer = setTimeout(() => Promise.resolve(newToken).then(() => this.open()), delay);
    this.state = newToken ? 'askingForToken' : code === 'unavailable' ? 'lost' : 'refused';
    this.#pool.lost(this, calls, { code, message: `${this.#url}: ${why}` }, wasGreeted);
  }

  /** Returns the calls that it had. */
  #disconnect() {
    const [socket, calls] = [this.#socket, [...this.#calls.values()]];
    clearInterval(this.#timer);
    calls.forEach(call => (call.sent = undefined));
    this.state = 'lost';
    this.#socket = undefined;
    this.#calls.clear();
    this.#bytes = { short: 0, long: 0 };
    this.#unsent = [];
    this.#carriers = new WeakMap();
    this.#isBusy = false;
    if (socket) {
      socket.onopen = socket.onmessage = null;
      // A Close frame waits behind the jobs. Only the package `ws` can do without one.
      if (socket.terminate && !this.#onEnd) {
        socket.terminate();
      } else {
        socket.close();
      }
    }
    return calls;
  }
}

/** The jobs of a stream that are taken, and whose results are not yet given out. */
class Backlog {
  /** @type {Call[]} */
  #calls = [];
  #lineBytes = 0;
  #resultBytes = 0;
  /** @type {{error?: unknown} | undefined} */
  #endOfJobs;
  /** @type {{reason: unknown} | undefined} */
  #stop;
  /** @type {(() => void)[]} */
  #sleepers = [];
  #pool;

  /** @param {Pool} pool */
  constructor(pool) {
    this.#pool = pool;
  }

  /** @param {Iterable<AnyJob> | AsyncIterable<AnyJob>} jobs */
  async take(jobs) {
    try {
      for await (const job of jobs) {
        const call = this.#pool.submit(job);
        call.result.then(({ text }) => this.#hold(text), () => {});
        this.#calls.push(call);
        this.#lineBytes += call.line.length;
        this.#wake();
        while (!this.#stop && (this.#lineBytes + this.#resultBytes > MOST_BYTES || this.#calls.length >= MOST_JOBS_IN_A_STREAM)) {
          await this.#sleep();
        }
        if (this.#stop) {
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
    while (this.#calls.length === 0 && !this.#endOfJobs && !this.#stop) {
      await this.#sleep();
    }
    const [call] = this.#calls;
    if (!call || this.#pool.isOpen(call)) {
      this.#pool.pause(false);
    }
    const result = await call?.result;
    if (this.#stop) {
      throw this.#stop.reason;
    }
    if (call && result) {
      this.#calls.shift();
      this.#lineBytes -= call.line.length;
      this.#resultBytes -= result.text.length;
      this.#wake();
    } else if (this.#endOfJobs && 'error' in this.#endOfJobs) {
      throw this.#endOfJobs.error;
    }
    return result;
  }

  /** @param {unknown} reason */
  stop(reason) {
    this.#stop ??= { reason };
    this.#pool.abort(reason);
    this.#wake();
  }

  /** @param {string} result */
  #hold(result) {
    this.#resultBytes += result.length;
    if (this.#resultBytes > MOST_BYTES && !this.#pool.isOpen(this.#calls[0])) {
      this.#pool.pause();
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

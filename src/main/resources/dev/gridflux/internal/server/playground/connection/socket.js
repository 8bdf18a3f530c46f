// One stream of the public protocol, on a WebSocket. Heartbeats tell a busy server from one that has stopped.

const HEARTBEAT_MS = 500;
const MISSED_BEATS_TO_WARN = 6;

/** Doubles whenever it is reached, in case the silence was one long result on a slow network. */
let missedBeatsToClose = 20;

/** A job as one line. Invisible characters are escaped, so that the line survives a terminal. */
export function toLine(job) {
  const escaped = character => '\\u' + character.charCodeAt(0).toString(16).padStart(4, '0');
  return JSON.stringify(job).replace(/[\x7f-\xa0\u200b-\u200f\u2028-\u202e\u2066-\u2069\ufeff]/g, escaped);
}

export function socketUrl() {
  return new URL('v1/ws', location.href).href.replace(/^http/, 'ws');
}

export class Socket {
  /** `hello` included. While each is one line, this is also the server's number for the last. */
  messagesSent = 0;

  #socket = new WebSocket(socketUrl());
  #listener;
  #isReady = false;
  #missedBeats = 0;
  // Ticks are counted, not time, so that a page that was busy or asleep does not blame the server.
  #watchdog = setInterval(() => this.#missBeat(), HEARTBEAT_MS);

  /**
   * `listener` has `ready(hello)`, `result(reply, line)` for each job, `responding(boolean)` when that changes, and
   * `ended({reason, line})` with the server's end line or the reason `lost`. It hears nothing after `close`.
   */
  constructor(token, listener) {
    this.#listener = listener;
    this.#socket.onopen = () => this.send(toLine({ hello: { token: token || undefined, heartbeatMs: HEARTBEAT_MS } }));
    this.#socket.onclose = () => this.#end({ reason: 'lost' });
    this.#socket.onmessage = ({ data }) => this.#receive(data.trimEnd());
  }

  /** Takes text or bytes that hold whole lines. */
  send(lines) {
    this.messagesSent++;
    if (this.#socket.readyState === WebSocket.OPEN) {
      this.#socket.send(lines);
    }
  }

  /** The server stops this stream's work. */
  close() {
    clearInterval(this.#watchdog);
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
  }

  #receive(line) {
    if (this.#isReady && this.#missedBeats >= MISSED_BEATS_TO_WARN) {
      this.#listener.responding(true);
    }
    this.#missedBeats = 0;
    const reply = JSON.parse(line);
    if (reply.status === 'hello') {
      this.#isReady = true;
      this.#listener.ready(reply.hello);
    } else if (reply.status === 'end') {
      this.#end(reply.end);
    } else if (reply.error?.retryable) {
      this.#end({ reason: 'shutdown' }); // The job is not answered yet: the next server gets it.
    } else if (reply.status !== 'heartbeat') {
      this.#listener.result(reply, line);
    }
  }

  #missBeat() {
    this.#missedBeats++;
    if (this.#missedBeats === MISSED_BEATS_TO_WARN) {
      this.#listener.responding(false);
    } else if (this.#missedBeats >= missedBeatsToClose) {
      missedBeatsToClose *= this.#isReady ? 2 : 1;
      this.#end({ reason: 'lost' });
    }
  }

  #end(end) {
    this.close();
    this.#listener.ended(end);
  }
}

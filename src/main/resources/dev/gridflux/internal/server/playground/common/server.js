// @ts-check
// The page's solver: it shows whether the server is there, and asks for the token if the server wants one.
import { connect } from '../../gridflux.js';
import { setText } from './dom.js';

const LABELS = {
  connecting: 'Connecting',
  connected: 'Connected',
  silent: 'Server not responding',
  lost: 'Reconnecting',
  unauthorized: 'Token needed',
};

/**
 * A job as one line. Invisible characters are escaped, so that the line survives a terminal.
 *
 * @param {unknown} job
 */
export function toLine(job) {
  const escaped = (/** @type {string} */ character) => '\\u' + character.charCodeAt(0).toString(16).padStart(4, '0');
  return JSON.stringify(job).replace(/[\x7f-\xa0\u200b-\u200f\u2028-\u202e\u2066-\u2069\ufeff]/g, escaped);
}

export const socketUrl = () => new URL('v1/ws', location.href).href.replace(/^http/, 'ws');

const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** Fires `change` when its state does. */
export class Server extends EventTarget {
  token = '';

  /** @type {keyof LABELS} */
  #state = 'connecting';
  /** @type {Promise<string> | null} */
  #typedToken = null;
  #solver = connect(socketUrl(), { ...this.options, onWaiting: (_, cause) => this.#show(cause ?? 'connected') });

  /** For a stream on a socket of its own. */
  get options() {
    return { token: this.token, retryForMs: Infinity, askToken: (/** @type {string | undefined} */ refused) => this.#askToken(refused) };
  }

  /** Known once the server has been reached. */
  get limits() {
    return this.#solver.info?.limits;
  }

  get isConnected() {
    return this.#state === 'connected';
  }

  async whenConnected() {
    while (!this.isConnected) {
      await new Promise(resolve => this.addEventListener('change', resolve, { once: true }));
    }
  }

  /**
   * @param {string} jobLine
   * @param {AbortSignal} signal Rejects it, and stops the server's work.
   */
  async ask(jobLine, signal) {
    await this.whenConnected();
    const started = performance.now();
    const { result, error, problem, text } = await this.#solver.request(jobLine, { signal });
    return { result, error, problem, line: text, ms: performance.now() - started };
  }

  /** @param {string | undefined} refused */
  #askToken(refused) {
    if (refused !== this.token) {
      return this.token;
    }
    const input = byId('token-text');
    this.#typedToken ??= new Promise(resolve => {
      byId('token').onsubmit = event => {
        event.preventDefault();
        resolve((this.token = input.value.trim()));
        input.value = '';
        this.#typedToken = null;
        this.#show(this.isConnected ? 'connected' : 'connecting');
      };
    });
    setText(byId('token-error'), this.token ? 'The server refused that token.' : '');
    this.#show(this.#state);
    input.focus();
    return this.#typedToken;
  }

  /** @param {keyof LABELS} state */
  #show(state) {
    const shown = this.#typedToken ? 'unauthorized' : state;
    this.#state = state;
    byId('status').dataset.state = shown;
    setText(byId('status'), LABELS[shown]);
    byId('token').hidden = !this.#typedToken;
    this.dispatchEvent(new Event('change'));
  }
}

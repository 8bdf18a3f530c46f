// A view's question, with the ones before it for undo. The browser keeps them over a reload.

const MOST_STEPS = 100;
/** Every change writes them all, and a field may take megabytes. */
const MOST_STORED_STEPS = 10;
const STORE = 'histories';

const TAB_LIFE_MS = 30 * 24 * 60 * 60 * 1000;

/**
 * A tab's name starts with the time, so that the histories of old tabs lie together. A copy of a tab gets all its session
 * storage, and can tell itself from a reload only because the page that wrote that is still open.
 */
const [earlierTab, tab] = (() => {
  try {
    const earlier = sessionStorage.tab;
    sessionStorage.tab = earlier && !sessionStorage.isOpen ? earlier : `${Date.now()}${Math.random()}`;
    sessionStorage.isOpen = 'yes';
    addEventListener('pageshow', () => (sessionStorage.isOpen = 'yes'));
    addEventListener('pagehide', () => delete sessionStorage.isOpen);
    return [earlier, sessionStorage.tab];
  } catch {
    return ['', ''];
  }
})();

/** Null where the browser allows no storage; the page works without. */
const database = new Promise((resolve, reject) => {
  const request = indexedDB.open('gridflux-playground', 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  request.onsuccess = () => resolve(request.result);
  request.onerror = reject;
}).catch(() => null);

/** Resolves to the request's result, or to undefined if there is none. */
async function transact(mode, makeRequest) {
  const transaction = (await database)?.transaction(STORE, mode);
  return transaction && new Promise(resolve => {
    // The request is awaited, not the transaction, which Chromium completes before a large value has arrived.
    const request = makeRequest(transaction.objectStore(STORE));
    request.onsuccess = request.onerror = () => resolve(request.result);
    // At once, so that a reload does not lose a write.
    transaction.commit();
  });
}

export function isSame(one, other) {
  if (one === other || typeof one !== 'object' || typeof other !== 'object' || !one || !other) {
    return one === other;
  }
  return one.every
    ? one.length === other.length && one.every((part, at) => isSame(part, other[at]))
    : Object.keys({ ...one, ...other }).every(key => isSame(one[key], other[key]));
}

export class History {
  present;

  #name;
  #past = [];
  #future = [];
  #group = null;
  #writes = Promise.resolve();
  #isWriteDue = false;

  constructor(name, first) {
    this.#name = name;
    this.present = first;
  }

  async restore() {
    // A new tab starts from what any tab last changed, and has its own from then on.
    const stored = (await transact('readonly', store => store.get(`tab/${earlierTab}/${this.#name}`))) ?? (await transact('readonly', store => store.get(this.#name)));
    if (stored) {
      // A member that a stored question lacks is as in the first.
      [this.present, ...this.#past] = [stored.present, ...stored.past].map(question => ({ ...this.present, ...question }));
    }
    await transact('readwrite', store => {
      store.delete(IDBKeyRange.bound('tab/0', `tab/${Date.now() - TAB_LIFE_MS}`));
      return store.put(this.#stored, this.#key);
    });
  }

  get #key() {
    return `tab/${tab}/${this.#name}`;
  }

  get #stored() {
    return { past: this.#past.slice(-MOST_STORED_STEPS), present: this.present };
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Consecutive changes of one `group`, such as a stroke, are undone together. What changes nothing is no step. */
  push(question, group = null) {
    if (isSame(question, this.present)) {
      return;
    }
    if (group === null || group !== this.#group) {
      this.#past = [...this.#past, this.present].slice(-MOST_STEPS);
    }
    this.#future = [];
    this.#setPresent(question, group);
  }

  undo() {
    this.#step(this.#past, this.#future);
  }

  redo() {
    this.#step(this.#future, this.#past);
  }

  #step(from, to) {
    if (from.length > 0) {
      to.push(this.present);
      this.#setPresent(from.pop(), null);
    }
  }

  #setPresent(question, group) {
    this.present = question;
    this.#group = group;
    if (!this.#isWriteDue) {
      this.#isWriteDue = true;
      this.#writes = this.#writes.then(() => this.#write());
    }
  }

  #write() {
    this.#isWriteDue = false;
    const stored = this.#stored;
    return transact('readwrite', store => {
      store.put(stored, this.#name);
      return store.put(stored, this.#key);
    });
  }
}

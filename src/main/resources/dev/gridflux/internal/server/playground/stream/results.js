// What a run has been answered. The lines are kept in blobs, which a browser moves to disk as they grow.
import { withMember } from '../../gridflux.js';

const BLOB_CHARACTERS = 4 << 20;
/** For each code apart, so that a flood of one does not hide another. */
export const MOST_LISTED_FAILURES = 500;

class LineFile {
  #blobs = [];
  #text = '';

  add(line) {
    this.#text += line + '\n';
    if (this.#text.length >= BLOB_CHARACTERS) {
      this.#blobs.push(new Blob([this.#text]));
      this.#text = '';
    }
  }

  toBlob() {
    return new Blob([...this.#blobs, this.#text], { type: 'application/x-ndjson' });
  }
}

export class Results {
  count = 0;
  failedCount = 0;
  countsByCode = new Map();
  /** `{line, id, code, message}`. */
  listedFailures = [];
  all = new LineFile();
  failed = new LineFile();

  /** `lineNumber` is the job's in its file. The server's also counts `hello`, and starts again on a new connection. */
  add({ error, id = '', text }, lineNumber) {
    const line = withMember(text, 'line', String(lineNumber));
    this.count++;
    this.all.add(line);
    if (error) {
      const { code, message } = error;
      this.failedCount++;
      this.failed.add(line);
      this.countsByCode.set(code, (this.countsByCode.get(code) ?? 0) + 1);
      if (this.countsByCode.get(code) <= MOST_LISTED_FAILURES) {
        this.listedFailures.push({ line: lineNumber, id: String(id), code, message });
      }
    }
  }
}

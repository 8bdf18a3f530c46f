// Commands for a POSIX shell that do what the page does. The token is named, never shown.
import { socketUrl } from './server.js';

export const JOB_FILE = 'job.ndjson';
export const GRIDFLUX = 'gridflux';

const MOST_INLINE_CHARACTERS = 4000;

/** One word, whatever the text. */
const quoted = text => `'${text.replaceAll("'", "'\\''")}'`;

/** Long jobs come from their saved file. */
export function curlCommand(lines, needsToken) {
  const url = new URL(lines.length === 1 ? 'v1/job' : 'v1/stream', location.href).href;
  const header = needsToken ? ' -H "Authorization: Bearer $GRIDFLUX_TOKEN"' : '';
  const jobs = lines.join('\n');
  return `curl -sS ${quoted(url)}${header} --data-binary ${jobs.length > MOST_INLINE_CHARACTERS ? `@${JOB_FILE}` : quoted(jobs)}`;
}

/** With no file it reads standard input. The results never take the file's name. `send` reads GRIDFLUX_TOKEN by itself. */
export function sendCommand(fileName) {
  const send = `${GRIDFLUX} send ${quoted(socketUrl())}`;
  return fileName ? `${send} ${quoted(`./${fileName}`)} > ${quoted(`./${fileName}.results`)}` : `${send} > results.ndjson`;
}

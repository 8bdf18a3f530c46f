// Has the server read a file or a text. The page only takes off what the protocol cannot carry: gzip, UTF-16 and
// picture formats. Grids, moves and word lists are never parsed here.
import { asUtf8, chunksOf } from '../common/bytes.js';
import { number } from '../common/format.js';
import { toLine } from '../connection/socket.js';
import { toBitsGrid } from '../escape/field.js';
import { fieldOfPicture } from '../escape/from-picture.js';

/** The operations whose answers the puzzle views draw. */
const DRAWN_OPS = ['solve', 'find', 'read'];

/** Jobs that only the Stream view runs. */
export class BatchRefusal extends Error {}

/**
 * Resolves to a reading for each job in a file: `{problem, fields, job}`, where `fields` are as the server read them.
 * A text that is no job becomes the `input` of `textJob`, and is first given to `onText`. An error's message is for the user.
 */
export async function read([file, ...others], { textJob, onText }, connection, signal) {
  if (others.length > 0) {
    throw new Error(`open one file at a time, not ${others.length + 1}`);
  }
  await connection.whenConnected();
  const jobs = await jobsIn(file, connection.limits, input => {
    signal.throwIfAborted();
    onText(input);
    return { ...textJob, input };
  });
  const undrawn = jobs.find(job => !DRAWN_OPS.includes(String(job.op ?? 'solve').toLowerCase()));
  const member = ['avoid', 'goals', 'kept'].find(name => jobs[0]?.[name]);
  if (member) {
    throw new BatchRefusal(`${file.name} holds a job with ${member}, which the Stream view runs`);
  }
  if (undrawn || !isOnePuzzle(jobs)) {
    throw new BatchRefusal(`${file.name} holds ${undrawn ? `a job with the op ${undrawn.op}` : 'several jobs'}, which the Stream view runs`);
  }
  const readings = [];
  for (const job of jobs) {
    const { problem, result, error } = await connection.ask(toLine(readJobOf(job)), signal);
    if (error) {
      throw new Error(error.message);
    }
    readings.push({ problem, fields: result, job });
  }
  return readings;
}

/** One job, or the two that the word search view saves: a list and a picked word, in one grid. */
function isOnePuzzle([first, second, ...more]) {
  return !second || (more.length === 0 && first.words && second.from && first.grid && toLine(first.grid) === toLine(second.grid ?? null));
}

/** Leaves out what only other operations take. Whatever else is unknown stays, for the server to refuse. */
function readJobOf({ path, diagonal, bestEffort, timeoutMs, limit, ...puzzle }) {
  return { ...puzzle, op: 'read' };
}

async function jobsIn(file, limits, jobOfText) {
  // UTF-16 takes two bytes for one on the wire.
  const content = await contentOf(file, 2 * limits.maxLineBytes);
  const picture = await createImageBitmap(content).catch(() => null);
  if (picture) {
    if (picture.width * picture.height > limits.maxCells) {
      throw new Error(`${file.name} has more pixels than this server's limit of ${number(limits.maxCells)} cells (maxCells)`);
    }
    return [{ problem: 'escape', grid: toBitsGrid(fieldOfPicture(picture, file.name)) }];
  }
  const text = await textOf(content, file.name);
  return /^\s*(\[\s*)?\{\s*"/.test(text) ? parseJobs(text, file.name) : [jobOfText(text)];
}

async function contentOf(file, mostBytes) {
  const chunks = [];
  let size = 0;
  try {
    for await (const chunk of chunksOf(file)) {
      chunks.push(chunk);
      if ((size += chunk.length) > mostBytes) {
        break;
      }
    }
  } catch {
    throw new Error(`${file.name} is cut short or cannot be read`);
  }
  if (size === 0) {
    throw new Error(`${file.name} holds no puzzle`);
  }
  if (size > mostBytes) {
    throw new BatchRefusal(`${file.name} is longer than this server's limit on one job (maxLineBytes)`);
  }
  return new Blob(chunks);
}

async function textOf(content, name) {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let text = '';
  try {
    for await (const chunk of asUtf8(chunksOf(content))) {
      text += decoder.decode(chunk, { stream: true });
    }
    return text + decoder.decode();
  } catch {
    throw new Error(`${name} is neither a picture nor UTF-8 or UTF-16 text; save it as UTF-8`);
  }
}

/** One job in any layout, an array of jobs, or NDJSON, of which three lines are enough to tell a batch. */
function parseJobs(text, name) {
  try {
    return [JSON.parse(text)].flat().map(Object);
  } catch (failure) {
    try {
      return text.trim().split(/\s*\n/, 3).map(line => Object(JSON.parse(line)));
    } catch {
      throw new BatchRefusal(`${name} is not valid JSON: ${failure.message}`);
    }
  }
}

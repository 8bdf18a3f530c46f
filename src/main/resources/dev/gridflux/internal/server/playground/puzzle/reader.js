// Has the server read a file or a text. The page only takes off what the protocol cannot carry: gzip, UTF-16 and
// picture formats. Grids, moves and word lists are never parsed here.
//
// A source is `{name, content, choices}`: a text or a picture's bytes, and what the user has said of how to read it.
import { asUtf8, chunksOf } from '../common/bytes.js';
import { number } from '../common/format.js';
import { toLine } from '../common/server.js';
import { toBitsGrid } from '../escape/field.js';
import { fieldOfPicture } from '../escape/from-picture.js';

/** The operations whose answers the puzzle views draw. */
const DRAWN_OPS = ['solve', 'find', 'read', 'reach'];

/** Jobs that only the Stream view runs. */
export class BatchRefusal extends Error {}

/** `picture`, `jobs` or `text`; undefined for no source. */
export function kindOf(source) {
  return !source ? undefined : typeof source.content !== 'string' ? 'picture' : /^\s*(\[\s*)?\{\s*"/.test(source.content) ? 'jobs' : 'text';
}

/** Resolves to a source's `{name, content}`. An error's message is for the user, here and in `read`. */
export async function load([file, ...others], server) {
  if (others.length > 0) {
    throw new Error(`open one file at a time, not ${others.length + 1}`);
  }
  await server.whenConnected();
  // UTF-16 takes two bytes for one on the wire.
  const content = await contentOf(file, 2 * server.limits.maxLineBytes);
  const isPicture = await createImageBitmap(content).then(() => true, () => false);
  return { name: file.name, content: isPicture ? new Uint8Array(await content.arrayBuffer()) : await textOf(content, file.name) };
}

/**
 * Resolves to a reading for each job in a source: `{problem, fields, job}`, where `fields` are as the server read them.
 * A text that is no job is taken for a puzzle of `textProblem`.
 */
export async function read(source, textProblem, server, signal) {
  await server.whenConnected();
  const jobs = await jobsIn(source, textProblem, server.limits);
  const undrawn = jobs.find(job => !DRAWN_OPS.includes(String(job.op ?? 'solve').toLowerCase()));
  const member = ['goals', 'kept'].find(name => jobs[0]?.[name]);
  if (member) {
    throw new BatchRefusal(`${source.name} holds a job with ${member}, which the Stream view runs`);
  }
  if (undrawn || !isOnePuzzle(jobs)) {
    throw new BatchRefusal(`${source.name} holds ${undrawn ? `a job with the op ${undrawn.op}` : 'several jobs'}, which the Stream view runs`);
  }
  const readings = [];
  for (const job of jobs) {
    const readJob = readJobOf(job);
    const { problem, result, error } = await server.ask(toLine(readJob), signal);
    // The members that were left out are checked by the job itself, with no time to solve it.
    const isWhole = error || Object.keys(job).every(name => readJob[name] === job[name] || (name === 'op' && !/reach/i.test(job.op)));
    const fault = isWhole ? error : (await server.ask(toLine({ ...job, timeoutMs: 1 }), signal)).error;
    if (error || fault?.code === 'invalid_job') {
      throw new Error(fault.message);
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
function readJobOf({ path, bestEffort, timeoutMs, limit, set, avoid, size, nearest, maxCost, distances, ...puzzle }) {
  return { ...puzzle, size: /queens|rainhas/i.test(puzzle.problem) ? size : undefined, op: 'read' };
}

async function jobsIn(source, textProblem, { maxCells }) {
  const { name, content, choices } = source;
  if (kindOf(source) !== 'picture') {
    return kindOf(source) === 'jobs' ? parseJobs(content, name) : [{ problem: textProblem, ...choices, input: content }];
  }
  const picture = await createImageBitmap(new Blob([content]));
  if (picture.width * picture.height > maxCells) {
    throw new Error(`${name} has more pixels than this server's limit of ${number(maxCells)} cells (maxCells)`);
  }
  return [{ problem: 'escape', grid: toBitsGrid(fieldOfPicture(picture, name, choices)) }];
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

// The escape question: `{field, changes, moves, diagonal, start, goal, size, nearest, shows, maxCost, isBinary}`. `moves` is
// as typed, an end is `[row, column]` from 1 or null, and `shows` is `route`, `waypoints` or `reach`.
import { seededRandom } from '../common/math.js';
import { toLine } from '../common/server.js';
import { changedField } from './changes.js';
import { entryCost, fromBitsGrid, fromNumbers, toBitsGrid, toNumbers, toRows } from './field.js';
import { scattered } from './presets.js';

/** A job for a field up to this size is written for people to read, and a larger one to be short. */
const MOST_READABLE_CELLS = 2500;
const OPPOSITES = { N: 'S', S: 'N', E: 'W', W: 'E', V: 'E' };

export const ROWS = 19;
export const COLUMNS = matchMedia('(max-width: 600px)').matches ? 23 : 37;

export const example = {
  field: scattered(ROWS, COLUMNS, 0.6, seededRandom(641)),
  changes: [],
  moves: '2S 2E, 1S 3W',
  start: null,
  goal: null,
  size: 1,
  nearest: false,
  shows: 'route',
  maxCost: null,
};

export const exampleText = '#####\n#S# #\n#  G#\n#####';

export const sizeOf = ({ field }) => [field.rows, field.columns];

export const jumpsIn = moves => moves.split(/[,;]/).map(move => move.trim()).filter(Boolean);

/** An end of which only one half is typed is not placed yet. */
export const whole = end => (end?.includes(null) ? null : end);

const isReadable = field => field.rows * field.columns <= MOST_READABLE_CELLS;

const gridTexts = new WeakMap();

/** A job with the field in it. A large one is written once, however many strokes follow. */
function lineWith(members, { field, moves, diagonal }) {
  if (!gridTexts.has(field)) {
    gridTexts.set(field, toLine(field.costs ? toNumbers(field) : isReadable(field) ? toRows(field) : toBitsGrid(field)));
  }
  const head = toLine({ problem: 'escape', ...members, diagonal: diagonal || undefined, costs: field.costs && 'numbers', moves: jumpsIn(moves) });
  return `${head.slice(0, -1)},"grid":${gridTexts.get(field)}}`;
}

/** All of the job but its field. */
export function queryOf({ field, changes, start, goal, size, nearest, shows, maxCost }) {
  const [from, to] = [start, goal].map(end => whole(end) ?? undefined);
  const onField = { size: size === 1 ? undefined : size ?? undefined, set: changes.length > 0 ? changes : undefined };
  if (shows === 'reach') {
    return { op: 'reach', start: from, goal: from ? undefined : to, maxCost: maxCost ?? undefined, ...onField };
  }
  const path = shows === 'waypoints' ? shows : isReadable(field) ? undefined : 'steps';
  return { start: from, goal: to, nearest: (to && nearest) || undefined, path, ...onField };
}

export function jobsOf(question) {
  const written = isReadable(question.field) ? { ...question, field: changedField(question), changes: [] } : question;
  return { route: lineWith(queryOf(written), written) };
}

export const keepJobOf = question => lineWith({ op: 'keep' }, question);

/** `reach` takes many goals but one start. So what the top row reaches is what reaches it with every jump turned round. */
export function reachOfTopRow(question) {
  const { size, set } = queryOf(question);
  const goals = Array.from({ length: question.field.columns }, (_, column) => [1, column + 1]);
  return lineWith({ op: 'reach', goals, size, set }, { ...question, moves: question.moves.toUpperCase().replace(/[NSEWV]/g, way => OPPOSITES[way]) });
}

export function fromReadings([{ fields: { grid, costs, moves = [], diagonal = false, start = null, goal = null, goals }, job }]) {
  if (goals) {
    throw new Error(`${goals.length} goals are marked, and this page shows one; keep one mark, or use gridflux solve`);
  }
  const isReach = /reach/i.test(job.op);
  return {
    field: costs ? fromNumbers(grid) : fromBitsGrid(grid),
    changes: [...(job.set ?? []), ...(job.avoid ?? []).map(cell => [...cell, 0])].map(change => change.map(Number)),
    moves: moves.join(', '),
    diagonal,
    start: isReach && !job.start ? null : start,
    goal,
    size: Number(job.size ?? 1),
    nearest: /true/i.test(job.nearest),
    shows: isReach ? 'reach' : /waypoints/i.test(job.path) ? 'waypoints' : 'route',
    maxCost: (job.maxCost ?? null) === null ? null : Number(job.maxCost),
    isBinary: !job.blocked && /^[01\s,;[\]SG]+$/.test(job.input) && job.input.includes('1'),
  };
}

/** Without the strokes and ends that an edit has overruled. `before` and `after` are what the text said. */
export function fitted(question, before, after) {
  const { field, changes, start, goal } = question;
  const written = new Set(after.changes.map(String));
  const hasSameSize = String(sizeOf(before)) === String(sizeOf(after));
  const isUnedited = ([row, column]) => hasSameSize && entryCost(before.field, row - 1, column - 1) === entryCost(after.field, row - 1, column - 1);
  const inside = end => (end && end[0] <= field.rows && end[1] <= field.columns ? end : null);
  return { ...question, changes: changes.filter(change => written.has(String(change)) || isUnedited(change)), start: inside(start), goal: inside(goal) };
}

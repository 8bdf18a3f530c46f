// The escape question: `{field, moves, diagonal, start, goal, isBinary}`. `moves` is as typed, and an end is `[row, column]` from 1, or null.
import { seededRandom } from '../common/math.js';
import { fromBitsGrid, fromNumbers, toBitsGrid, toNumbers, toRows } from './field.js';
import { scattered } from './presets.js';

/** A job for a field up to this size is written for people to read, and a larger one to be short. */
const MOST_READABLE_CELLS = 2500;

export const ROWS = 19;
export const COLUMNS = matchMedia('(max-width: 600px)').matches ? 23 : 37;

export const example = { field: scattered(ROWS, COLUMNS, 0.6, seededRandom(641)), moves: '2S 2E, 1S 3W', start: null, goal: null };

export const exampleText = '#####\n#S# #\n#  G#\n#####';

export const sizeOf = ({ field }) => [field.rows, field.columns];

export const jumpsIn = moves => moves.split(/[,;]/).map(move => move.trim()).filter(Boolean);

/** An end of which only one half is typed is not placed yet. */
export const whole = end => (end?.includes(null) ? null : end);

export function jobsOf({ field, moves, diagonal, start, goal }) {
  const isReadable = field.rows * field.columns <= MOST_READABLE_CELLS;
  const jumps = jumpsIn(moves);
  return {
    route: {
      problem: 'escape',
      start: whole(start) ?? undefined,
      goal: whole(goal) ?? undefined,
      diagonal: diagonal || undefined,
      costs: field.costs && 'numbers',
      moves: jumps,
      // Steps name a jump by a letter, and only the server knows where a typed jump leads.
      path: isReadable || jumps.length > 0 ? undefined : 'steps',
      grid: field.costs ? toNumbers(field) : isReadable ? toRows(field) : toBitsGrid(field),
    },
  };
}

export function fromReadings([{ fields: { grid, costs, moves = [], start = null, goal = null, goals }, job }]) {
  if (goals) {
    throw new Error(`${goals.length} goals are marked, and this page shows one; keep one mark, or use gridflux solve`);
  }
  const isBinary = !job.blocked && /^[01\s,;[\]SG]+$/.test(job.input) && job.input.includes('1');
  return { field: costs ? fromNumbers(grid) : fromBitsGrid(grid), moves: moves.join(', '), diagonal: /true/i.test(job.diagonal), start, goal, isBinary };
}

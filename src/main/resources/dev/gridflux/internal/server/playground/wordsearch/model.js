// The word search question: `{grid, words, ignoreAccents, limit, picked}`. A cell is `grid[row][column]`. `words` is
// the text as typed, which the server splits, or the array that it read from a file. `picked` is `{from, to}` or null.
import { toLine } from '../common/server.js';

const EXAMPLE_ROWS = [
  'KSTREAMHOLVIQ',
  'DWNIGCYBTAEUS',
  'RLHAFPOIDNECO',
  'BOTVELRKGEAHC',
  'YIUCSWUANTLRK',
  'PGNTDOHXIBWYE',
  'AKRBEILCSEOGT',
  'WOYSHTNAZDRIL',
  'NECLGIVAKPMUJ',
  'HTAODRMYNCESB',
];

export const example = {
  grid: EXAMPLE_ROWS,
  words: ['stream', 'queen', 'route', 'flux', 'pawn', 'socket', 'maze', 'jump', 'deadlock'],
  ignoreAccents: false,
  picked: null,
};

export const exampleText = 'C A T\nO W L\n\ncat, owl';

export const sizeOf = ({ grid }) => [grid.length, grid[0].length];

export const isTyped = words => typeof words === 'string';

/** With nothing to look for, the job only has the grid read, so that the grid can still be saved and linked to. */
export function jobsOf({ grid, words, ignoreAccents, limit, picked }) {
  const jobOf = fields => toLine({ problem: 'wordsearch', ...fields, grid });
  const hasWords = (isTyped(words) ? words.trim() : words).length > 0;
  return {
    ...(hasWords && { list: jobOf({ op: 'find', words, ignoreAccents: ignoreAccents || undefined, limit }) }),
    ...(picked && { pick: jobOf(picked) }),
    ...(!hasWords && !picked && { grid: jobOf({ op: 'read' }) }),
  };
}

/** Rows as strings where that cannot change a cell: they are far quicker to send and to store. */
const packed = grid => (grid.every(row => row.every(cell => /^[A-Za-z]$/.test(cell))) ? grid.map(row => row.join('')) : grid);

/** A text with no list of its own is searched for the user's earlier words. */
export function fromReadings(readings, previous) {
  const [{ fields: { grid, words }, job }] = readings;
  const { fields: { from, to }, job: { origin } } = readings.at(-1);
  const fromBottom = ([x, y]) => [x, /top/i.test(origin) ? grid.length - 1 - y : y];
  return {
    grid: packed(grid),
    words: job.words && isTyped(job.words) ? job.words : words ?? (job.input && String(previous.words) !== String(example.words) ? previous.words : []),
    ignoreAccents: /true/i.test(job.ignoreAccents),
    limit: job.limit,
    picked: from ? { from: fromBottom(from), to: fromBottom(to) } : null,
  };
}

/** Without a pick that an edit has left outside the grid. */
export function fitted(question) {
  const [rows, columns] = sizeOf(question);
  const isInside = Object.values(question.picked ?? {}).every(([x, y]) => x < columns && y < rows);
  return isInside ? question : { ...question, picked: null };
}

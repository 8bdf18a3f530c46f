// @ts-check
// Tells a word list for the grid on show from another puzzle. The server reads almost any list as a grid too.

/** @import { Answer } from '../../gridflux.js' */
/** @typedef {(string | string[])[]} Rows */

const MOST_PARAGRAPHS_TRIED = 5;

/** @param {Rows} grid */
const rowsOf = grid => grid.map(row => [...row].join('').toUpperCase());

/** @param {string} line */
function isRowOfLetters(line) {
  const parts = line.normalize().match(/\p{L}+/gu) ?? [];
  return parts.length > 1 && 2 * parts.filter(part => part.length === 1).length > parts.length;
}

/**
 * A text is the grid's list if it is mostly words of that grid, and brings no grid of its own.
 *
 * @param {Rows} shown
 * @param {string} text
 * @param {{grid: Rows, words?: string[]} | undefined} puzzle The text as the server read it, unless that was refused.
 * @param {(grid: Rows, words: string | string[]) => Promise<Answer>} find
 */
export async function isListOf(shown, text, puzzle, find) {
  const areMostlyShown = async (/** @type {string | string[]} */ words) => {
    const { matches = [], missing = [] } = await find(shown, words);
    return matches.length > 0 && matches.length >= missing.length;
  };
  if (text.split('\n').filter(isRowOfLetters).length > 1 || !(await areMostlyShown(text))) {
    return false;
  }
  if (!puzzle) {
    // A grid with a fault is a paragraph of lines that are no such words.
    const blocks = text.trim().split(/\n\s*\n/, MOST_PARAGRAPHS_TRIED).filter(paragraph => paragraph.includes('\n'));
    return (await Promise.all(blocks.map(areMostlyShown))).every(Boolean);
  }
  const [rows, shownRows] = [rowsOf(puzzle.grid), rowsOf(shown)];
  const repeatsGrid = shownRows.some((row, at) => row === rows[0] && shownRows[at + 1] === (rows[1] ?? null));
  if (repeatsGrid || rows.length < 2 || (await areMostlyShown(rows))) {
    return !repeatsGrid;
  }
  // Two missing words of one length are no grid, unless they hold one of the others.
  return rows.length === 2 && !(await find(puzzle.grid, puzzle.words ?? [])).matches?.length;
}

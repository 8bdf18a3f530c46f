// @ts-check
// What was painted on a field, as the protocol's `set`. The server keeps the field, so a stroke sends only these.
import { costAt, entryCost, withChanges } from './field.js';

/** More would slow each job, so they then become part of the field. */
const MOST_CHANGES = 10_000;

/** @typedef {{rows: number, columns: number, bits: Uint8Array, costs: Uint16Array | undefined}} Field */
/** @typedef {{field: Field, changes: number[][]}} Drawing A change is `[row, column, cost]`, from 1, and a cost of 0 is a wall. */
/** @typedef {{row: number, column: number}} Cell */

/** @type {(Drawing & {changed: Field}) | undefined} Only the last, since each step of the history would hold megabytes. */
let made;

/**
 * @param {Drawing} drawing
 * @returns {Field}
 */
export function changedField({ field, changes }) {
  if (made?.field !== field || made.changes !== changes) {
    made = { field, changes, changed: changes.length > 0 ? withChanges(field, changes) : field };
  }
  return made.changed;
}

/**
 * Paints the cells from one to another, which may lie outside.
 *
 * @param {Drawing} drawing
 * @param {Cell} from
 * @param {Cell} to
 * @param {number | null} cost Null frees a cell at the cost that it has in the field.
 * @returns {Drawing}
 */
export function withLine({ field, changes }, from, to, cost) {
  const byCell = new Map(changes.map(change => [(change[0] - 1) * field.columns + change[1] - 1, change]));
  const length = Math.max(1, Math.abs(to.row - from.row), Math.abs(to.column - from.column));
  for (let i = 0; i <= length; i++) {
    const row = Math.round(from.row + ((to.row - from.row) * i) / length);
    const column = Math.round(from.column + ((to.column - from.column) * i) / length);
    if (row >= 0 && row < field.rows && column >= 0 && column < field.columns) {
      const wanted = cost ?? costAt(field, row, column);
      if (wanted === entryCost(field, row, column)) {
        byCell.delete(row * field.columns + column);
      } else {
        byCell.set(row * field.columns + column, [row + 1, column + 1, wanted]);
      }
    }
  }
  const painted = { field, changes: [...byCell.values()] };
  return byCell.size > MOST_CHANGES ? { field: changedField(painted), changes: [] } : painted;
}

// An escape field is `{rows, columns, bits}`, packed as in the protocol: 1 is a wall, the first cell is the highest bit,
// and each row is padded to a byte. Terrain adds `costs`, a number a cell. A field is never changed once it is made.
import { fromBase64, toBase64 } from '../common/bytes.js';

const rowBytes = columns => (columns + 7) >> 3;

export const emptyField = (rows, columns) => ({ rows, columns, bits: new Uint8Array(rows * rowBytes(columns)) });

export function isBlocked({ columns, bits }, row, column) {
  return (bits[row * rowBytes(columns) + (column >> 3)] & (0x80 >> (column & 7))) !== 0;
}

function set({ columns, bits }, row, column, blocked) {
  const [at, mask] = [row * rowBytes(columns) + (column >> 3), 0x80 >> (column & 7)];
  bits[at] = blocked ? bits[at] | mask : bits[at] & ~mask;
}

export function fieldOf(rows, columns, hasWall) {
  const field = emptyField(rows, columns);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      set(field, row, column, hasWall(row, column));
    }
  }
  return field;
}

/** A copy with these `[row, column, cost]`, from 1. A cost of 0 is a wall. */
export function withChanges(field, changes) {
  const { rows, columns } = field;
  const costs = field.costs?.slice() ?? (changes.some(([, , cost]) => cost > 1) ? new Uint16Array(rows * columns).fill(1) : undefined);
  const copy = { rows, columns, bits: field.bits.slice(), costs };
  for (const [row, column, cost] of changes) {
    set(copy, row - 1, column - 1, cost === 0);
    costs?.set([cost || 1], (row - 1) * columns + column - 1);
  }
  return copy;
}

export const fromBitsGrid = ({ rows, columns, bits }) => ({ rows, columns, bits: fromBase64(bits) });

export const toBitsGrid = ({ rows, columns, bits }) => ({ rows, columns, bits: toBase64(bits) });

export const costAt = ({ columns, costs }, row, column) => costs?.[row * columns + column] ?? 1;

/** As the protocol writes it: 0 for a wall. */
export const entryCost = (field, row, column) => (isBlocked(field, row, column) ? 0 : costAt(field, row, column));

/** Each number is a cell's cost, or 0 for a wall. */
export function fromNumbers(rows) {
  const field = fieldOf(rows.length, rows[0].length, (row, column) => rows[row][column] === 0);
  return { ...field, costs: Uint16Array.from(rows.flat(), cost => cost || 1) };
}

export function toNumbers(field) {
  const cellsOf = row => Array.from({ length: field.columns }, (_, column) => entryCost(field, row, column));
  return Array.from({ length: field.rows }, (_, row) => cellsOf(row));
}

export function toRows(field) {
  const rowText = row => Array.from({ length: field.columns }, (_, column) => (isBlocked(field, row, column) ? 'X' : 'O')).join('');
  return Array.from({ length: field.rows }, (_, row) => rowText(row));
}

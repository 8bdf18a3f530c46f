// @ts-check
// A picture as a field, by the rules of the command line: one pixel a cell, and a wall if it is darker than middle grey.

import { fieldOf } from './field.js';

const MID_GREY = 128;
const LEAST_CONTRAST = 24;
/** A tone with this share of all pixels is a region, and no blur. */
const FLAT_SHARE = 0.05;

/** @typedef {(row: number, column: number) => boolean} CellTest */
/** @typedef {[top: number, left: number, bottom: number, right: number]} Area */

/**
 * @param {ImageBitmap} picture
 * @param {string} name
 */
export function fieldOfPicture(picture, name) {
  const { width, height } = picture;
  const greys = greysOf(picture);
  requireTwoTones(greys, name);
  /** @type {CellTest} */
  const isDark = (row, column) => greys[row * width + column] < MID_GREY;
  const [top, left, bottom, right] = outerWall(height, width, isDark) ?? [0, 0, height - 1, width - 1];
  /** @type {CellTest} */
  const isWall = (row, column) => isDark(top + row, left + column);
  return fieldOf(bottom - top + 1, right - left + 1, isWall);
}

/** @param {ImageBitmap} picture */
function greysOf(picture) {
  const { width, height } = picture;
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext('2d'));
  context.fillStyle = 'white';
  context.fillRect(0, 0, width, height);
  context.drawImage(picture, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  return new Uint8Array(width * height).map((_, at) => (299 * data[4 * at] + 587 * data[4 * at + 1] + 114 * data[4 * at + 2]) / 1000);
}

/**
 * @param {Uint8Array} greys
 * @param {string} name
 */
function requireTwoTones(greys, name) {
  const shares = new Float64Array(256);
  greys.forEach(grey => (shares[grey] += 1 / greys.length));
  const middle = shares.findIndex((share, grey) => grey >= MID_GREY && share > FLAT_SHARE);
  if (middle >= 0 && shares.subarray(0, MID_GREY).some(Boolean) && shares.subarray(middle + LEAST_CONTRAST).some(share => share > FLAT_SHARE / 10)) {
    throw new Error(`${name} has a third tone, which may be free or a wall; make it black or white, or use gridflux solve with --threshold`);
  }
}

/**
 * The box around all dark pixels, if its four sides are mostly dark and it has room inside.
 *
 * @param {number} rows
 * @param {number} columns
 * @param {CellTest} isDark
 * @returns {Area | null}
 */
function outerWall(rows, columns, isDark) {
  let [top, left, bottom, right] = [rows, columns, -1, -1];
  forEachIn([0, 0, rows - 1, columns - 1], (row, column) => {
    if (isDark(row, column)) {
      [top, left, bottom, right] = [Math.min(top, row), Math.min(left, column), row, Math.max(right, column)];
    }
  });
  /** @param {Area} area */
  const freeShare = area => {
    let [free, all] = [0, 0];
    forEachIn(area, (row, column) => ([free, all] = [free + Number(!isDark(row, column)), all + 1]));
    return free / all;
  };
  /** @type {Area[]} */
  const sides = [[top, left, top, right], [bottom, left, bottom, right], [top, left, bottom, left], [top, right, bottom, right]];
  const isWalled = sides.every(side => freeShare(side) < 0.5) && freeShare([top + 1, left + 1, bottom - 1, right - 1]) > 0;
  return isWalled ? [top, left, bottom, right] : null;
}

/**
 * @param {Area} area
 * @param {(row: number, column: number) => unknown} action
 */
function forEachIn([top, left, bottom, right], action) {
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      action(row, column);
    }
  }
}

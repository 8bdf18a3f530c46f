// @ts-check
// A picture as a field, by the rules of the command line: one pixel a cell, and a wall if it is darker than a threshold.
// A test gives both the same pictures.

import { fieldOf } from './field.js';

const MID_GREY = 128;
const LEAST_CONTRAST = 24;
/** A tone with this part of all pixels is a region, and no blur. */
const PIXELS_PER_FLAT_TONE = 20;

/** @typedef {(row: number, column: number) => boolean} CellTest */
/** @typedef {[top: number, left: number, bottom: number, right: number]} Area */

/** @typedef {{threshold?: number, acceptsMargin?: boolean}} Choices */

/**
 * A refusal has a `remedy`: the label of a button, and the choices that it makes.
 *
 * @param {ImageBitmap} picture
 * @param {string} name
 * @param {Choices} choices
 */
export function fieldOfPicture(picture, name, { threshold, acceptsMargin }) {
  const { width, height } = picture;
  const greys = greysOf(picture);
  if (threshold === undefined) {
    requireTwoTones(greys, name);
  }
  /** @type {CellTest} */
  const isDark = (row, column) => greys[row * width + column] < (threshold ?? MID_GREY);
  /** @param {Area} area */
  const darkIn = ([top, left, bottom, right]) => {
    let count = 0;
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        count += Number(isDark(row, column));
      }
    }
    return count;
  };
  /** @type {Area} */
  const whole = [0, 0, height - 1, width - 1];
  const maze = mazeIn(whole, darkIn);
  const hasWayRound = darkIn([0, 0, height - 1, 0]) + darkIn([0, width - 1, height - 1, width - 1]) === 0;
  if (!acceptsMargin && (maze ? darkIn(maze) < darkIn(whole) : hasWayRound && darkIn(whole) > 0)) {
    const label = maze ? 'Cut the margin off' : 'Keep the margin';
    throw refusal(`${name} has a margin that may be part of the field or only lie round it`, label, { acceptsMargin: true });
  }
  const [top, left, bottom, right] = maze ?? whole;
  /** @type {CellTest} */
  const isWall = (row, column) => isDark(top + row, left + column);
  return fieldOf(bottom - top + 1, right - left + 1, isWall);
}

/** @type {(message: string, label: string, choices: Choices) => Error} */
const refusal = (message, label, choices) => Object.assign(new Error(message), { remedy: { label, choices } });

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
  const counts = new Uint32Array(256);
  greys.forEach(grey => counts[grey]++);
  const [darkest, lightest] = [counts.findIndex(Boolean), counts.findLastIndex(Boolean)];
  /** @type {(fault: string, threshold: number) => Error} */
  const inDoubt = (fault, threshold) => refusal(`${name} has ${fault}; walls are the pixels below the threshold`, `Threshold ${threshold}`, { threshold });
  if (darkest < lightest && darkest < MID_GREY === lightest < MID_GREY) {
    throw inDoubt(`only the greys ${darkest} to ${lightest} of 255`, (darkest + lightest + 1) >> 1);
  }
  const sumOf = (/** @type {Uint32Array} */ tones) => tones.reduce((sum, count) => sum + count, 0);
  const paper = counts.findLastIndex(count => count > greys.length / (10 * PIXELS_PER_FLAT_TONE));
  const between = counts.subarray(MID_GREY, Math.max(0, paper - LEAST_CONTRAST + 1));
  const most = Math.max(0, ...between);
  if (most > greys.length / PIXELS_PER_FLAT_TONE || sumOf(between) > sumOf(counts.subarray(0, MID_GREY))) {
    const middle = MID_GREY + between.indexOf(most);
    throw inDoubt(`a third tone, the grey ${middle} of 255, which may be free or a wall`, middle + 1);
  }
}

/**
 * A box with an outer wall and most of the dark pixels. A light row parts it from a title, and an arrow is thin beside a wall.
 *
 * @param {Area} whole
 * @param {(area: Area) => number} darkIn
 * @returns {Area | undefined}
 */
function mazeIn(whole, darkIn) {
  /** @param {Area} area */
  const darkShare = area => darkIn(area) / ((area[2] - area[0] + 1) * (area[3] - area[1] + 1));
  /** @type {(from: number, to: number, line: (at: number) => Area) => number[]} */
  const counts = (from, to, line) => Array.from({ length: to - from + 1 }, (_, at) => darkIn(line(from + at)));
  const [first, last] = darkestBand(counts(0, whole[2], row => [row, 0, row, whole[3]]));
  const [left, right] = trimmed(counts(0, whole[3], column => [first, column, last, column]));
  const [top, bottom] = trimmed(counts(first, last, row => [row, left, row, right])).map(row => first + row);
  /** @type {Area[]} */
  const [box, ...sides] = [[top, left, bottom, right], [top, left, top, right], [bottom, left, bottom, right], [top, left, bottom, left], [top, right, bottom, right]];
  const isWalled = bottom - top > 1 && right - left > 1 && sides.every(side => darkShare(side) > 0.5) && darkShare([top + 1, left + 1, bottom - 1, right - 1]) < 1;
  return isWalled && 2 * darkIn(box) > darkIn(whole) && 10 * darkIn(box) > 9 * darkIn([first, 0, last, whole[3]]) ? box : undefined;
}

/**
 * The first index and the last whose count is half the largest.
 *
 * @param {number[]} counts
 */
function trimmed(counts) {
  const most = counts.reduce((one, other) => Math.max(one, other));
  return [counts.findIndex(count => 2 * count >= most), counts.findLastIndex(count => 2 * count >= most)];
}

/**
 * The first index and the last of the run without a zero that has the largest sum.
 *
 * @param {number[]} counts
 */
function darkestBand(counts) {
  let [band, most, from, sum] = [[0, 0], 0, 0, 0];
  counts.forEach((count, at) => {
    [from, sum] = count === 0 ? [at + 1, 0] : [from, sum + count];
    [band, most] = sum > most ? [[from, at], sum] : [band, most];
  });
  return band;
}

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
  const [top, left, bottom, right] = mazeIn([0, 0, height - 1, width - 1], isDark) ?? [0, 0, height - 1, width - 1];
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
  const sumOf = (/** @type {Float64Array} */ tones) => tones.reduce((sum, share) => sum + share, 0);
  const [dark, light] = [shares.subarray(0, MID_GREY), shares.subarray(MID_GREY)];
  if (shares.filter(Boolean).length > 1 && !(dark.some(Boolean) && light.some(Boolean))) {
    throw new Error(`${name} has all its tones on one side of middle grey; make it black and white, or use gridflux solve with --threshold`);
  }
  const paper = shares.findLastIndex(share => share > FLAT_SHARE / 10);
  const between = shares.subarray(MID_GREY, Math.max(0, paper - LEAST_CONTRAST + 1));
  if (between.some(share => share > FLAT_SHARE) || sumOf(between) > sumOf(dark)) {
    throw new Error(`${name} has a third tone, which may be free or a wall; make it black or white, or use gridflux solve with --threshold`);
  }
}

/**
 * A box with an outer wall and most of the dark pixels. A light row parts it from a title, and an arrow is thin beside a wall.
 *
 * @param {Area} whole
 * @param {CellTest} isDark
 * @returns {Area | undefined}
 */
function mazeIn(whole, isDark) {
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
  /** @param {Area} area */
  const darkShare = area => darkIn(area) / ((area[2] - area[0] + 1) * (area[3] - area[1] + 1));
  /** @type {(from: number, to: number, line: (at: number) => Area) => number[]} */
  const counts = (from, to, line) => Array.from({ length: to - from + 1 }, (_, at) => darkIn(line(from + at)));
  const [first, last] = darkestBand(counts(0, whole[2], row => [row, 0, row, whole[3]]));
  const [left, right] = trimmed(counts(0, whole[3], column => [first, column, last, column]));
  const [top, bottom] = trimmed(counts(first, last, row => [row, left, row, right])).map(row => first + row);
  /** @type {Area[]} */
  const [box, ...sides] = [[top, left, bottom, right], [top, left, top, right], [bottom, left, bottom, right], [top, left, bottom, left], [top, right, bottom, right]];
  const isWalled = sides.every(side => darkShare(side) > 0.5) && darkShare([top + 1, left + 1, bottom - 1, right - 1]) < 1;
  return isWalled && 2 * darkIn(box) > darkIn(whole) && darkIn(box) > 0.9 * darkIn([first, 0, last, whole[3]]) ? box : undefined;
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

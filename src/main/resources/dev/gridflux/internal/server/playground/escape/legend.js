// @ts-check
// The shades of a field's picture, and the list that explains them.
import { element } from '../common/dom.js';
import { number } from '../common/format.js';

const MOST_LISTED_COSTS = 5;

/** How much of the accent a cell in reach gets. */
export const REACH_SHARE = 0.25;

/** @type {WeakMap<Uint16Array, number[]>} */
const costsByTerrain = new WeakMap();

/**
 * The costs that a field has, rising.
 *
 * @param {{costs?: Uint16Array}} field
 */
export function costsIn({ costs }) {
  if (costs && !costsByTerrain.has(costs)) {
    const isUsed = new Uint8Array(1 << 16);
    for (let at = 0; at < costs.length; at++) {
      isUsed[costs[at]] = 1;
    }
    costsByTerrain.set(costs, [...isUsed.keys()].filter(cost => isUsed[cost]));
  }
  return (costs && costsByTerrain.get(costs)) ?? [1];
}

/**
 * How much brown a cell gets.
 *
 * @param {number} cost
 * @param {number} dearest
 */
export const terrainShare = (cost, dearest) => (cost <= 1 ? 0 : 0.15 + (0.6 * Math.log(cost)) / Math.log(dearest));

/**
 * @param {HTMLElement} list
 * @param {{costs?: Uint16Array}} field
 * @param {boolean} showsReach
 */
export function showLegend(list, field, showsReach) {
  const costs = costsIn(field);
  const count = Math.min(costs.length, MOST_LISTED_COSTS);
  const listed = Array.from({ length: count }, (_, at) => costs[Math.round((at * (costs.length - 1)) / Math.max(1, count - 1))]);
  list.replaceChildren(
    item('wall', 'wall', 1),
    ...listed.map(cost => item(field.costs ? `costs ${number(cost)}` : 'free', 'terrain', terrainShare(cost, costs[costs.length - 1]))),
    ...(showsReach ? [item('in reach', 'accent', REACH_SHARE)] : []),
  );
}

/**
 * @param {string} label
 * @param {string} colour
 * @param {number} share
 */
function item(label, colour, share) {
  const made = element('li', '', label);
  made.style.setProperty('--shown', `color-mix(in srgb, var(--${colour}) ${100 * share}%, var(--paper))`);
  return made;
}

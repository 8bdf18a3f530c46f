// @ts-check
// An escape scene's answer in words.
import { counted, dimensions, joined, number } from '../common/format.js';
import { whole } from './model.js';
import { routeOf } from './route.js';

/** @import { Answer } from '../../gridflux.js' */
/** @typedef {{question: Record<string, any>, answers: {reach?: Answer}[], result: (name: string) => Answer}} Scene */

/**
 * `nearest` is the change to the question that gives a route to the nearest cell, if there is no route without it.
 *
 * @param {Scene} scene
 * @returns {{headline: string, detail: string, nearest?: object}}
 */
export function outcomeOf(scene) {
  const { field, isBinary, shows } = scene.question;
  const { cost, reason, count, partial, waypoints } = scene.result('route');
  const [start, goal] = [scene.question.start, scene.question.goal].map(whole);
  const read = joined(dimensions(field.rows, field.columns), isBinary && '1 is a wall: if it is free, type 0 under Characters that are walls');
  const route = routeOf(scene);
  if (shows === 'reach') {
    return { headline: `In reach: ${counted(count, 'cell')}`, detail: joined(start ? 'from the start' : 'of the goal', read) };
  }
  if (route) {
    const cells = counted(route.length, 'cell');
    const jumps = counted(route.legs.filter((/** @type {{isJump: boolean}} */ leg) => leg.isJump).length, 'jump');
    const short = partial && `it ends at the nearest cell, row ${number(route.goal[0])}, column ${number(route.goal[1])}`;
    const detail = joined(short, cost !== undefined && cells, jumps, waypoints && counted(waypoints.length, 'waypoint'), read);
    const measure = cost === undefined ? cells : Number(cost.toFixed(2));
    return { headline: `${partial ? 'Partial' : cost === undefined ? 'Shortest' : 'Cheapest'} route: ${measure}`, detail };
  }
  const fault = scene.question.size > 1 ? 'has no room for the unit' : '';
  /** @type {Record<string, string>} */
  const why = {
    start_blocked: start ? `the start ${fault || 'is on a wall'}` : `the top row ${fault || 'is all wall'}: place the start`,
    goal_blocked: goal ? `the goal ${fault || 'is on a wall'}` : `the bottom row ${fault || 'is all wall'}: place the goal`,
    unreachable: `from the ${start ? 'start' : 'top row'} to the ${goal ? 'goal' : 'bottom row'}`,
  };
  const [{ reach }] = scene.answers;
  const nearest = reach?.count ? (goal ? { nearest: true } : { goal: lowestCell(reach) }) : undefined;
  return { headline: 'No route', detail: joined(why[String(reason)], read), nearest };
}

/** @param {Answer} reach */
function lowestCell({ corner = [], steps = [] }) {
  return [corner[0] + steps.length - 1, corner[1] + steps[steps.length - 1].search(/[^.]/)];
}

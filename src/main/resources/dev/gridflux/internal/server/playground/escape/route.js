// A result's route, made ready to draw.
import { jumpsIn } from './model.js';

const STEPS = { N: [-1, 0], S: [1, 0], E: [0, 1], W: [0, -1], V: [0, -1], 7: [-1, -1], 9: [-1, 1], 1: [1, -1], 3: [1, 1] };

const routes = new WeakMap();

/**
 * Null if there is none, and otherwise `{length, cells, legs, start, goal, area}`. The legs are straight runs of steps
 * and single jumps, between the middles of cells.
 */
export function routeOf(scene) {
  const result = scene.result('route');
  if (result?.solvable && !routes.has(result)) {
    routes.set(result, trace(result, jumpsIn(scene.question.moves).map(offsetOf)));
  }
  return routes.get(result) ?? null;
}

/** Of a jump that the server has accepted. */
function offsetOf(jump) {
  const parts = [...jump.toUpperCase().matchAll(/(\d+)\s*([NSEWV])/g)];
  return [0, 1].map(axis => parts.reduce((sum, [, count, way]) => sum + count * STEPS[way][axis], 0));
}

function cellsOf({ path, waypoints, start, steps }, jumps) {
  let cell = start;
  const after = letter => {
    const [down, across] = STEPS[letter] ?? jumps[letter.charCodeAt(0) - 'a'.charCodeAt(0)];
    return (cell = [cell[0] + down, cell[1] + across]);
  };
  return path ?? waypoints ?? [start, ...Array.from(steps, after)];
}

function trace(result, jumps) {
  const cells = cellsOf(result, jumps);
  const legs = [];
  const area = { top: Infinity, left: Infinity, bottom: 0, right: 0 };
  let [start, goal] = [];
  for (const cell of cells) {
    const [row, column] = cell;
    area.top = Math.min(area.top, row - 1);
    area.left = Math.min(area.left, column - 1);
    area.bottom = Math.max(area.bottom, row);
    area.right = Math.max(area.right, column);
    if (goal) {
      addMove(legs, jumps, goal[1] - 0.5, goal[0] - 0.5, column - 0.5, row - 0.5);
    }
    start ??= cell;
    goal = cell;
  }
  return { length: result.length, cells, legs, start, goal, area };
}

/** A jump is cheaper than any other way to its end, so a move that fits one is one, unless it is a plain step. */
function addMove(legs, jumps, x0, y0, x1, y1) {
  const isJump = Math.abs(y1 - y0) + Math.abs(x1 - x0) > 1 && jumps.some(([down, across]) => down === y1 - y0 && across === x1 - x0);
  const last = legs.at(-1);
  const [across, down] = last ? [last.x1 - last.x0, last.y1 - last.y0] : [];
  const goesStraightOn = Math.sign(across) === x1 - x0 && Math.sign(down) === y1 - y0 && across * (y1 - y0) === down * (x1 - x0);
  if (goesStraightOn && !isJump && !last.isJump) {
    Object.assign(last, { x1, y1 });
  } else {
    legs.push({ x0, y0, x1, y1, isJump });
  }
}

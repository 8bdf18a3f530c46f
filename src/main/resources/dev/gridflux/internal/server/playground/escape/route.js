// A result's route, made ready to draw.

const STEPS = { N: [-1, 0], S: [1, 0], E: [0, 1], W: [0, -1], 7: [-1, -1], 9: [-1, 1], 1: [1, -1], 3: [1, 1] };

const routes = new WeakMap();

/**
 * Null if there is none, and otherwise `{length, legs, start, goal, area}`. The legs are straight runs of steps and
 * single jumps, between the middles of cells.
 */
export function routeOf(scene) {
  const result = scene.result('route');
  if (result?.solvable && !routes.has(result)) {
    routes.set(result, trace(result, scene.question.diagonal));
  }
  return routes.get(result) ?? null;
}

function* cellsOf({ path, start, steps }) {
  if (path) {
    yield* path;
  } else {
    let cell = start;
    yield cell;
    for (const letter of steps) {
      yield (cell = [cell[0] + STEPS[letter][0], cell[1] + STEPS[letter][1]]);
    }
  }
}

function trace(result, diagonal) {
  const legs = [];
  const area = { top: Infinity, left: Infinity, bottom: 0, right: 0 };
  let [start, goal] = [];
  for (const cell of cellsOf(result)) {
    const [row, column] = cell;
    area.top = Math.min(area.top, row - 1);
    area.left = Math.min(area.left, column - 1);
    area.bottom = Math.max(area.bottom, row);
    area.right = Math.max(area.right, column);
    if (goal) {
      addMove(legs, diagonal, goal[1] - 0.5, goal[0] - 0.5, column - 0.5, row - 0.5);
    }
    start ??= cell;
    goal = cell;
  }
  return { length: result.length, legs, start, goal, area };
}

function addMove(legs, diagonal, x0, y0, x1, y1) {
  const [down, across] = [Math.abs(y1 - y0), Math.abs(x1 - x0)];
  const isJump = (diagonal ? Math.max(down, across) : down + across) > 1;
  const last = legs.at(-1);
  if (last && !isJump && !last.isJump && Math.sign(last.x1 - last.x0) === x1 - x0 && Math.sign(last.y1 - last.y0) === y1 - y0) {
    Object.assign(last, { x1, y1 });
  } else {
    legs.push({ x0, y0, x1, y1, isJump });
  }
}

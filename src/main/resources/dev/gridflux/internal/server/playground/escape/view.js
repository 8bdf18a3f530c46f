// The escape view: paint a field, place its ends, edit the jumps, see the route.
import { numberIn, setValue } from '../common/dom.js';
import { counted, dimensions, joined } from '../common/format.js';
import { clamp } from '../common/math.js';
import { PuzzleView } from '../puzzle/view.js';
import { costAt, emptyField, isBlocked, withLine } from './field.js';
import * as model from './model.js';
import { EscapePicture, markerRadius } from './picture.js';
import { maze, scattered } from './presets.js';
import { routeOf } from './route.js';

/** Without jumps, more than two fifths of walls nearly always leave no route. */
const DENSITY_BY_JUMPS = [0.3, 0.35];

const PRESETS = {
  random: jumps => scattered(model.ROWS, model.COLUMNS, DENSITY_BY_JUMPS[jumps] ?? 0.55),
  maze: () => maze(model.ROWS, model.COLUMNS),
  empty: () => emptyField(model.ROWS, model.COLUMNS),
  large: jumps => scattered(1000, 1000, DENSITY_BY_JUMPS[jumps] ?? 0.55),
};

const ENDS = { start: 'S', goal: 'G' };
/** In pixels: how near to a marker a finger must come to take it. */
const FINGER_REACH = 16;

const priceOf = (field, row, column) => (field.costs ? `costs ${costAt(field, row, column)}` : 'free');

const toEnd = ({ row, column }) => [row + 1, column + 1];

export class EscapeView extends PuzzleView {
  #picture = new EscapePicture();

  constructor(section, app) {
    super(section, app, model);
    this.stage.attach({
      click: cell => this.#click(cell),
      dragFrom: (cell, isTouch) => this.#dragFrom(cell, isTouch),
      describe: ({ row, column }) => `row ${row + 1}, column ${column + 1}: ${isBlocked(this.question.field, row, column) ? 'wall' : priceOf(this.question.field, row, column)}`,
      keys: { s: cell => this.#toggleEnd('start', cell), g: cell => this.#toggleEnd('goal', cell) },
    });
    this.find('#moves').addEventListener('input', event => this.change({ moves: event.target.value }, 'moves'));
    this.find('#diagonal').addEventListener('change', event => this.change({ diagonal: event.target.checked }));
    this.find('#blocked').addEventListener('change', () => this.reopen());
    this.find('.fit-route').addEventListener('click', () => this.stage.canvas.viewport.fit(routeOf(this.scene)?.area));
    for (const name of Object.keys(ENDS)) {
      this.find(`#${name}`).addEventListener('input', () => {
        const end = this.#inputsOf(name).map(numberIn);
        this.change({ [name]: end.every(part => part === null) ? null : end }, name);
      });
      this.find(`#${name} button`).addEventListener('click', () => this.change({ [name]: null }));
    }
    for (const button of section.querySelectorAll('[data-preset]')) {
      button.addEventListener('click', () => {
        const field = PRESETS[button.dataset.preset](model.jumpsIn(this.question.moves).length);
        this.replace({ ...this.question, field, start: null, goal: null, isBinary: false });
      });
    }
  }

  get readerOptions() {
    return { blocked: this.find('#blocked').value || undefined };
  }

  clearReaderOptions() {
    this.find('#blocked').value = '';
  }

  fillControls(question) {
    this.find('#diagonal').checked = Boolean(question.diagonal);
    setValue(this.find('#moves'), question.moves);
    for (const name of Object.keys(ENDS)) {
      this.#inputsOf(name).forEach((input, axis) => setValue(input, question[name]?.[axis] ?? null));
    }
  }

  draw(context, colour, viewport, scene) {
    this.#picture.draw(context, colour, viewport, { field: scene.question.field, route: routeOf(scene), markers: markersOf(scene) });
  }

  describe(scene) {
    const { field, isBinary } = scene.question;
    const { cost, reason } = scene.result('route');
    const route = routeOf(scene);
    const read = joined(dimensions(field.rows, field.columns), isBinary && '1 is a wall: if it is free, type 0 under Characters that are walls');
    if (route) {
      const cells = counted(route.length, 'cell');
      const jumps = counted(route.legs.filter(leg => leg.isJump).length, 'jump');
      return cost === undefined
        ? { headline: `Shortest route: ${cells}`, detail: joined(jumps, read) }
        : { headline: `Cheapest route: ${Number(cost.toFixed(2))}`, detail: joined(cells, jumps, read) };
    }
    const [start, goal] = [scene.question.start, scene.question.goal].map(model.whole);
    const why = {
      start_blocked: start ? 'the start is on a wall' : 'the top row is all wall: place the start',
      goal_blocked: goal ? 'the goal is on a wall' : 'the bottom row is all wall: place the goal',
      unreachable: `from the ${start ? 'start' : 'top row'} to the ${goal ? 'goal' : 'bottom row'}`,
    };
    return { headline: 'No route', detail: joined(why[reason], read) };
  }

  get #tool() {
    return this.find('[name=tool]:checked').value;
  }

  #inputsOf(name) {
    return [...this.section.querySelectorAll(`#${name} input`)];
  }

  #click(cell) {
    if (this.#tool === 'walls') {
      this.#stroke(cell)(cell);
    } else if (this.#tool in ENDS) {
      this.#toggleEnd(this.#tool, cell);
    }
  }

  #toggleEnd(name, cell) {
    this.change({ [name]: String(this.question[name]) === String(toEnd(cell)) ? null : toEnd(cell) });
  }

  /** A marker can be dragged with any tool. Elsewhere a finger scrolls, unless it is told to draw. */
  #dragFrom(cell, isTouch) {
    const { viewport } = this.stage.canvas;
    const reach = Math.max(markerRadius(viewport), isTouch ? FINGER_REACH : 0);
    const marker = markersOf(this.scene).find(({ cell: { row, column } }) => Math.hypot(row - cell.row, column - cell.column) * viewport.scale <= reach);
    if (marker) {
      return this.#moveEnd(marker.name);
    }
    if (this.#tool === 'pan' || (isTouch && !this.find('#finger-draws').checked)) {
      return null;
    }
    return this.#tool === 'walls' ? this.#stroke(cell) : this.#moveEnd(this.#tool);
  }

  #moveEnd(name) {
    const group = Symbol();
    return ({ row, column }) => {
      const { rows, columns } = this.question.field;
      this.change({ [name]: toEnd({ row: clamp(row, 0, rows - 1), column: clamp(column, 0, columns - 1) }) }, group);
    };
  }

  /** A stroke adds walls if it starts on a free cell, and removes them if it starts on one. */
  #stroke(first) {
    const group = Symbol();
    const blocks = !isBlocked(this.question.field, first.row, first.column);
    let last = first;
    return cell => {
      this.change({ field: withLine(this.question.field, last, cell, blocks) }, group);
      last = cell;
    };
  }
}

/** The ends that the user placed, or else those that the route chose. */
function markersOf(scene) {
  const route = routeOf(scene);
  return Object.entries(ENDS).flatMap(([name, letter]) => {
    const [row, column] = model.whole(scene.question[name]) ?? route?.[name] ?? [];
    return row && column ? [{ name, letter, cell: { row: row - 1, column: column - 1 }, isPlaced: model.whole(scene.question[name]) !== null }] : [];
  });
}

// The escape view: paint a field, place its ends, edit the jumps, see the route or the reach.
import { numberIn, setValue } from '../common/dom.js';
import { clamp } from '../common/math.js';
import { toLine } from '../common/server.js';
import { kindOf } from '../puzzle/reader.js';
import { PuzzleView } from '../puzzle/view.js';
import { changedField, withLine } from './changes.js';
import { costAt, emptyField, isBlocked } from './field.js';
import { showLegend } from './legend.js';
import * as model from './model.js';
import { outcomeOf } from './outcome.js';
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
const DEAREST = 65_535;
/** The members of the question that one control each holds. */
const CONTROLS = { moves: '#moves', diagonal: '#diagonal', size: '#unit', nearest: '#nearest', maxCost: '#max-cost' };

const nameOf = (field, row, column) => (isBlocked(field, row, column) ? 'wall' : field.costs ? `costs ${costAt(field, row, column)}` : 'free');

const reachOf = scene => (scene.question.shows === 'reach' ? scene.result('route') : scene.answers[0]?.reach);

const toEnd = ({ row, column }) => [row + 1, column + 1];

export class EscapeView extends PuzzleView {
  #picture = new EscapePicture();
  /** The last `keep` job: `{line, controller, answer}`. */
  #keep = null;
  /** Wall characters that are not in use yet, and the source beside which they were typed: `{blocked, source}`. */
  #draft = null;

  constructor(section, app) {
    super(section, app, model);
    this.stage.attach({
      click: cell => this.#click(cell),
      dragFrom: (cell, isTouch) => this.#dragFrom(cell, isTouch),
      describe: ({ row, column }) => `row ${row + 1}, column ${column + 1}: ${nameOf(changedField(this.question), row, column)}`,
      keys: { s: cell => this.#toggleEnd('start', cell), g: cell => this.#toggleEnd('goal', cell) },
    });
    for (const [name, selector] of Object.entries(CONTROLS)) {
      this.find(selector).addEventListener('input', ({ target }) => {
        const isBox = target.type === 'checkbox';
        this.change({ [name]: isBox ? target.checked : target.type === 'number' ? numberIn(target) : target.value }, isBox ? null : name);
      });
    }
    this.find('#shows').addEventListener('change', ({ target: { value: shows } }) => {
      const { start, goal } = this.question;
      this.change({ shows, start: shows === 'reach' && !start && !goal ? routeOf(this.scene)?.start ?? null : start });
    });
    this.find('#brush').addEventListener('input', () => (this.find('[value=terrain]').checked = true));
    this.find('#threshold').addEventListener('change', ({ target }) => target.reportValidity() && this.reread({ threshold: numberIn(target) ?? undefined }));
    this.find('#blocked').addEventListener('keydown', ({ key }) => key === 'Enter' && this.#useWalls());
    this.find('#blocked').addEventListener('input', ({ target }) => (this.#draft = { blocked: target.value, source: this.source }));
    // On the way to a file or a paste, the characters are meant for that.
    this.find('#blocked').addEventListener('blur', ({ relatedTarget }) => relatedTarget && !relatedTarget.matches('.choose, .text') && this.#useWalls());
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
        this.replace({ ...this.question, field, changes: [], start: null, goal: null, isBinary: false, source: null });
      });
    }
  }

  /** Characters that are not in use yet are for the next text. */
  choicesFor(isEdit) {
    const isUsedUp = !isEdit && this.source === this.question.source;
    return { blocked: (this.#draft?.blocked ?? (isUsedUp ? '' : this.source?.choices.blocked)) || undefined };
  }

  fillControls(question, source) {
    for (const [name, selector] of Object.entries(CONTROLS)) {
      setValue(this.find(selector), question[name]);
    }
    for (const name of Object.keys(ENDS)) {
      this.#inputsOf(name).forEach((input, axis) => setValue(input, question[name]?.[axis] ?? null));
    }
    this.find(`#shows [value=${question.shows}]`).checked = true;
    this.find('#max-cost').closest('label').hidden = question.shows !== 'reach';
    this.find('#nearest').closest('label').hidden = question.shows === 'reach';
    this.find('#threshold').closest('label').hidden = kindOf(source) !== 'picture';
    this.#draft = this.#draft?.source === source ? this.#draft : null;
    setValue(this.find('#blocked'), this.#draft?.blocked ?? source?.choices.blocked ?? '');
    setValue(this.find('#threshold'), source?.choices.threshold ?? null);
  }

  async solve(scene, signal) {
    if (scene.unanswered.length === 0) {
      return;
    }
    const { question } = scene;
    // A field that cannot be kept is sent whole, and so is solved or gets its own error.
    const kept = (await this.#kept(model.keepJobOf(question))).result?.kept;
    const ask = asked => this.server.ask(kept ? toLine({ problem: 'escape', kept, ...model.queryOf(asked) }) : model.jobsOf(asked).route, signal);
    const answer = await ask(question);
    if (answer.result?.solvable === false || answer.result?.partial) {
      const reach = model.whole(question.start) ? ask({ ...question, shows: 'reach', maxCost: null }) : this.server.ask(model.reachOfTopRow(question), signal);
      answer.reach = (await reach).result;
    }
    scene.setAnswer('route', answer);
  }

  draw(context, colour, viewport, scene) {
    const { size, shows } = scene.question;
    const parts = { field: changedField(scene.question), route: routeOf(scene), reach: reachOf(scene), markers: markersOf(scene) };
    this.#picture.draw(context, colour, viewport, { ...parts, size: scene.error ? 1 : size, hasWaypoints: shows === 'waypoints' });
  }

  sceneShown(scene) {
    showLegend(this.find('#shades'), changedField(scene.question), reachOf(scene)?.count > 0);
  }

  describe(scene) {
    const { headline, detail, nearest } = outcomeOf(scene);
    return { headline, detail, action: nearest && { label: 'Go to the nearest cell', run: () => this.change(nearest) } };
  }

  explain({ field, message }) {
    const { shows, start, goal } = this.scene.question;
    return field === 'start' && shows === 'reach' && !model.whole(start) && !model.whole(goal) ? 'Place the start or the goal to see its reach.' : message;
  }

  /** It outlives the strokes that wait for it. */
  #kept(line) {
    if (this.#keep?.line !== line) {
      this.#keep?.controller.abort();
      const controller = new AbortController();
      this.#keep = { line, controller, answer: this.server.ask(line, controller.signal) };
    }
    return this.#keep.answer;
  }

  #useWalls() {
    const { blocked } = this.choicesFor(true);
    if (kindOf(this.source) === 'text' && blocked !== this.source.choices.blocked) {
      this.reread({ blocked });
    }
  }

  get #tool() {
    return this.find('[name=tool]:checked').value;
  }

  #inputsOf(name) {
    return [...this.section.querySelectorAll(`#${name} input`)];
  }

  #click(cell) {
    if (this.#tool in ENDS) {
      this.#toggleEnd(this.#tool, cell);
    } else if (this.#tool !== 'pan') {
      this.#stroke(cell)(cell);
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
    return this.#tool in ENDS ? this.#moveEnd(this.#tool) : this.#stroke(cell);
  }

  #moveEnd(name) {
    const group = Symbol();
    return ({ row, column }) => {
      const { rows, columns } = this.question.field;
      this.change({ [name]: toEnd({ row: clamp(row, 0, rows - 1), column: clamp(column, 0, columns - 1) }) }, group);
    };
  }

  /** A stroke of walls adds them if it starts on a free cell, and removes them if it starts on one. */
  #stroke(first) {
    const group = Symbol();
    const brush = clamp(Math.round(numberIn(this.find('#brush'))), 1, DEAREST);
    const cost = this.#tool === 'terrain' ? brush : isBlocked(changedField(this.question), first.row, first.column) ? null : 0;
    let last = first;
    return cell => {
      this.change(withLine(this.question, last, cell, cost), group);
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

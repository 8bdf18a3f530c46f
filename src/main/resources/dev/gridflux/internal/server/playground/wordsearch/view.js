// The word search view: type words to find them, or pick two ends to read one.
import { element, setValue } from '../common/dom.js';
import { counted, dimensions, joined, number, shortened } from '../common/format.js';
import { PuzzleView } from '../puzzle/view.js';
import { isListOf } from './list.js';
import * as model from './model.js';
import { drawWords, wordColour } from './picture.js';

const MOST_LISTED = 1000;
const MOST_MARKED = 10_000;

const place = ([x, y]) => `(${x}, ${y})`;

const areInLine = ([x0, y0], [x1, y1]) => x0 === x1 || y0 === y1 || Math.abs(x1 - x0) === Math.abs(y1 - y0);

export class WordSearchView extends PuzzleView {
  /** The end of a word that waits for its other end: `{grid, point}`. */
  #firstEnd = null;

  constructor(section, app) {
    super(section, app, model);
    this.stage.attach({
      click: cell => this.#pick(this.#toPoint(cell)),
      dragFrom: (cell, isTouch) => (isTouch ? null : this.#dragFrom(this.#toPoint(cell))),
      describe: cell => `${place(this.#toPoint(cell))}: ${this.scene.question.grid[cell.row][cell.column]}`,
      keys: { escape: () => this.#clearPick() },
    });
    this.find('#words').addEventListener('input', event => this.change({ words: event.target.value }, 'words'));
    this.find('#ignore-accents').addEventListener('change', event => this.change({ ignoreAccents: event.target.checked }));
    this.find('#pick button').addEventListener('click', () => this.#clearPick());
  }

  async partsIn(text, readings, signal) {
    const find = async (grid, words) => {
      const { list } = model.jobsOf({ grid, words, ignoreAccents: this.question.ignoreAccents });
      return (list && (await this.server.ask(list, signal)).result) ?? {};
    };
    return (await isListOf(this.question.grid, text, readings?.[0].fields, find)) ? { words: text } : null;
  }

  choicesFor(isEdit) {
    return { ignoreAccents: (isEdit && this.question.ignoreAccents) || undefined };
  }

  fillControls({ words, ignoreAccents }) {
    setValue(this.find('#words'), model.isTyped(words) ? words : words.join(', '));
    setValue(this.find('#ignore-accents'), ignoreAccents);
  }

  draw(context, colour, viewport, scene) {
    const { grid, picked } = scene.question;
    const marks = scene.result('list')?.matches.slice(0, MOST_MARKED) ?? [];
    const point = this.#firstEnd?.point;
    drawWords(context, colour, viewport, { grid, marks, picked: point ? { from: point, to: point } : picked });
  }

  describe(scene) {
    const grid = `${dimensions(...model.sizeOf(scene.question))} grid`;
    if (!scene.result('list')) {
      return { headline: shortened(scene.result('pick')?.word ?? 'Type words to find', 40), detail: grid };
    }
    const { matches, missing } = scene.result('list');
    const found = scene.question.limit > 1 ? new Set(matches.map(match => match.word)).size : matches.length;
    return {
      headline: `Found ${number(found)} of ${counted(found + missing.length, 'word')}`,
      detail: joined(missing.length > 0 && `${number(missing.length)} missing`, grid),
    };
  }

  sceneShown(scene) {
    if (this.#firstEnd?.grid !== scene.question.grid) {
      this.#firstEnd = null;
    }
    this.#showPick();
    const { matches = [], missing = [] } = scene.result('list') ?? {};
    this.find('#legend').replaceChildren(...listed(missing, missingItem, 'missing'), ...listed(matches, foundItem, 'found'));
  }

  #toPoint({ row, column }) {
    return [column, this.scene.question.grid.length - 1 - row];
  }

  /** A cell that is not in line with the first end becomes the first end. */
  #pick(point) {
    const from = this.#firstEnd?.point;
    if (from && areInLine(from, point)) {
      this.#firstEnd = null;
      this.change({ picked: { from, to: point } });
    } else {
      this.#firstEnd = { grid: this.scene.question.grid, point };
      this.#showPick();
    }
  }

  #dragFrom(from) {
    const group = Symbol();
    return cell => {
      const to = this.#toPoint(cell);
      if (this.stage.canvas.viewport.contains(cell) && areInLine(from, to)) {
        this.#firstEnd = null;
        this.change({ picked: { from, to } }, group);
      }
    };
  }

  #clearPick() {
    this.#firstEnd = null;
    this.change({ picked: null });
  }

  #showPick() {
    const { picked } = this.scene.question;
    const word = this.scene.result('pick')?.word;
    let parts = ['Click the two ends of a word to read it.'];
    if (this.#firstEnd) {
      parts = [`From ${place(this.#firstEnd.point)}: now pick the other end.`];
    } else if (word) {
      parts = [element('strong', 'word', shortened(word, 60)), ` ${place(picked.from)} to ${place(picked.to)}`];
    }
    this.find('#pick p').replaceChildren(...parts);
    this.find('#pick button').hidden = !this.#firstEnd && !picked;
    this.stage.canvas.redraw();
  }
}

function listed(entries, toItem, adjective) {
  const more = entries.length > MOST_LISTED ? [element('li', 'hint', `and ${number(entries.length - MOST_LISTED)} more ${adjective}`)] : [];
  return [...entries.slice(0, MOST_LISTED).map(toItem), ...more];
}

const missingItem = word => element('li', 'missing', shortened(word, 40), element('span', 'unseen', ' (missing)'));

function foundItem({ word, from, to }, index) {
  const item = Object.assign(element('li', 'found', shortened(word, 40)), { title: `${place(from)} to ${place(to)}` });
  item.style.setProperty('--dot', `var(--${wordColour(index)})`);
  return item;
}

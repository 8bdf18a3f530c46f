// The card with a puzzle's picture: the outcome above it, and the buttons around it.
import { attachGestures, ZOOM_STEP } from '../canvas/gestures.js';
import { GridCanvas } from '../canvas/grid-canvas.js';
import { download, fromTemplate, setText } from '../common/dom.js';

export class Stage {
  element = fromTemplate('stage');
  canvas;

  #action = null;

  /** Goes first in a view's `section`, and takes in what that has marked `above-picture`, `below-picture` or `tool`. */
  constructor(section, draw, { undo, redo }) {
    this.#find('canvas').before(...section.querySelectorAll('.above-picture'));
    this.#find('canvas').after(...section.querySelectorAll('.below-picture'));
    this.#find('.fit').after(...section.querySelectorAll('.tool'));
    this.#find('canvas').ariaLabel = section.dataset.picture;
    section.prepend(this.element);
    this.#steadyOutcome();
    this.canvas = new GridCanvas(this.#find('canvas'), draw);
    const { viewport } = this.canvas;
    const buttons = {
      '.action': () => this.#action.run(),
      '.undo': undo,
      '.redo': redo,
      '.zoom-in': () => viewport.zoom(ZOOM_STEP),
      '.zoom-out': () => viewport.zoom(1 / ZOOM_STEP),
      '.fit': () => viewport.fit(),
      '.save-picture': async () => download(await this.canvas.toPng(), `${section.id}.png`),
    };
    for (const [selector, run] of Object.entries(buttons)) {
      this.#find(selector).addEventListener('click', run);
    }
  }

  /** Lets the picture be zoomed and worked on. `tool` is as for `attachGestures`, with `describe(cell)` for `point`. */
  attach(tool) {
    Object.assign(this.canvas.element, { role: 'application', tabIndex: 0 });
    this.element.classList.add('interactive');
    const unlessFaded = use => (...place) => (this.element.classList.contains('faded') ? null : use(...place));
    const point = cell => setText(this.#find('.place'), cell ? tool.describe(cell) : '');
    attachGestures(this.canvas, { keys: tool.keys, click: unlessFaded(tool.click), dragFrom: unlessFaded(tool.dragFrom), point });
  }

  /** `action` is a button's `{label, run}`. A picture that is not the subject of the outcome is faded. */
  showOutcome({ headline, detail = '', action = null, isError = false, isFaded = false }) {
    const button = this.#find('.action');
    if (!action && document.activeElement === button) {
      this.#find('.outcome').focus();
    }
    this.#action = action;
    button.hidden = !action;
    setText(button, action?.label ?? '');
    setText(this.#find('.headline'), headline);
    setText(this.#find('.detail'), detail);
    this.element.classList.toggle('failed', isError);
    this.element.classList.toggle('faded', isFaded);
    this.#find('.save-picture').disabled = isFaded;
  }

  /** The buttons are never `disabled`, which would drop the keyboard's focus. */
  showHistory(canUndo, canRedo) {
    this.#find('.undo').ariaDisabled = String(!canUndo);
    this.#find('.redo').ariaDisabled = String(!canRedo);
  }

  /** The outcome takes the room that its text needs. It never gives room back, nor takes any while a finger is on the picture. */
  #steadyOutcome() {
    const [outcome, canvas] = [this.#find('.outcome'), this.#find('canvas')];
    const keepRoom = () => (outcome.style.minHeight = `${outcome.getBoundingClientRect().height}px`);
    canvas.addEventListener('pointerdown', () => (outcome.style.height = keepRoom()));
    canvas.addEventListener('lostpointercapture', () => (outcome.style.height = ''));
    // On a phone the controls lie below the picture, and the outcome then follows the user down.
    new IntersectionObserver(entries => {
      const hasPassed = entries.at(-1).boundingClientRect.top < 0;
      if (hasPassed) {
        keepRoom();
      }
      outcome.classList.toggle('passed', hasPassed);
    }, { threshold: [0, 1] }).observe(outcome);
  }

  #find(selector) {
    return this.element.querySelector(selector);
  }
}

// The card with a puzzle's picture: the outcome above it, and the buttons around it.
import { attachGestures, ZOOM_STEP } from '../canvas/gestures.js';
import { GridCanvas } from '../canvas/grid-canvas.js';
import { download, fromTemplate, setText } from '../common/dom.js';

export class Stage {
  element = fromTemplate('stage');
  canvas;

  #action = null;

  /** Goes first in a view's `section`, and takes in what that has marked `above-picture` or `below-picture`. */
  constructor(section, draw, { undo, redo }) {
    this.#find('canvas').before(...section.querySelectorAll('.above-picture'));
    this.#find('.fit').after(...section.querySelectorAll('.below-picture'));
    this.#find('canvas').ariaLabel = section.dataset.picture;
    section.prepend(this.element);
    // On a phone the controls lie below the picture, and the outcome then follows the user down.
    const outcome = this.#find('.outcome');
    new IntersectionObserver(entries => outcome.classList.toggle('passed', entries.at(-1).boundingClientRect.top < 0), { threshold: [0, 1] }).observe(outcome);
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
    attachGestures(this.canvas, { ...tool, point: cell => setText(this.#find('.place'), cell ? tool.describe(cell) : '') });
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

  #find(selector) {
    return this.element.querySelector(selector);
  }
}

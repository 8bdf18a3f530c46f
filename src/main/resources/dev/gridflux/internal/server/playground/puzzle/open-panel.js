// Takes a puzzle as text or as a file.
import { fromTemplate } from '../common/dom.js';

/** A text area with more than this makes the page sluggish. */
const MOST_EDITABLE = 50_000;

export const fileOfText = text => new File([text], 'the text');

export class OpenPanel {
  element = fromTemplate('open-panel');

  #area = this.element.querySelector('textarea');
  #error = this.element.querySelector('.error');
  #open;
  #lastOpened = '';

  /** Goes last in the `controls`, and takes in what those have marked `reader-option`. */
  constructor(controls, example, open) {
    this.#error.after(...controls.querySelectorAll('.reader-option'));
    controls.append(this.element);
    this.#open = open;
    this.#area.placeholder = example;
    const chooser = this.element.querySelector('[type=file]');
    this.element.querySelector('.choose').addEventListener('click', () => chooser.click());
    chooser.addEventListener('change', () => {
      if (chooser.files.length > 0) {
        open([...chooser.files]);
      }
      chooser.value = '';
    });
    this.element.querySelector('.solve-text').addEventListener('click', () => this.#submit());
    this.#area.addEventListener('keydown', event => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && this.#submit());
    // Text that is left in the box is meant to be used, so that the other controls act on it.
    this.#area.addEventListener('change', () => this.#area.value.trim() && this.#area.value !== this.#lastOpened && this.#submit());
    this.#area.addEventListener('input', event => event.inputType === 'insertFromPaste' && this.#submit(false));
    this.#area.addEventListener('paste', event => {
      const text = event.clipboardData.getData('text/plain');
      if (text.length > MOST_EDITABLE) {
        event.preventDefault();
        open([fileOfText(text)]);
      }
    });
  }

  /** Shows the text of a file, so that a fault in it can be mended here. */
  showText(text) {
    if (text !== this.#area.value) {
      this.#area.value = text.length > MOST_EDITABLE ? '' : text;
    }
    this.#lastOpened = this.#area.value;
  }

  showError(message) {
    this.#error.textContent = message;
    this.#area.ariaInvalid = String(message !== '');
  }

  #submit(isEdit = true) {
    this.#lastOpened = this.#area.value;
    if (this.#area.value.trim()) {
      this.#open([fileOfText(this.#area.value)], isEdit);
    } else {
      this.showError('Type or paste a puzzle first.');
      this.#area.focus();
    }
  }
}

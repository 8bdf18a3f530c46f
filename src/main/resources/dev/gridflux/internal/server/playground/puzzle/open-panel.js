// Takes a puzzle as text or as a file.
import { fromTemplate } from '../common/dom.js';

/** A text area with more than this makes the page sluggish. */
const MOST_EDITABLE = 50_000;

export const fileOfText = text => new File([text], 'the text');

export class OpenPanel {
  element = fromTemplate('open-panel');

  #area = this.element.querySelector('textarea');
  #error = this.element.querySelector('.error');
  #readText;
  /** The text that it was last given or has last given, and how the box holds that. */
  #shown = { text: '', value: '' };

  /** Goes last in the `controls`, and takes in what those have marked `reader-option`. */
  constructor(controls, example, { open, readText }) {
    this.#error.after(...controls.querySelectorAll('.reader-option'));
    controls.append(this.element);
    this.#readText = readText;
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
    this.#area.addEventListener('change', () => this.#area.value.trim() && this.#area.value !== this.#shown.value && this.#submit());
    this.#area.addEventListener('paste', event => {
      const text = event.clipboardData.getData('text/plain');
      if (text.length > MOST_EDITABLE) {
        event.preventDefault();
        open([fileOfText(text)]);
      } else {
        const isEdit = this.#area.selectionEnd - this.#area.selectionStart < this.#area.value.trim().length;
        setTimeout(() => this.#submit(isEdit));
      }
    });
  }

  /** Shows the puzzle's text, so that it can be changed here. What is being typed stays while that text does. */
  showText(text) {
    if (text !== this.#shown.text) {
      this.#area.value = text.length > MOST_EDITABLE ? '' : text;
      this.#shown = { text, value: this.#area.value };
    }
  }

  showError(message) {
    this.#error.textContent = message;
    this.#area.ariaInvalid = String(message !== '');
  }

  #submit(isEdit = true) {
    const { value } = this.#area;
    if (value.trim()) {
      // Text in a box that showed none is another puzzle.
      const hadText = this.#shown.value !== '';
      this.#shown = { text: value, value };
      this.#readText(value, isEdit && hadText);
    } else {
      this.showError('Type or paste a puzzle first.');
      this.#area.focus();
    }
  }
}

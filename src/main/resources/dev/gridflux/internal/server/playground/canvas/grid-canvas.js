// A grid on the page: its viewport, the keyboard's cursor, and the same drawing as a PNG file.
import { clamp } from '../common/math.js';
import { paint, Surface } from './surface.js';
import { MARGIN, Viewport } from './viewport.js';

const PNG_LONGEST_SIDE = 4096;
const PNG_LARGEST_CELL = 48;
const PNG_SCREEN_SIDE = 1000;

export class GridCanvas {
  viewport = new Viewport(() => this.redraw());

  #cursor = { row: 0, column: 0 };
  #draw;
  #surface;

  /** `draw(context, colour, viewport)` draws the grid. */
  constructor(element, draw) {
    this.element = element;
    this.#draw = draw;
    this.#surface = new Surface(
      element,
      (context, colour) => {
        draw(context, colour, this.viewport);
        this.#drawCursor(context, colour);
      },
      (width, height) => this.viewport.resize(width, height),
    );
    element.addEventListener('focus', () => this.redraw());
    element.addEventListener('blur', () => this.redraw());
  }

  redraw() {
    this.#surface.redraw();
  }

  /** The view stays as it is while the size does. */
  setGrid(rows, columns) {
    if (rows !== this.viewport.rows || columns !== this.viewport.columns) {
      this.cursor = { row: 0, column: 0 };
      this.viewport.setGrid(rows, columns);
    }
    this.redraw();
  }

  /** The keyboard's cell. It stays in view as the view moves. */
  get cursor() {
    const { top, left, bottom, right } = this.viewport.visibleArea;
    return { row: clamp(this.#cursor.row, top, bottom - 1), column: clamp(this.#cursor.column, left, right - 1) };
  }

  set cursor(cell) {
    this.#cursor = cell;
  }

  moveCursor(down, across) {
    const { viewport, cursor: { row, column } } = this;
    this.#cursor = { row: clamp(row + down, 0, viewport.rows - 1), column: clamp(column + across, 0, viewport.columns - 1) };
    viewport.reveal(this.#cursor);
  }

  /** The whole grid, however the page is zoomed. */
  toPng() {
    const { rows, columns } = this.viewport;
    const room = PNG_LONGEST_SIDE / Math.max(rows, columns);
    const scale = room < 1 ? room : Math.min(PNG_LARGEST_CELL, Math.floor(room));
    // It is drawn as if for a screen with finer pixels, so that lines keep their weight beside the grid.
    const pixelRatio = scale < PNG_LARGEST_CELL ? (Math.max(rows, columns) * scale) / PNG_SCREEN_SIDE : 1;
    const whole = Object.assign(new Viewport(), { pixelRatio });
    whole.resize(...[columns, rows].map(cells => Math.ceil(cells * scale) / pixelRatio + 2 * MARGIN));
    whole.setGrid(rows, columns);
    const canvas = document.createElement('canvas');
    paint(canvas, whole, pixelRatio, (context, colour) => this.#draw(context, colour, whole));
    return new Promise(resolve => canvas.toBlob(resolve));
  }

  #drawCursor(context, colour) {
    if (this.element.matches(':focus-visible')) {
      const { viewport, cursor } = this;
      const side = Math.max(8, viewport.scale);
      Object.assign(context, { strokeStyle: colour('ink'), lineWidth: 2 });
      context.strokeRect(viewport.x(cursor.column + 0.5) - side / 2, viewport.y(cursor.row + 0.5) - side / 2, side, side);
    }
  }
}

// Draws a field and its route. Only the cells in view are touched, so the cost of a frame is bounded by the screen.
import { clamp } from '../common/math.js';
import { costAt, isBlocked } from './field.js';
import { costsIn, REACH_SHARE, terrainShare } from './legend.js';

const LEAST_RULED_CELL = 9;

export const markerRadius = view => Math.max(7, view.scale * 0.44);

export class EscapePicture {
  #bitmap = document.createElement('canvas');
  #drawn = {};

  /** `markers` are `{cell, letter, isPlaced}`: an end that the user placed is solid, and one that the route chose is a ring. */
  draw(context, colour, view, { field, route, reach, markers, size, hasWaypoints }) {
    this.#drawCells(context, colour, view, field, reach);
    if (view.scale >= LEAST_RULED_CELL) {
      this.#drawRules(context, colour, view);
    }
    if (size > 1) {
      this.#drawUnit(context, colour, view, size, [...(route?.cells ?? []), ...markers.map(({ cell }) => [cell.row + 1, cell.column + 1])]);
    }
    if (route) {
      this.#drawLegs(context, colour, view, route, hasWaypoints);
    }
    markers.forEach(marker => this.#drawMarker(context, colour, view, marker));
  }

  /** One pixel for each cell in view, or for every few when they are smaller than the screen's. */
  #drawCells(context, colour, view, field, reach) {
    const { top, left, bottom, right } = view.visibleArea;
    const stride = Math.max(1, Math.floor(1 / (view.scale * (view.pixelRatio ?? devicePixelRatio))));
    const key = [top, left, bottom, right, stride, colour('wall')].join();
    if (this.#drawn.field !== field || this.#drawn.reach !== reach || this.#drawn.key !== key) {
      this.#drawn = { field, reach, key };
      const image = new ImageData(Math.ceil((right - left) / stride), Math.ceil((bottom - top) / stride));
      const pixels = new Uint32Array(image.data.buffer);
      const [[plain, reached], wall] = [shadesOf(field, colour), toPixel(channelsOf(colour('wall')))];
      for (let row = top, at = 0; row < bottom; row += stride) {
        const steps = reach?.steps?.[row + 1 - reach.corner[0]];
        for (let column = left; column < right; column += stride) {
          const byCost = (steps?.[column + 1 - reach.corner[1]] ?? '.') === '.' ? plain : reached;
          pixels[at++] = isBlocked(field, row, column) ? wall : byCost[costAt(field, row, column)];
        }
      }
      Object.assign(this.#bitmap, { width: image.width, height: image.height }).getContext('2d').putImageData(image, 0, 0);
    }
    const [width, height] = [right - left, bottom - top].map(cells => Math.max(1, cells * view.scale));
    context.imageSmoothingEnabled = view.scale * (view.pixelRatio ?? devicePixelRatio) < 2;
    context.drawImage(this.#bitmap, view.x(left), view.y(top), width, height);
  }

  #drawRules(context, colour, view) {
    const { top, left, bottom, right } = view.visibleArea;
    context.fillStyle = colour('shade');
    for (let row = top; row <= bottom; row++) {
      context.fillRect(view.x(left), Math.round(view.y(row)) - 1, (right - left) * view.scale, 1);
    }
    for (let column = left; column <= right; column++) {
      context.fillRect(Math.round(view.x(column)) - 1, view.y(top), 1, (bottom - top) * view.scale);
    }
  }

  /** What a unit covers whose top left corner is on these cells. */
  #drawUnit(context, colour, view, size, cells) {
    context.beginPath();
    cells.forEach(([row, column]) => context.rect(view.x(column - 1), view.y(row - 1), size * view.scale, size * view.scale));
    Object.assign(context, { fillStyle: colour('accent'), globalAlpha: 0.2 });
    context.fill();
    context.globalAlpha = 1;
  }

  #drawLegs(context, colour, view, { length, legs }, hasWaypoints) {
    const { top, left, bottom, right } = view.visibleArea;
    const isCrowded = length > 20 * (view.rows + view.columns);
    const pen = clamp(view.scale * 0.17, isCrowded ? 0.8 * Math.min(1, view.scale) : 2, 9);
    const isDetailed = view.scale >= LEAST_RULED_CELL;
    const [steps, jumps, landings] = [new Path2D(), new Path2D(), new Path2D()];
    for (const leg of legs) {
      if (Math.max(leg.x0, leg.x1) < left - 1 || Math.min(leg.x0, leg.x1) > right + 1 ||
          Math.max(leg.y0, leg.y1) < top - 1 || Math.min(leg.y0, leg.y1) > bottom + 1) {
        continue;
      }
      const [x0, y0, x1, y1] = [view.x(leg.x0), view.y(leg.y0), view.x(leg.x1), view.y(leg.y1)];
      const line = leg.isJump ? jumps : steps;
      line.moveTo(x0, y0);
      if (leg.isJump && isDetailed) {
        const bend = x1 < x0 ? -0.22 : 0.22;
        line.quadraticCurveTo((x0 + x1) / 2 + (y1 - y0) * bend, (y0 + y1) / 2 - (x1 - x0) * bend, x1, y1);
      } else {
        line.lineTo(x1, y1);
      }
      for (const [x, y] of hasWaypoints || (leg.isJump && isDetailed) ? [[x0, y0], [x1, y1]] : []) {
        landings.moveTo(x, y);
        landings.arc(x, y, 1.3 * pen, 0, 2 * Math.PI);
      }
    }
    Object.assign(context, { lineWidth: pen, lineCap: isDetailed ? 'round' : 'square', strokeStyle: colour('accent') });
    context.stroke(steps);
    context.strokeStyle = context.fillStyle = colour('highlight');
    context.setLineDash(isDetailed ? [pen, 1.8 * pen] : []);
    context.stroke(jumps);
    context.setLineDash([]);
    context.fill(landings);
  }

  #drawMarker(context, colour, view, { cell, letter, isPlaced }) {
    const [x, y, radius] = [view.x(cell.column + 0.5), view.y(cell.row + 0.5), markerRadius(view)];
    const [strong, paper] = [colour(letter === 'S' ? 'accent' : 'ink'), colour('paper')];
    Object.assign(context, { fillStyle: isPlaced ? strong : paper, strokeStyle: strong, lineWidth: radius / 5 });
    context.beginPath();
    context.arc(x, y, 0.9 * radius, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
    Object.assign(context, { fillStyle: isPlaced ? paper : strong, font: `bold ${1.15 * radius}px system-ui, sans-serif` });
    context.fillText(letter, x, y + 0.08 * radius);
  }
}

/** The pixel for each cost, out of reach and in reach. */
function shadesOf(field, colour) {
  const costs = costsIn(field);
  const [paper, terrain, accent] = ['paper', 'terrain', 'accent'].map(name => channelsOf(colour(name)));
  const mixed = (under, over, share) => under.map((channel, at) => channel + share * (over[at] - channel));
  return [0, REACH_SHARE].map(tint => {
    const byCost = new Uint32Array(costs.at(-1) + 1);
    costs.forEach(cost => (byCost[cost] = toPixel(mixed(mixed(paper, terrain, terrainShare(cost, costs.at(-1))), accent, tint))));
    return byCost;
  });
}

const channelsOf = hex => [1, 3, 5].map(at => parseInt(hex.slice(at, at + 2), 16));

const toPixel = channels => new Uint32Array(Uint8Array.of(...channels, 255).buffer)[0];

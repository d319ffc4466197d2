// A button over each cell, in both views, for the keyboard and for screen readers.

import { floor, pieceName, spokenName } from "./cells.js";

/** @typedef {import("./cells.js").Cell} Cell */

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {string} role
 * @param {HTMLElement[]} children
 */
function holder(role, children) {
  const element = Object.assign(document.createElement("div"), { role });
  element.append(...children);
  return element;
}

export class Grid {
  flipped = false;
  /** @type {Map<Cell, HTMLButtonElement>} */
  buttons = new Map();

  /**
   * @param {HTMLElement} root
   * @param {(cell: Cell) => void} onPick
   */
  constructor(root, onPick) {
    this.root = root;
    this.onPick = onPick;
  }

  /** Makes the buttons for the floor as it now is. */
  rebuild() {
    this.buttons = new Map(floor.cells.map((cell) => [cell, document.createElement("button")]));
    for (const [cell, button] of this.buttons) {
      button.dataset["cell"] = cell.name;
      button.tabIndex = cell.name === "e2" ? 0 : -1;
      button.onclick = () => this.onPick(cell);
      button.onfocus = () => this.buttons.forEach((other) => (other.tabIndex = other === button ? 0 : -1));
      button.onkeydown = (event) => this.step(cell, event);
    }
    this.arrange(this.flipped);
  }

  /**
   * Puts the buttons in the order in which they are seen.
   * @param {boolean} flipped
   */
  arrange(flipped) {
    this.flipped = flipped;
    const sign = flipped ? -1 : 1;
    const seen = [...this.buttons].sort(([a], [b]) => sign * (b.y - a.y || a.x - b.x));
    const rows = [...new Set(seen.map(([{ y }]) => y))].map((row) => {
      const cells = seen.filter(([{ y }]) => y === row).map(([, button]) => holder("gridcell", [button]));
      return holder("row", cells);
    });
    this.root.replaceChildren(...rows);
  }

  /**
   * @param {Cell} from
   * @param {KeyboardEvent} event
   */
  step(from, event) {
    const [step, sign] = [STEPS[event.key], this.flipped ? -1 : 1];
    if (!step || event.shiftKey || event.altKey) return;
    event.preventDefault();
    const ahead = (/** @type {Cell} */ { x, y }) => sign * ((x - from.x) * step[0] + (y - from.y) * step[1]);
    const inLine = floor.cells.filter((cell) => (step[0] ? cell.y === from.y : cell.x === from.x) && ahead(cell) > 0);
    this.buttons.get(inLine.sort((a, b) => ahead(a) - ahead(b))[0] ?? from)?.focus();
  }

  /** @param {(cell: Cell) => number[]} locate A cell's centre, width and height, in CSS pixels. */
  place(locate) {
    for (const [cell, { style }] of this.buttons) {
      const [left, top, width, height] = locate(cell).map((pixels) => `${pixels}px`);
      Object.assign(style, { left, top, width, height });
    }
  }

  /**
   * @param {Map<string, string>} pieces
   * @param {{picked: Cell | undefined, targets: Cell[], standIns: Map<string, string>}} marks
   */
  label(pieces, { picked, targets, standIns }) {
    for (const [cell, button] of this.buttons) {
      const piece = standIns.get(cell.name) ?? pieces.get(cell.name);
      const standIn = standIns.has(cell.name) ? ", a pawn stands in" : "";
      const mark = cell === picked ? ", picked" : targets.includes(cell) ? ", legal move" : "";
      const label = `${spokenName(cell)}, ${piece ? pieceName(piece) : "empty"}${standIn}${mark}`;
      if (button.ariaLabel !== label) button.ariaLabel = label;
    }
  }
}

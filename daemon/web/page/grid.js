// A button over each cell, in both views, for the keyboard and for screen readers.

import { CELLS, COLUMNS, ROWS, cellAt, pieceName, spokenName } from "./cells.js";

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

  /**
   * @param {HTMLElement} root
   * @param {(cell: Cell) => void} onPick
   */
  constructor(root, onPick) {
    this.root = root;
    this.buttons = new Map(CELLS.map((cell) => [cell, document.createElement("button")]));
    for (const [cell, button] of this.buttons) {
      button.dataset["cell"] = cell.name;
      button.tabIndex = cell.name === "e2" ? 0 : -1;
      button.onclick = () => onPick(cell);
      button.onfocus = () => this.buttons.forEach((other) => (other.tabIndex = other === button ? 0 : -1));
      button.onkeydown = (event) => this.step(cell, event);
    }
    this.arrange(false);
  }

  /**
   * Puts the buttons in the order in which they are seen.
   * @param {boolean} flipped
   */
  arrange(flipped) {
    this.flipped = flipped;
    const cells = [...this.buttons.values()].map((button) => holder("gridcell", [button]));
    if (flipped) cells.reverse();
    const rows = Array.from({ length: ROWS }, () => holder("row", cells.splice(0, COLUMNS)));
    this.root.replaceChildren(...rows.reverse());
  }

  /**
   * @param {Cell} from
   * @param {KeyboardEvent} event
   */
  step(from, event) {
    const [step, sign] = [STEPS[event.key], this.flipped ? -1 : 1];
    if (!step || event.shiftKey || event.altKey) return;
    event.preventDefault();
    this.buttons.get(cellAt(from.x + sign * step[0], from.y + sign * step[1]) ?? from)?.focus();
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
   * @param {Cell | undefined} picked
   * @param {Cell[]} targets
   */
  label(pieces, picked, targets) {
    for (const [cell, button] of this.buttons) {
      const piece = pieces.get(cell.name);
      const mark = cell === picked ? ", picked" : targets.includes(cell) ? ", legal move" : "";
      const label = `${spokenName(cell)}, ${piece ? pieceName(piece) : "empty"}${mark}`;
      if (button.ariaLabel !== label) button.ariaLabel = label;
    }
  }
}

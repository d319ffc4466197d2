// Tells clicks from drags and pinches. A drag carries a piece if it starts on one, and else turns the 3D view.

import { cellAt } from "./cells.js";

/**
 * @typedef {import("./cells.js").Cell} Cell
 * @typedef {object} Handlers
 * @property {(cell: Cell) => void} pick
 * @property {(cell: Cell) => string | undefined} grab Returns the piece, if it can be moved.
 * @property {(from: Cell, to: Cell | undefined) => void} drop
 * @typedef {{kind: "press", cell: Cell | undefined, x: number, y: number}} Press
 * @typedef {Press | {kind: "carry", from: Cell} | {kind: "orbit" | "pinch"}} Gesture
 */

/** A pointer that has moved by more than so many pixels has not clicked. */
const CLICK_SLACK = 8;
/** @type {Record<string, [number, number, number]>} */
const ORBITS = {
  ArrowLeft: [-0.15, 0, 1],
  ArrowRight: [0.15, 0, 1],
  ArrowUp: [0, 0.1, 1],
  ArrowDown: [0, -0.1, 1],
  "+": [0, 0, 1.1],
  "-": [0, 0, 1 / 1.1],
};

export class Pointer {
  /** @type {Gesture | undefined} */
  gesture;
  /** @type {Map<number, PointerEvent>} The last event of each pointer that is down. */
  down = new Map();

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {Handlers} handlers
   */
  constructor(stage, handlers) {
    this.stage = stage;
    this.handlers = handlers;
    const { root } = stage;
    root.onpointerdown = (event) => this.press(event);
    root.onpointermove = (event) => this.move(event);
    // A pointer may come up anywhere.
    addEventListener("pointerup", (event) => this.release(event));
    addEventListener("pointercancel", (event) => this.release(event));
    root.onwheel = (event) => {
      if (stage.orbit(0, 0, Math.exp(-event.deltaY / 800))) event.preventDefault();
    };
    root.onkeydown = (event) => {
      const orbit = ORBITS[event.key];
      const isMeant = orbit && (event.shiftKey || orbit[2] !== 1) && !event.ctrlKey && !event.metaKey;
      if (isMeant && stage.orbit(...orbit)) event.preventDefault();
    };
  }

  /**
   * @param {PointerEvent} event
   * @returns {[number, number]}
   */
  onCanvas(event) {
    const { left, top } = this.stage.root.getBoundingClientRect();
    return [(event.clientX - left) * devicePixelRatio, (event.clientY - top) * devicePixelRatio];
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.button !== 0) return;
    const { stage } = this;
    stage.point(...this.onCanvas(event));
    this.down.set(event.pointerId, event);
    stage.carry(undefined);
    const cell = stage.view.pick(...this.onCanvas(event), stage.scene);
    this.gesture = this.down.size > 1 ? { kind: "pinch" } : { kind: "press", cell, x: event.clientX, y: event.clientY };
  }

  /** @param {PointerEvent} event */
  move(event) {
    const { stage, gesture } = this;
    stage.point(...this.onCanvas(event));
    const last = this.down.get(event.pointerId);
    if (!last) return;
    this.down.set(event.pointerId, event);
    const other = [...this.down.values()].find((each) => each !== event);
    if (gesture?.kind === "pinch" && other) {
      const span = (/** @type {PointerEvent} */ one) =>
        Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
      stage.orbit(0, 0, (span(event) + 1) / (span(last) + 1));
    } else if (gesture?.kind === "orbit") {
      stage.orbit((last.clientX - event.clientX) / 200, (event.clientY - last.clientY) / 200, 1);
    } else if (
      gesture?.kind === "press" &&
      Math.hypot(event.clientX - gesture.x, event.clientY - gesture.y) > CLICK_SLACK
    ) {
      this.startDrag(event, gesture.cell);
    }
  }

  /**
   * @param {PointerEvent} event
   * @param {Cell | undefined} from
   */
  startDrag(event, from) {
    const { stage } = this;
    const letter = from && stage.scene.movable.includes(from) && this.handlers.grab(from);
    this.gesture = letter ? { kind: "carry", from } : { kind: "orbit" };
    if (letter) stage.carry({ letter, from });
    // The button under the pointer then gets no click.
    if (letter || stage.view === stage.solid) stage.root.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  release(event) {
    const { stage, gesture } = this;
    if (!this.down.delete(event.pointerId)) return;
    this.gesture = undefined;
    stage.carry(undefined);
    const isDone = event.type === "pointerup";
    if (gesture?.kind === "carry") {
      this.handlers.drop(gesture.from, isDone ? cellAt(...stage.view.ground(...this.onCanvas(event))) : undefined);
    } else if (gesture?.kind === "press" && gesture.cell && isDone && event.target === stage.solid?.canvas) {
      // Any other click is on one of the grid's buttons, which takes it itself.
      this.handlers.pick(gesture.cell);
    }
  }
}

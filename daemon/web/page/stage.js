// Keeps the present view drawn, lets the pieces glide between two pictures, and works the camera.

import { FlatView } from "./flat.js";
import { element } from "./panel.js";
import { SolidView } from "./solid.js";

/**
 * @typedef {import("./link.js").Table} Table
 * @typedef {import("./cells.js").Cell} Cell
 */

/** Pictures come about this often while the gantry moves. */
const GLIDE_MS = 40;
/** A pointer that has moved by more than so many pixels has not clicked. */
const CLICK_SLACK = 6;
/** @type {Record<string, [number, number, number]>} */
const ORBITS = {
  ArrowLeft: [-0.15, 0, 1],
  ArrowRight: [0.15, 0, 1],
  ArrowUp: [0, 0.1, 1],
  ArrowDown: [0, -0.1, 1],
  "+": [0, 0, 1.1],
  "-": [0, 0, 1 / 1.1],
};
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Table} */
export const BARE_TABLE = { gantry: "", simulated: false, pieces: [], carriage: null, lights: [], hand: "" };

/**
 * A table part of the way from one picture to the next. What has jumped was moved by a hand.
 * @param {Table} before
 * @param {Table} after
 * @param {number} share
 * @returns {Table}
 */
function between(before, after, share) {
  /** @type {(x: number, y: number, fromX?: number, fromY?: number) => [number, number]} */
  const glide = (x, y, fromX = x, fromY = y) =>
    Math.hypot(x - fromX, y - fromY) > 0.6 ? [x, y] : [fromX + (x - fromX) * share, fromY + (y - fromY) * share];
  const [now, then] = [after.carriage, before.carriage];
  return {
    ...after,
    pieces: after.pieces.map(([letter, x, y], at) => [
      letter,
      ...glide(x, y, before.pieces[at]?.[1], before.pieces[at]?.[2]),
    ]),
    carriage: now && [...glide(now[0], now[1], then?.[0], then?.[1]), now[2]],
  };
}

export class Stage {
  root = element("stage");
  flat = new FlatView(/** @type {HTMLCanvasElement} */ (element("flat-view")));
  /** @type {SolidView | undefined} */
  solid;
  /** @type {FlatView | SolidView} */
  view = this.flat;
  /** @type {import("./surface.js").Scene} */
  scene = { table: BARE_TABLE, trail: [], picked: undefined, targets: [], lifted: undefined, seconds: 0, litAt: 0 };
  glide = { from: BARE_TABLE, to: BARE_TABLE, since: 0 };
  /** @type {[number, number]} */
  pointer = [1, 4];
  /** @type {{x: number, y: number, travelled: number} | undefined} */
  drag;
  frame = 0;

  /**
   * @param {import("./grid.js").Grid} grid
   * @param {(cell: Cell) => void} onPick
   */
  constructor(grid, onPick) {
    this.grid = grid;
    this.onPick = onPick;
    new ResizeObserver(() => this.fit()).observe(this.root);
    this.root.onpointerdown = (event) => this.press(event);
    this.root.onpointermove = (event) => this.move(event);
    this.root.onpointerup = this.root.onpointercancel = (event) => this.release(event);
    this.root.onwheel = (event) => this.orbit(event, 0, 0, Math.exp(-event.deltaY / 800));
    this.root.onkeydown = (event) => {
      const orbit = ORBITS[event.key];
      if (orbit && (event.shiftKey || orbit[2] !== 1) && !event.ctrlKey && !event.metaKey) this.orbit(event, ...orbit);
    };
  }

  /**
   * Returns whether the view is now the solid one, which needs WebGL.
   * @param {boolean} solid
   */
  choose(solid) {
    const canvas = /** @type {HTMLCanvasElement} */ (element("solid-view"));
    const gl = solid && !this.solid && canvas.getContext("webgl");
    if (gl) this.solid = new SolidView(canvas, gl);
    this.view = (solid && this.solid) || this.flat;
    canvas.hidden = this.view === this.flat;
    this.flat.canvas.hidden = this.root.classList.toggle("solid", !canvas.hidden);
    this.fit();
    return !canvas.hidden;
  }

  fit() {
    const { clientWidth, clientHeight } = this.root;
    Object.assign(this.view.canvas, { width: clientWidth * devicePixelRatio, height: clientHeight * devicePixelRatio });
    this.view.fit(this.grid.flipped);
    this.placeGrid();
  }

  placeGrid() {
    this.grid.place((cell) => this.view.locate(cell).map((pixels) => pixels / devicePixelRatio));
    this.redraw();
  }

  /** @param {Table} table */
  show(table) {
    const [{ scene }, before] = [this, this.glide.to];
    if (String(table.lights) !== String(before.lights)) scene.litAt = scene.seconds = this.seconds();
    if (table.carriage?.[2]) {
      const [x, y] = table.carriage;
      scene.trail = before.carriage?.[2] ? [...scene.trail, [x, y]] : [[x, y]];
    }
    this.glide = { from: scene.table, to: table, since: performance.now() };
    this.redraw();
  }

  seconds() {
    return calm.matches ? 0 : performance.now() / 1000;
  }

  /** Nothing is drawn while nothing changes. */
  redraw() {
    this.frame ||= requestAnimationFrame(() => {
      const { from, to, since } = this.glide;
      const share = calm.matches ? 1 : Math.min((performance.now() - since) / GLIDE_MS, 1);
      const held = to.hand.at(-1);
      const lifted = held && [held, ...this.pointer];
      Object.assign(this.scene, { table: between(from, to, share), seconds: this.seconds(), lifted });
      this.frame = 0;
      if (this.view.canvas.width * this.view.canvas.height > 0) this.view.draw(this.scene);
      if (share < 1 || (!calm.matches && to.lights.some(([, , effect]) => effect !== "steady"))) this.redraw();
    });
  }

  /**
   * @param {PointerEvent} event
   * @returns {[number, number]}
   */
  onCanvas(event) {
    const { left, top } = this.root.getBoundingClientRect();
    return [(event.clientX - left) * devicePixelRatio, (event.clientY - top) * devicePixelRatio];
  }

  /** @param {PointerEvent} event */
  press(event) {
    this.pointer = this.view.ground(...this.onCanvas(event));
    // A screen reader may aim at one of the grid's buttons, which then takes the click itself.
    if (event.target !== this.solid?.canvas || !event.isPrimary || event.button !== 0) return;
    this.root.setPointerCapture(event.pointerId);
    this.drag = { x: event.clientX, y: event.clientY, travelled: 0 };
  }

  /** @param {PointerEvent} event */
  move(event) {
    if (this.drag && event.isPrimary) {
      const [across, down] = [event.clientX - this.drag.x, event.clientY - this.drag.y];
      this.drag = { x: event.clientX, y: event.clientY, travelled: this.drag.travelled + Math.hypot(across, down) };
      if (this.drag.travelled > CLICK_SLACK) this.orbit(event, -across / 200, down / 200, 1);
    } else if (this.scene.lifted) {
      this.pointer = this.view.ground(...this.onCanvas(event));
      this.redraw();
    }
  }

  /** @param {PointerEvent} event */
  release(event) {
    const isClick = this.drag && this.drag.travelled <= CLICK_SLACK && event.type === "pointerup";
    const cell = isClick && this.solid?.pick(...this.onCanvas(event), this.scene);
    this.drag = undefined;
    if (cell) this.onPick(cell);
  }

  /**
   * @param {Event} event
   * @param {number} yaw
   * @param {number} pitch
   * @param {number} zoom
   */
  orbit(event, yaw, pitch, zoom) {
    if (this.view !== this.solid) return;
    event.preventDefault();
    this.solid.camera.orbit(yaw, pitch, zoom);
    this.placeGrid();
  }
}

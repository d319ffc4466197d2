// Keeps the present view drawn, and lets the pieces glide between two pictures.

import { cellAt } from "./cells.js";
import { element } from "./dom.js";
import { FlatView } from "./flat.js";
import { SolidView } from "./solid.js";
import { BARE_TABLE } from "./state.js";

/**
 * @typedef {import("./link.js").Table} Table
 * @typedef {import("./cells.js").Cell} Cell
 */

/** Pictures come about this often while the gantry moves. */
const GLIDE_MS = 40;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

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
  scene = {
    table: BARE_TABLE,
    trail: [],
    picked: undefined,
    targets: [],
    movable: [],
    standIns: new Map(),
    arrows: [],
    lifted: undefined,
    seconds: 0,
    litAt: 0,
  };
  glide = { from: BARE_TABLE, to: BARE_TABLE, since: 0 };
  /** @type {[number, number]} */
  pointer = [1, 4];
  /** @type {{letter: string, from: Cell} | undefined} The piece that is being dragged. */
  carried;
  frame = 0;

  /** @param {import("./grid.js").Grid} grid */
  constructor(grid) {
    this.grid = grid;
    new ResizeObserver(() => this.fit()).observe(this.root);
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
    if (!table.carriage) scene.trail = [];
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
      const held = this.carried?.letter ?? to.hand.at(-1);
      const table = between(from, to, share);
      const pieces = table.pieces.filter(([, x, y]) => !this.carried || cellAt(x, y) !== this.carried.from);
      const lifted = held && [held, ...this.pointer];
      Object.assign(this.scene, { table: { ...table, pieces }, seconds: this.seconds(), lifted });
      this.frame = 0;
      if (this.view.canvas.width * this.view.canvas.height > 0) this.view.draw(this.scene);
      if (share < 1 || (!calm.matches && to.lights.some(([, , effect]) => effect !== "steady"))) this.redraw();
    });
  }

  /**
   * Takes note of where on the canvas the pointer is, which a lifted piece follows.
   * @param {number} x
   * @param {number} y
   */
  point(x, y) {
    this.pointer = this.view.ground(x, y);
    if (this.scene.lifted) this.redraw();
  }

  /** @param {Stage["carried"]} carried */
  carry(carried) {
    this.carried = carried;
    this.redraw();
  }

  /**
   * Returns whether this view has a camera to move.
   * @param {number} yaw
   * @param {number} pitch
   * @param {number} zoom
   */
  orbit(yaw, pitch, zoom) {
    if (this.view !== this.solid) return false;
    this.solid.camera.orbit(yaw, pitch, zoom);
    this.placeGrid();
    return true;
  }
}

// The view from above.

import { cellAt, floor, sideOf } from "./cells.js";
import { linesOf, shapeOf } from "./shapes.js";
import { Plan, paintNotes, paintSurface, penOf } from "./surface.js";

/** On a stage that is narrower for its height than this, the capture cells are squeezed. */
const NARROW = 1.35;
const SPRITE = 192;
const PAINTS = {
  white: { shades: ["#fffdf6", "#f6ead0", "#cdb78f"], edge: "#3a2a1a", lines: "#3a2a1a99" },
  black: { shades: ["#6a6a74", "#2e2d33", "#141317"], edge: "#08080a", lines: "#c9c9d488" },
};

/** @type {Map<string, HTMLCanvasElement>} */
const sprites = new Map();

/**
 * A piece from the side. Short ones are enlarged and all are widened, to fill a square.
 * @param {string} letter
 */
function paintPiece(letter) {
  const canvas = Object.assign(document.createElement("canvas"), { width: SPRITE, height: SPRITE });
  const [pen, shape, paint] = [penOf(canvas), shapeOf(letter), PAINTS[sideOf(letter)]];
  pen.scale(SPRITE / 100, SPRITE / 100);
  pen.fillStyle = "#0000003a";
  pen.ellipse(52, 90, 33, 5.5, 0, 0, 2 * Math.PI);
  pen.fill();
  pen.transform(letter.toLowerCase() === "p" ? 1.02 : 1.16, 0, 0, -(44 + 0.36 * shape.height) / shape.height, 50, 90);
  const mirrored = shape.profile.map(([x, y]) => /** @type {[number, number]} */ ([-x, y])).reverse();
  const parts = [[...shape.profile, ...mirrored], shape.carving ?? [], shape.crown ?? []].map((points) => {
    const path = new Path2D();
    points.forEach((point) => path.lineTo(...point));
    return path;
  });
  const shading = pen.createLinearGradient(-20, 0, 24, 0);
  paint.shades.forEach((shade, place) => shading.addColorStop(place / 2, letter === "?" ? "#9aa3ad" : shade));
  Object.assign(pen, {
    fillStyle: shading,
    strokeStyle: paint.edge,
    lineWidth: 3.8,
    lineJoin: "round",
    lineCap: "round",
  });
  parts.forEach((part) => pen.stroke(part));
  parts.forEach((part) => pen.fill(part));
  Object.assign(pen, { strokeStyle: paint.lines, lineWidth: 1.6 });
  pen.stroke(linesOf(shape));
  sprites.set(letter, canvas);
  return canvas;
}

export class FlatView {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.plan = new Plan(1, 1, false, 1);
  }

  /**
   * Follows the canvas's size, and the side that it is seen from.
   * @param {boolean} flipped
   */
  fit(flipped) {
    const { width, height } = this.canvas;
    this.plan = new Plan(width, height, flipped, width < NARROW * height ? 0.5 : 1);
  }

  /**
   * A cell's centre, width and height on the canvas.
   * @param {import("./cells.js").Cell} cell
   * @returns {[number, number, number, number]}
   */
  locate(cell) {
    const [x, y, width, height] = this.plan.cell(cell);
    return [x + width / 2, y + height / 2, width, height];
  }

  /**
   * The point of the table that is at a point of the canvas. It is exact on the squares.
   * @param {number} x
   * @param {number} y
   * @returns {[number, number]}
   */
  ground(x, y) {
    const { unit, sign } = this.plan;
    const [left, bottom] = this.plan.at(floor.left, floor.near);
    return [floor.left + (sign * (x - left)) / unit, floor.near + (sign * (bottom - y)) / unit];
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  pick(x, y) {
    return cellAt(...this.ground(x, y));
  }

  /** @param {import("./surface.js").Scene} scene */
  draw(scene) {
    const [pen, plan] = [penOf(this.canvas), this.plan];
    paintSurface(pen, plan, scene);
    pen.imageSmoothingQuality = "high";
    for (const piece of [...scene.table.pieces, ...(scene.lifted ? [scene.lifted] : [])]) {
      const [letter, x, y] = piece;
      const outside = Math.min(Math.max(Math.abs(x - floor.left - 4) - 3.5, 0), 1);
      const size = plan.unit * (piece === scene.lifted ? 1.25 : 1 - outside * (plan.squeeze < 1 ? 0.32 : 0.15));
      const [left, top] = plan.at(x, y);
      pen.drawImage(sprites.get(letter) ?? paintPiece(letter), left - size / 2, top - size / 2, size, size);
    }
    paintNotes(pen, plan, scene);
  }
}

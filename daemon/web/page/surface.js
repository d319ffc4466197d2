// Paints the table's top: wood, lights, marks and the carriage. The flat view shows it, and the solid one lays it down.

import { cellNamed, floor, isLight } from "./cells.js";

/**
 * @typedef {import("./cells.js").Cell} Cell
 * @typedef {object} Scene All that a view shows.
 * @property {import("./link.js").Table} table
 * @property {import("./shapes.js").Point[]} trail Where the last piece was dragged.
 * @property {Cell | undefined} picked
 * @property {Cell[]} targets
 * @property {Cell[]} movable The squares of the pieces that can be picked.
 * @property {Map<string, string>} standIns The promoted pieces that a pawn stands in for, by their squares.
 * @property {import("./state.js").Look["arrows"]} arrows
 * @property {import("./link.js").Piece | undefined} lifted The piece in the hand, at the pointer.
 * @property {number} seconds The time for effects. It stands still for those who want less motion.
 * @property {number} litAt When the lights last changed.
 */

/** The frame's width, in cells. */
export const RIM = 0.35;
const ARROWS = { played: "#1d6fd6c0", bad: "#d6281dd0", best: "#11933cd0" };

/** Where the table lies on a canvas. On a narrow one the capture cells are squeezed. */
export class Plan {
  /**
   * @param {number} width
   * @param {number} height
   * @param {boolean} flipped
   * @param {number} squeeze The width of a capture cell, in squares.
   */
  constructor(width, height, flipped, squeeze) {
    this.width = width;
    this.height = height;
    this.squeeze = squeeze;
    this.sign = flipped ? -1 : 1;
    this.unit = Math.min(width / (this.across(floor.width) + 2 * RIM), height / (floor.length + 2 * RIM));
  }

  /**
   * How far from the table's left edge a place is, once squeezed.
   * @param {number} x
   */
  across(x) {
    const onTable = Math.min(Math.max(x, 0), floor.width);
    const besideSquares = onTable - Math.min(Math.max(x - floor.left, 0), 8);
    return x - (1 - this.squeeze) * besideSquares;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {[number, number]}
   */
  at(x, y) {
    const right = this.across(x) - this.across(floor.width) / 2;
    const scale = this.sign * this.unit;
    return [this.width / 2 + right * scale, this.height / 2 - (y - floor.length / 2) * scale];
  }

  /**
   * @param {number} left
   * @param {number} near
   * @param {number} right
   * @param {number} far
   * @returns {[number, number, number, number]}
   */
  box(left, near, right, far) {
    const [[x1, y1], [x2, y2]] = [this.at(left, near), this.at(right, far)];
    return [Math.min(x1, x2), Math.min(y1, y2), Math.abs(x2 - x1), Math.abs(y2 - y1)];
  }

  /**
   * @param {Cell} cell
   * @param {number} inset
   */
  cell({ x, y }, inset = 0) {
    return this.box(x - 0.5 + inset, y - 0.5 + inset, x + 0.5 - inset, y + 0.5 - inset);
  }
}

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** @type {WeakMap<Plan, HTMLCanvasElement>} */
const woodwork = new WeakMap();

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Plan} plan
 * @param {Scene} scene
 */
export function paintSurface(pen, plan, scene) {
  const wood = woodwork.get(plan) ?? paintWood(plan);
  woodwork.set(plan, wood);
  pen.clearRect(0, 0, plan.width, plan.height);
  pen.drawImage(wood, 0, 0);
  pen.save();
  pen.lineJoin = pen.lineCap = "round";
  paintLights(pen, plan, scene);
  paintGantry(pen, plan, scene);
  paintMarks(pen, plan, scene);
  pen.restore();
}

/** @param {Plan} plan */
function paintWood(plan) {
  const canvas = Object.assign(document.createElement("canvas"), { width: plan.width, height: plan.height });
  const [pen, unit] = [penOf(canvas), plan.unit];
  const frame = pen.createLinearGradient(0, 0, plan.width, plan.height);
  frame.addColorStop(0, "#4d3322");
  frame.addColorStop(1, "#2f1e14");
  pen.fillStyle = frame;
  pen.roundRect(...plan.box(-RIM, -RIM, floor.width + RIM, floor.length + RIM), 0.16 * unit);
  pen.fill();
  for (const cell of floor.cells) {
    pen.beginPath();
    pen.roundRect(...plan.cell(cell, cell.isSquare ? -0.005 : 0.05), cell.isSquare ? 0 : 0.1 * unit);
    if (cell.isSquare) pen.fillStyle = isLight(cell) ? "#e0c79e" : "#9c6c46";
    else pen.fillStyle = cell.isBin ? "#0c0908" : "#3f5051";
    pen.fill();
    if (cell.isSquare) paintGrain(pen, plan, cell);
  }
  pen.strokeStyle = "#c9a469";
  pen.lineWidth = 0.025 * unit;
  pen.strokeRect(...plan.box(floor.left, floor.near, floor.left + 8, floor.near + 8));
  Object.assign(pen, { fillStyle: "#dcc49a", textAlign: "center", textBaseline: "middle" });
  pen.font = `600 ${(plan.squeeze < 1 ? 0.27 : 0.2) * unit}px system-ui, sans-serif`;
  for (let place = 0; place < 8; place++) {
    pen.fillText(
      "abcdefgh".charAt(place),
      ...plan.at(floor.left + place + 0.5, plan.sign > 0 ? -RIM / 2 : floor.length + RIM / 2),
    );
    pen.fillText(
      `${place + 1}`,
      ...plan.at(plan.sign > 0 ? -RIM / 2 : floor.width + RIM / 2, floor.near + place + 0.5),
    );
  }
  floor.cells.filter(({ isBin }) => isBin).forEach(({ x, y }) => pen.fillText("bin", ...plan.at(x, y)));
  return canvas;
}

/**
 * Neighbouring squares' grain runs crosswise, as in an inlaid board.
 * @param {CanvasRenderingContext2D} pen
 * @param {Plan} plan
 * @param {Cell} cell
 */
function paintGrain(pen, plan, cell) {
  const [x, y, side] = plan.cell(cell);
  for (let line = 0; line < 22; line++) {
    const noise = Math.abs(Math.sin(line * 12.9898 + cell.x * 78.233 + cell.y * 37.719) * 43758.5453) % 1;
    const [offset, width] = [((line + noise * 0.5) / 23) * side, (0.008 + 0.02 * noise) * side];
    pen.fillStyle = `rgb(70 35 10 / ${0.085 * noise})`;
    if (isLight(cell)) pen.fillRect(x, y + offset, side, width);
    else pen.fillRect(x + offset, y, width, side);
  }
}

/**
 * @param {string} effect
 * @param {Cell} cell
 * @param {Scene} scene
 */
function brightness(effect, cell, { seconds, litAt }) {
  const wave = (/** @type {number} */ turns) => 0.6 + 0.4 * Math.cos(2 * Math.PI * turns);
  if (effect === "pulse") return wave(seconds);
  if (effect === "blink") return seconds % 0.5 < 0.25 ? 1 : 0.15;
  if (effect === "ripple") return wave(seconds - Math.hypot(cell.x - floor.width / 2, cell.y - floor.length / 2) / 4);
  return effect === "fade" ? Math.max(0, 1 - (seconds - litAt) / 2) : 1;
}

/**
 * A light is a glow at its cell's edges, so that the piece on it keeps its colour.
 * @param {CanvasRenderingContext2D} pen
 * @param {Plan} plan
 * @param {Scene} scene
 */
function paintLights(pen, plan, scene) {
  for (const [name, colour, effect] of scene.table.lights) {
    const cell = cellNamed(name);
    const levels = [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));
    const top = Math.max(...levels);
    if (!cell || top === 0) continue;
    const strength = (top / 255) * brightness(effect, cell, scene);
    pen.fillStyle = pen.strokeStyle = `rgb(${levels.map((level) => 70 + (185 * level) / top).join(" ")})`;
    pen.beginPath();
    pen.roundRect(...plan.cell(cell, 0.08), 0.12 * plan.unit);
    pen.globalAlpha = 0.34 * strength ** 2;
    pen.fill();
    pen.globalAlpha = 0.25 * strength;
    pen.lineWidth = 0.12 * plan.unit;
    pen.stroke();
    pen.globalAlpha = strength;
    pen.lineWidth = 0.03 * plan.unit;
    pen.stroke();
  }
  pen.globalAlpha = 1;
}

/**
 * The beam and the carriage, as if the top were glass.
 * @param {CanvasRenderingContext2D} pen
 * @param {Plan} plan
 * @param {Scene} scene
 */
function paintGantry(pen, plan, { table, trail }) {
  pen.beginPath();
  trail.forEach((point) => pen.lineTo(...plan.at(...point)));
  Object.assign(pen, { strokeStyle: "#0b6f6799", lineWidth: 0.06 * plan.unit });
  pen.stroke();
  if (!table.carriage) return;
  const [x, y, holding] = table.carriage;
  pen.fillStyle = "#0a1a2018";
  pen.fillRect(...plan.box(x - 0.09, 0, x + 0.09, floor.length));
  pen.beginPath();
  pen.arc(...plan.at(x, y), 0.4 * plan.unit, 0, 2 * Math.PI);
  Object.assign(pen, {
    fillStyle: holding ? "#2fd6c455" : "#0a1a2020",
    strokeStyle: holding ? "#0b8f84" : "#12303a80",
  });
  pen.lineWidth = 0.035 * plan.unit;
  pen.setLineDash(holding ? [] : [0.07 * plan.unit, 0.087 * plan.unit]);
  pen.fill();
  pen.stroke();
  pen.setLineDash([]);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Plan} plan
 * @param {Scene} scene
 */
function paintMarks(pen, plan, { table, picked, targets }) {
  Object.assign(pen, { fillStyle: "#1fb5a6b0", strokeStyle: "#0c857add", lineWidth: 0.08 * plan.unit });
  if (picked) pen.fillRect(...plan.cell(picked));
  pen.fillStyle = pen.strokeStyle;
  for (const { x, y } of targets) {
    const isCapture = table.pieces.some((piece) => Math.hypot(piece[1] - x, piece[2] - y) < 0.5);
    pen.beginPath();
    pen.arc(...plan.at(x, y), (isCapture ? 0.44 : 0.15) * plan.unit, 0, 2 * Math.PI);
    if (isCapture) pen.stroke();
    else pen.fill();
  }
}

/**
 * Arrows, and a badge on each pawn that stands in for another piece.
 * @param {CanvasRenderingContext2D} pen
 * @param {Plan} plan
 * @param {Scene} scene
 */
export function paintNotes(pen, plan, { arrows, standIns }) {
  for (const [uci, kind] of arrows) {
    const [from, to] = [uci.slice(0, 2), uci.slice(2, 4)].map(cellNamed);
    if (from && to) paintArrow(pen, plan, from, to, ARROWS[kind]);
  }
  for (const [name, letter] of standIns) {
    const { x = 0, y = 0 } = cellNamed(name) ?? {};
    const corner = plan.at(x + 0.28 * plan.sign, y - 0.28 * plan.sign);
    pen.beginPath();
    pen.arc(...corner, 0.21 * plan.unit, 0, 2 * Math.PI);
    pen.fillStyle = "#5fe0d2";
    pen.fill();
    Object.assign(pen, { fillStyle: "#062622", textAlign: "center", textBaseline: "middle" });
    pen.font = `700 ${0.3 * plan.unit}px system-ui, sans-serif`;
    pen.fillText(letter.toUpperCase(), ...corner);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Plan} plan
 * @param {Cell} from
 * @param {Cell} to
 * @param {string} colour
 */
function paintArrow(pen, plan, from, to, colour) {
  const [[x1, y1], [x2, y2]] = [plan.at(from.x, from.y), plan.at(to.x, to.y)];
  const tip = Math.hypot(x2 - x1, y2 - y1) / plan.unit;
  pen.save();
  pen.translate(x1, y1);
  pen.rotate(Math.atan2(y2 - y1, x2 - x1));
  pen.scale(plan.unit, plan.unit);
  pen.fillStyle = colour;
  pen.fill(new Path2D(`M0.25 -0.08H${tip - 0.4}V-0.24L${tip} 0L${tip - 0.4} 0.24V0.08H0.25Z`));
  pen.restore();
}

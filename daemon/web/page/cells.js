// The table's cells, and the names of what stands on them.

/** @typedef {{name: string, x: number, y: number, isSquare: boolean, isBin: boolean}} Cell */

/** @type {Record<string, string>} */
const ROLES = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

/** The table, as the board has described it. Lengths are in cells, and `left` and `near` lead to the corner of a1. */
export const floor = { width: 8, length: 8, left: 0, near: 0, cells: /** @type {Cell[]} */ ([]) };

/** @param {import("./link.js").FloorPlan} plan */
export function layOut({ size: [width, length], cells, bin }) {
  floor.cells = cells.map(([name, x, y]) => ({ name, x, y, isSquare: !name.includes(","), isBin: name === bin }));
  const { x = 0.5, y = 0.5 } = cellNamed("a1") ?? {};
  Object.assign(floor, { width, length, left: x - 0.5, near: y - 0.5 });
}

/** @param {string} name */
export function cellNamed(name) {
  return floor.cells.find((cell) => cell.name === name);
}

/**
 * @param {number} x
 * @param {number} y
 */
export function cellAt(x, y) {
  return floor.cells.find((cell) => Math.abs(cell.x - x) <= 0.5 && Math.abs(cell.y - y) <= 0.5);
}

/** @param {Cell} square */
export function isLight({ x, y }) {
  return Math.round(x - floor.left + y - floor.near) % 2 === 0;
}

/**
 * As the board itself says it.
 * @param {Cell} cell
 */
export function spokenName({ name, isSquare, isBin }) {
  if (isSquare || isBin) return isBin ? "bin" : name;
  const [column = 0, row = 0] = name.split(",").map(Number);
  return `${column === 0 || column === 11 ? "outer" : "inner"} ${column < 2 ? "queenside" : "kingside"} ${row + 1}`;
}

/** @param {string} letter */
export function sideOf(letter) {
  return letter === letter.toUpperCase() ? "white" : "black";
}

/** @param {string} letter */
export function pieceName(letter) {
  const role = ROLES[letter.toLowerCase()];
  return role ? `${sideOf(letter)} ${role}` : "unknown piece";
}

/**
 * The pieces of a position, by their squares' names.
 * @param {string} fen
 * @returns {Map<string, string>}
 */
export function piecesIn(fen) {
  const placement = fen.replace(/ .*|\//g, "").replace(/\d/g, (count) => " ".repeat(Number(count)));
  const named = [...placement].map((letter, index) => {
    return /** @type {const} */ ([`${"abcdefgh"[index % 8]}${8 - Math.floor(index / 8)}`, letter]);
  });
  return new Map(named.filter(([, letter]) => letter !== " "));
}

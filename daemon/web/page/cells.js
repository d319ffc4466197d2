// The 96 cells, and the names of what stands on them.

/** @typedef {{name: string, column: number, row: number, x: number, y: number, isSquare: boolean}} Cell */

export const COLUMNS = 12;
export const ROWS = 8;
/** @type {Record<string, string>} */
const ROLES = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

/** @type {Cell[]} */
export const CELLS = Array.from({ length: COLUMNS * ROWS }, (_, index) => {
  const [column, row] = [index % COLUMNS, Math.floor(index / COLUMNS)];
  const file = "abcdefgh"[column - 2];
  const name = file ? `${file}${row + 1}` : `${column},${row}`;
  return { name, column, row, x: column + 0.5, y: row + 0.5, isSquare: Boolean(file) };
});

/** @param {string} name */
export function cellNamed(name) {
  return CELLS.find((cell) => cell.name === name);
}

/**
 * @param {number} x
 * @param {number} y
 */
export function cellAt(x, y) {
  return x >= 0 && x < COLUMNS ? CELLS[Math.floor(y) * COLUMNS + Math.floor(x)] : undefined;
}

/**
 * As the board itself says it.
 * @param {Cell} cell
 */
export function spokenName({ name, column, row, isSquare }) {
  const place = column === 0 || column === COLUMNS - 1 ? "outer" : "inner";
  return isSquare ? name : `${place} ${column < 2 ? "queenside" : "kingside"} ${row + 1}`;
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
 */
export function piecesIn(fen) {
  const placement = fen.replace(/ .*|\//g, "").replace(/\d/g, (count) => " ".repeat(Number(count)));
  const named = [...placement].map((letter, index) => {
    return /** @type {const} */ ([`${"abcdefgh"[index % 8]}${8 - Math.floor(index / 8)}`, letter]);
  });
  return new Map(named.filter(([, letter]) => letter !== " "));
}

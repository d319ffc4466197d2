// What the table shows, and what a click or a drag on it means.

import { cellAt, cellNamed, floor, layOut, pieceName, piecesIn, sideOf, spokenName } from "./cells.js";
import { announce, element, isOn, offer, write } from "./dom.js";
import { Grid } from "./grid.js";
import { call } from "./link.js";
import { Pointer } from "./pointer.js";
import { Stage } from "./stage.js";
import { hasASay, isSolving, moverIn, ownSides, page, say, update, watch } from "./state.js";

/**
 * @typedef {import("./cells.js").Cell} Cell
 * @typedef {import("./link.js").Table} Table
 */

const FULL_SET = "KQRRBBNNPPPPPPPPkqrrbbnnpppppppp";

/** @type {{cell: Cell, fen: string} | undefined} */
let picked;
/** What the stage was last given, as JSON. */
const staged = { floor: "", table: "" };

const grid = new Grid(element("grid"), pick);
const stage = new Stage(grid);
new Pointer(stage, { pick, grab, drop });

function fen() {
  return page.picture?.game.fen ?? "";
}

/** The pieces on the real table, by their cells. */
function standing() {
  return new Map(page.table.pieces.map(([letter, x, y]) => [cellAt(x, y)?.name ?? "", letter]));
}

/** Whether the real pieces stand as the game has them, give or take a pawn that stands in. */
export function tableShowsGame() {
  const [real, wanted] = [standing(), piecesIn(fen())];
  const fits = (/** @type {Cell} */ { name }) => {
    const [found, part] = [real.get(name), wanted.get(name)];
    return found === part || (part !== undefined && found === (sideOf(part) === "white" ? "P" : "p"));
  };
  return floor.cells.filter((cell) => cell.isSquare).every(fits);
}

/** The position that is drawn in the place of the real table, if one is. */
function drawnPosition() {
  return page.look?.fen ?? (page.picture?.dialogue.without_gantry ? fen() : undefined);
}

/** @returns {Table} */
function shownTable() {
  const position = drawnPosition();
  if (position === undefined) return page.table;
  /** @type {Table["pieces"]} */
  const pieces = [...piecesIn(position)].map(([name, letter]) => [
    letter,
    cellNamed(name)?.x ?? 0,
    cellNamed(name)?.y ?? 0,
  ]);
  return { ...page.table, pieces, carriage: null, hand: "", lights: page.look ? [] : page.table.lights };
}

/** The promoted pieces that a pawn stands in for, by their squares. */
function standIns() {
  const real = drawnPosition() === undefined && tableShowsGame() ? standing() : new Map();
  return new Map([...piecesIn(fen())].filter(([name, part]) => real.has(name) && real.get(name) !== part));
}

function hasHand() {
  return isOn("hand") && !element("hand").hidden;
}

/** What stands in each cell: for a hand where the pieces are, and for a move where the game has them. */
function pieces() {
  if (hasHand() && !page.look) return standing();
  const captured = [...standing()].filter(([name]) => name.includes(",") && drawnPosition() === undefined);
  return new Map([...captured, ...piecesIn(page.look?.fen ?? fen())]);
}

function pickedCell() {
  return picked?.fen === fen() && !page.look ? picked.cell : undefined;
}

function targets() {
  const from = pickedCell();
  const legal = from ? (page.picture?.game.legal_moves ?? []) : [];
  return floor.cells.filter(({ name }) => legal.some((uci) => uci.startsWith(`${from?.name}${name}`)));
}

/** The squares of the pieces that this page may pick now. */
function movable() {
  const [position, mover] = [piecesIn(fen()), moverIn(fen())];
  const mayMove = hasASay() && (isSolving() || ownSides().includes(mover));
  return floor.cells.filter(({ name }) => mayMove && position.has(name) && sideOf(position.get(name) ?? "") === mover);
}

/** @param {Cell} cell */
function pick(cell) {
  if (page.look) return update({ look: undefined });
  if (hasHand()) return void useHand(cell);
  const from = pickedCell();
  // In Chess960 the king castles onto its own rook.
  if (from && cell.isSquare && (targets().includes(cell) || !movable().includes(cell))) return drop(from, cell);
  if (cell === from) return putBack();
  const piece = grab(cell);
  const squares = targets().map(({ name }) => name);
  const options = squares.length > 0 ? `It can go to ${squares.join(", ")}.` : "It cannot move.";
  if (piece) announce(`Picked the ${pieceName(piece)} on ${cell.name}. ${options}`);
  else if (cell.isSquare && pieces().has(cell.name)) announce(`The piece on ${cell.name} is not yours to move now.`);
}

/**
 * Picks the piece in a cell, and returns it, if it can be moved.
 * @param {Cell} cell
 */
function grab(cell) {
  const piece = !page.look && !hasHand() && movable().includes(cell) ? pieces().get(cell.name) : undefined;
  picked = piece ? { cell, fen: fen() } : undefined;
  refresh();
  return piece;
}

/**
 * An illegal move goes to the board too, which says what is wrong with it.
 * @param {Cell} from
 * @param {Cell | undefined} to
 */
function drop(from, to) {
  if (!to?.isSquare || to === from) return putBack();
  picked = undefined;
  void say({ command: `move:${from.name}${to.name}` });
  refresh();
}

function putBack() {
  picked = undefined;
  announce("Put back.");
  refresh();
}

/**
 * Returns whether it worked.
 * @param {object} verb
 */
async function simulate(verb) {
  const refusal = await call("simulator", verb);
  write("trouble", refusal);
  return !refusal;
}

/** @param {Cell} cell */
async function useHand(cell) {
  const [there, held] = [standing().get(cell.name), [...page.table.hand]];
  if (there) {
    if (await simulate({ verb: "lift", cell: cell.name }))
      announce(`Lifted the ${pieceName(there)} from ${spokenName(cell)}.`);
    return;
  }
  // With the taker and then its victim in hand, it is the taker that is meant for the square.
  const [taker = "", victim = ""] = held.slice(-2);
  if (cell.isSquare && victim && sideOf(taker) === moverIn(fen()) && sideOf(victim) !== sideOf(taker)) {
    const beside = floor.cells.find(({ name, isSquare, isBin }) => !isSquare && !isBin && !standing().has(name));
    await simulate(beside ? { verb: "place", cell: beside.name } : { verb: "off" });
    held.pop();
  }
  const piece = held.at(-1);
  if (piece && (await simulate({ verb: "place", cell: cell.name })))
    announce(`Put the ${pieceName(piece)} on ${spokenName(cell)}.`);
}

/** @returns {import("./dom.js").Choice[]} */
function aids() {
  const { table, picture } = page;
  const present = [...table.pieces.map(([letter]) => letter), ...table.hand];
  const missing = present.reduce((rest, letter) => rest.replace(letter, ""), FULL_SET);
  const held = table.hand.at(-1);
  /** @type {[boolean, string, object][]} */
  const all = [
    [Boolean(picture?.game.setting_up), "Skip the set-up", { verb: "skip" }],
    [Boolean(held), `Put the ${pieceName(held ?? "")} aside`, { verb: "off" }],
  ];
  for (const piece of new Set(missing)) all.push([hasHand(), `Fetch a ${pieceName(piece)}`, { verb: "take", piece }]);
  const apt = all.filter(([applies]) => applies && table.simulated && hasASay());
  return apt.map(([, label, verb]) => [label, () => simulate(verb)]);
}

/** @param {boolean} flipped */
export function flip(flipped) {
  element("flip").ariaPressed = String(flipped);
  localStorage.setItem("flip", String(flipped));
  grid.arrange(flipped);
  stage.fit();
}

export function turnRound() {
  flip(!isOn("flip"));
}

/** @param {boolean} wanted */
function chooseSolid(wanted) {
  element("solid").ariaPressed = String(stage.choose(wanted));
  localStorage.setItem("solid", String(isOn("solid")));
  write("trouble", wanted === isOn("solid") ? "" : "This browser has no WebGL, which the 3D view needs.");
  refresh();
}

function refresh() {
  const plan = JSON.stringify(page.table.floor);
  if (page.table.floor && plan !== staged.floor) {
    staged.floor = plan;
    layOut(page.table.floor);
    picked = undefined;
    grid.rebuild();
    stage.fit();
  }
  const table = shownTable();
  if (JSON.stringify(table) !== staged.table) stage.show(table);
  staged.table = JSON.stringify(table);
  element("hand").hidden = !page.table.simulated || !hasASay() || Boolean(page.picture?.dialogue.without_gantry);

  const marks = { picked: pickedCell(), targets: targets(), standIns: standIns(), arrows: page.look?.arrows ?? [] };
  Object.assign(stage.scene, marks, { movable: movable() });
  stage.redraw();
  grid.label(pieces(), marks);
  offer("aids", aids());
  const clicks = hasHand()
    ? "Pick a piece to lift it, and a free cell to put it down."
    : "Drag a piece, or pick it and then its square.";
  write(
    "guide",
    `${clicks} ${isOn("solid") ? "Drag the table, or use Shift and arrows, to orbit." : "Arrows and Enter work too."}`,
  );
}

element("flip").onclick = turnRound;
element("solid").onclick = () => chooseSolid(!isOn("solid"));
element("hand").onclick = () => {
  element("hand").ariaPressed = String(!isOn("hand"));
  picked = undefined;
  refresh();
};
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || document.querySelector("dialog[open]")) return;
  if (page.look) update({ look: undefined });
  else if (pickedCell()) putBack();
});
flip(localStorage.getItem("flip") === "true");
chooseSolid(localStorage.getItem("solid") === "true");
watch(refresh);

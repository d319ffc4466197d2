// What the page knows, and what follows from it. Whoever changes it has the rest redrawn.

import { write } from "./dom.js";
import { call } from "./link.js";

/**
 * @typedef {import("./link.js").Side} Side
 * @typedef {import("./link.js").Game} Game
 * @typedef {object} Look A position that this page is looking at, while the table stays as it is.
 * @property {string} fen
 * @property {string} title
 * @property {string} note
 * @property {[uci: string, kind: "played" | "bad" | "best"][]} arrows
 * @property {number} [plies] How many of the game's moves lead to it.
 */

/** @type {Side[]} */
export const SIDES = ["white", "black"];
/** @type {import("./link.js").Table} */
export const BARE_TABLE = { gantry: "", simulated: false, pieces: [], carriage: null, lights: [], hand: "" };

export const page = {
  /** @type {import("./link.js").GamePicture | undefined} */
  picture: undefined,
  table: BARE_TABLE,
  /** @type {import("./link.js").Analysis | null} */
  analysis: null,
  /** @type {Side | null} */
  seat: null,
  /** @type {Look | undefined} */
  look: undefined,
  /** Why the link is down, or "". */
  offline: "",
};

/** @type {(() => void)[]} */
const watchers = [];

/** @param {() => void} watcher */
export function watch(watcher) {
  watchers.push(watcher);
}

/** @param {Partial<typeof page>} changes */
export function update(changes = {}) {
  Object.assign(page, changes);
  watchers.forEach((watcher) => watcher());
}

/**
 * @param {string} fen
 * @returns {Side}
 */
export function moverIn(fen) {
  return fen.includes(" w ") ? "white" : "black";
}

/** @param {Side} side */
export function playerOf(side) {
  return page.picture?.game.players[side === "white" ? 0 : 1];
}

/** The sides that this page speaks for: its own, or else those that nobody holds. */
export function ownSides() {
  return page.seat ? [page.seat] : SIDES.filter((side) => !page.picture?.taken.includes(side));
}

export function isSolving() {
  return ["puzzle", "mistake"].includes(page.picture?.dialogue.activity ?? "");
}

/** Whether it has any say in the game. Anyone may solve a puzzle, or run a game that the computer plays against itself. */
export function hasASay() {
  const people = SIDES.filter((side) => playerOf(side) === "human");
  const isOpenToAll = people.length === 0 || isSolving();
  return ownSides().some((side) => isOpenToAll || people.includes(side));
}

/** Whether a new game would cut one short. */
export function isUnderWay() {
  const { game, dialogue } = page.picture ?? {};
  return Boolean(game?.history.length && game.legal_moves.length && !dialogue?.activity);
}

/**
 * It is refused if a move has come in since the position that this page shows.
 * @param {{words: string} | {command: string}} said
 * @param {Side} [side] Who says it, on a page that both players share.
 */
export function say(said, side) {
  return send({ fen: page.picture?.game.fen ?? "", side, ...said });
}

/**
 * For what is wanted in any position, as all that a dialog offers is.
 * @param {string} command
 */
export function order(command) {
  return send({ fen: "", command });
}

/** @param {object} saying */
async function send(saying) {
  if (page.look) update({ look: undefined });
  write("trouble", "");
  const refusal = await call("say", saying);
  // On a shared page the board says a refusal itself, and the next picture may be on its way.
  write("trouble", page.picture?.dialogue.caption.includes(refusal) ? "" : refusal);
}

// The words beside the table: how the game stands, the question and its answers, and the players.

import { tableShowsGame } from "./board.js";
import { all, capitalised, element, offer, write } from "./dom.js";
import { SIDES, hasASay, isSolving, moverIn, ownSides, page, playerOf, say, update, watch } from "./state.js";

/**
 * @typedef {import("./link.js").GamePicture} GamePicture
 * @typedef {import("./link.js").Side} Side
 */

/** @type {Record<string, string>} */
const RESULTS = { "1-0": "White wins", "0-1": "Black wins", "1/2-1/2": "Drawn", "*": "Game over" };
/** @type {Record<string, string>} */
const STATES = { asleep: "Asleep", halted: "Halted", "no-board": "No board" };
/** @type {Record<string, string>} */
const ACTIVITIES = {
  recorded: "A recorded game",
  dictation: "Naming a position",
  puzzle: "Puzzle",
  mistake: "A mistake",
};
/** @type {Record<string, [command: string, label: string][]>} What is likely to be wanted where nothing is asked. */
const NEXT_STEPS = {
  recorded: [
    ["next", "next"],
    ["back", "back"],
    ["continue", "play"],
    ["pause", "pause"],
    ["play-from-here", "play from here"],
  ],
  solving: [
    ["hint", "hint"],
    ["solution", "show me"],
    ["next", "skip"],
  ],
  solved: [
    ["next", "next"],
    ["try-again", "try again"],
    ["play-from-here", "play from here"],
  ],
  over: [
    ["review", "review"],
    ["rematch", "rematch"],
  ],
  "without the gantry": [["continue", "use the gantry again"]],
};

/** @param {GamePicture} picture */
function isOver({ game }) {
  return game.state === "over" || game.result !== "*" || (game.state === "asleep" && game.legal_moves.length === 0);
}

/** @param {GamePicture} picture */
function headline(picture) {
  const { game, dialogue } = picture;
  const activity = ACTIVITIES[dialogue.activity];
  if (isOver(picture) && !activity) return RESULTS[game.result] + (game.state === "asleep" ? " · asleep" : "");
  const isBehind = game.history.length === 0 && !dialogue.without_gantry && !page.table.hand && !tableShowsGame();
  const isPlaying = game.state === "playing" && dialogue.activity !== "dictation";
  if (isPlaying && (game.setting_up || isBehind)) return "Setting up";
  return STATES[game.state] ?? (isPlaying ? `${capitalised(moverIn(game.fen))} to move` : (activity ?? ""));
}

/** @param {GamePicture} picture */
function situation(picture) {
  if (isSolving()) return picture.game.state === "playing" ? "solving" : "solved";
  if (picture.dialogue.activity) return picture.dialogue.activity;
  return isOver(picture) ? "over" : picture.dialogue.without_gantry ? "without the gantry" : "";
}

/**
 * @param {GamePicture} picture
 * @returns {import("./dom.js").Choice[]}
 */
function answers(picture) {
  const { choices, addressee, activity } = picture.dialogue;
  const isForAnother = addressee && playerOf(addressee) === "human" && !ownSides().includes(addressee) && !isSolving();
  const apt = choices.length > 0 ? choices : (NEXT_STEPS[situation(picture)] ?? []);
  const offered = hasASay() && !isForAnother ? apt.filter(([command]) => command !== "leave") : [];
  if (activity) offered.push(["leave", "back to the game"]);
  return offered.map(([command, label]) => [label, () => say({ command })]);
}

/** @param {number} milliseconds */
function clockFace(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * @param {Side} side
 * @param {GamePicture} picture
 */
function showPlayer(side, { game, dialogue, taken }) {
  const [place, isMine, isTaken] = [
    /** @type {0 | 1} */ (SIDES.indexOf(side)),
    side === page.seat,
    taken.includes(side),
  ];
  write(`${side}-name`, dialogue.names[place] || capitalised(side));
  write(`${side}-clock`, game.time_control === "none" ? "" : clockFace(game.clocks[place]));
  element(side).classList.toggle("to-move", game.state === "playing" && moverIn(game.fen) === side);
  const engine = isSolving() ? "The puzzle" : `Computer, level ${game.level}`;
  const absent = { engine, online: "On Lichess" }[game.players[place]];
  const label = isMine
    ? `You play ${capitalised(side)}`
    : (absent ?? (isTaken ? "Taken" : `Play ${capitalised(side)}`));
  write(`${side}-seat`, isMine && absent ? `${absent}: leave` : label);
  // A taken side can still be asked for: its holder may be a closed tab of this browser, or long gone.
  Object.assign(element(`${side}-seat`), { ariaPressed: String(isMine), disabled: !isMine && !!absent });
}

function warning() {
  if (page.offline) return page.offline;
  return page.picture?.dialogue.without_gantry
    ? "The gantry is off. This shows the game, and not the real pieces."
    : "";
}

function refresh() {
  const { picture, look, table } = page;
  document.body.classList.toggle("offline", Boolean(page.offline));
  write("warning", warning());
  if (!picture) return;
  const { game, dialogue } = picture;
  write("headline", look?.title ?? headline(picture));
  const isAsking = !look && dialogue.choices.length > 0;
  write("said", look?.note ?? dialogue.caption);
  const wayBack = dialogue.activity ? "back to the board" : "back to the game";
  offer("answers", look ? [[wayBack, () => update({ look: undefined })]] : answers(picture));
  element("answers").classList.toggle("asking", isAsking);
  keepInView(isAsking || isSolving());

  const times = SIDES.map((side, place) => `${capitalised(side)} ${clockFace(Number(game.clocks[place]))}`);
  write("times", game.time_control === "none" ? "" : times.join(" · "));
  SIDES.forEach((side) => showPlayer(side, picture));
  for (const control of all("[data-plays]")) control.toggleAttribute("disabled", !hasASay());
  element("computer").ariaPressed = String(game.players.includes("engine") && !isSolving());
  element("computer").toggleAttribute("disabled", ownSides().length === 0);
  write(
    "machine",
    table.gantry ? `${table.simulated ? "Simulated" : "Real"} board · gantry ${table.gantry}` : "No board",
  );
  write("notices", game.notices.join(" "));
}

let lastShown = "";

/**
 * New words are shown from their start, or from their end if that is a question or a task.
 * @param {boolean} isEndWanted
 */
function keepInView(isEndWanted) {
  const said = element("said");
  if (said.textContent !== lastShown) said.scrollTo(0, isEndWanted ? said.scrollHeight : 0);
  lastShown = said.textContent;
}

watch(refresh);

// The words beside the table. All of them are set as text, never as markup.

/**
 * @typedef {import("./link.js").Game} Game
 * @typedef {import("./link.js").Side} Side
 */

/** @type {Side[]} */
export const SIDES = ["white", "black"];
const LINES_SHOWN = 200;
/** @type {Record<string, string>} */
const STATES = {
  asleep: "Asleep",
  halted: "Halted",
  reviewing: "A recorded game",
  "no-board": "Waiting for the board",
};
/** @type {Record<string, string>} */
const RESULTS = { "1-0": "White wins", "0-1": "Black wins", "1/2-1/2": "Drawn", "*": "Game over" };

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Text that is as it was is left alone, or a screen reader would say it again.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/**
 * @param {string} tag
 * @param {string} textContent
 */
function make(tag, textContent) {
  return Object.assign(document.createElement(tag), { textContent });
}

/** @param {string} text */
function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {Game} game
 * @returns {Side}
 */
export function moverOf(game) {
  return game.fen.includes(" w ") ? "white" : "black";
}

/**
 * Fills a group with buttons. If the focus was in it, it is not lost.
 * @param {string} id
 * @param {[label: string, action: () => void][]} choices
 */
export function offer(id, choices) {
  const [group, labels] = [element(id), choices.map(([label]) => capitalised(label))];
  if (group.textContent === labels.join("")) return;
  const hadFocus = group.contains(document.activeElement);
  group.replaceChildren(
    ...choices.map(([, onclick], at) => Object.assign(make("button", labels[at] ?? ""), { onclick })),
  );
  const next = group.querySelector("button") ?? element("grid").querySelector("[tabindex='0']");
  if (hadFocus && next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/**
 * @param {import("./link.js").GamePicture} picture
 * @param {Side | null} seat
 */
export function showGame({ game, dialogue, lines, taken }, seat) {
  const turn = game.setting_up ? "Setting up" : `${capitalised(moverOf(game))} to move`;
  write("headline", STATES[game.state] ?? (game.state === "over" ? (RESULTS[game.result] ?? "") : turn));
  write("said", dialogue.caption);
  write("notices", game.notices.join(" "));
  element("computer").ariaPressed = String(game.players.includes("engine"));
  SIDES.forEach((side) => showPlayer(side, game, side === seat, taken.includes(side)));
  showMoves(game);
  showLines(lines);
}

/**
 * @param {Side} side
 * @param {Game} game
 * @param {boolean} isMine
 * @param {boolean} isTaken
 */
function showPlayer(side, game, isMine, isTaken) {
  const place = side === "white" ? 0 : 1;
  const seconds = Math.ceil(game.clocks[place] / 1000);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  write(`${side}-clock`, game.time_control === "none" ? "" : time);
  element(side).classList.toggle("to-move", game.state === "playing" && moverOf(game) === side);
  const absent = { engine: `Computer, level ${game.level}`, online: "On Lichess" }[game.players[place]];
  const label = isMine
    ? `You play ${capitalised(side)}`
    : (absent ?? (isTaken ? "Taken" : `Play ${capitalised(side)}`));
  write(`${side}-seat`, label);
  Object.assign(element(`${side}-seat`), { ariaPressed: String(isMine), disabled: !isMine && (isTaken || !!absent) });
}

/** @param {Game} game */
function showMoves(game) {
  const list = /** @type {HTMLOListElement} */ (element("moves"));
  const plies = 2 * (Number(game.fen.split(" ").at(-1)) - 1) + Number(moverOf(game) === "black") - game.history.length;
  const moves = [...(plies % 2 ? ["…"] : []), ...game.history].map((san) => `${san} `);
  if (list.textContent === moves.join("")) return;
  list.start = Math.floor(plies / 2) + 1;
  list.replaceChildren();
  while (moves.length > 0)
    list.appendChild(make("li", "")).append(...moves.splice(0, 2).map((san) => make("span", san)));
  list.parentElement?.scrollTo(0, list.scrollHeight);
}

let lastLine = -1;

/** @param {import("./link.js").Line[]} lines */
function showLines(lines) {
  const [log, newest] = [element("log"), lines.at(-1)?.number ?? -1];
  // After a restart of the board its lines are numbered afresh.
  const fresh = lines.filter(({ number }) => number > lastLine || newest < lastLine);
  lastLine = newest;
  log.append(...fresh.map(({ from, text }) => make("p", from ? `${from}: ${text}` : text)));
  while (log.childElementCount > LINES_SHOWN) log.firstElementChild?.remove();
  if (fresh.length > 0) log.scrollTo(0, log.scrollHeight);
}

// The saved and the latest games, and PGN in and out.

import { dialog, preparations } from "./dialogs.js";
import { element, field, make, onSubmit, write } from "./dom.js";
import { address, request } from "./link.js";
import { hasASay, order, update } from "./state.js";

/** @type {Record<string, string>} */
const RESULTS = { "1-0": "White won", "0-1": "Black won", "1/2-1/2": "drawn", "*": "unfinished" };

/**
 * @typedef {{number: number, white: string, black: string, date: string, result: string}} Entry
 * @typedef {{slot: number, about: string, game: Entry | null}} Slot
 * @typedef {{slots: Slot[], games: Entry[], on_the_board: number}} Library
 */

/**
 * @param {BodyInit} pgn
 * @param {string} game Its number in the file.
 */
async function show(pgn, game = "1") {
  const { why } = await request("pgn", { method: "POST", body: pgn, query: { game } });
  write("games-trouble", why);
  if (why) return element("games-trouble").scrollIntoView();
  dialog("games").close();
  update({ look: undefined });
}

/** @param {number} number */
async function showStored(number) {
  const { reply, why } = await request(`games/${number}`);
  write("games-trouble", why);
  if (reply) await show(await reply.text());
}

/**
 * @param {string} label
 * @param {string} subject
 * @param {string | (() => unknown)} action A command, or what to do.
 */
function button(label, subject, action) {
  const command = () => {
    dialog("games").close();
    void order(String(action));
  };
  const onclick = typeof action === "string" ? command : action;
  return make("button", label, { onclick, ariaLabel: `${label} ${subject}`, disabled: !hasASay() });
}

/**
 * @param {string} id
 * @param {HTMLElement[][]} rows
 */
function list(id, rows) {
  const items = rows.map((parts) => {
    const item = make("li", "");
    item.append(...parts);
    return item;
  });
  element(id).replaceChildren(...(items.length > 0 ? items : [make("li", "None yet.")]));
}

/** @param {Entry} game */
function playersAndDate({ white, black, date }) {
  const day = date.replaceAll(".??", "").replaceAll(".", "-").replace("????", "");
  return [`${white || "Guest"} against ${black || "Guest"}`, day].filter(Boolean).join(", ");
}

/** @param {Slot} saved */
function slotRow({ slot, about, game }) {
  return [
    make("span", `Slot ${slot}: ${about}${game ? `. ${playersAndDate(game)}` : ""}`),
    button("Load", `slot ${slot}`, `load:${slot}`),
    button("Review", `slot ${slot}`, `review-slot:${slot}`),
  ];
}

/**
 * @param {Entry} game
 * @param {boolean} isOnTheBoard
 */
function gameRow(game, isOnTheBoard) {
  const { number, result } = game;
  const standing = isOnTheBoard && result === "*" ? "on the board" : (RESULTS[result] ?? result);
  return [
    make("span", `Game ${number}: ${playersAndDate(game)}, ${standing}`),
    ...(result === "*" && !isOnTheBoard ? [button("Resume", `game ${number}`, `resume:${number}`)] : []),
    button("Show", `game ${number}`, () => showStored(number)),
    button("Review", `game ${number}`, `review:${number}`),
    make("a", "PGN", { href: address(`games/${number}`), download: "", ariaLabel: `PGN of game ${number}` }),
  ];
}

async function fill() {
  const { reply, why } = await request("library");
  write("games-trouble", why);
  /** @type {Partial<Library>} */
  const { slots = [], games = [], on_the_board } = (await reply?.json()) ?? {};
  list("saved", slots.reverse().map(slotRow));
  list(
    "latest",
    games.map((game) => gameRow(game, game.number === on_the_board)),
  );
}

preparations["games"] = fill;
element("pgn").setAttribute("href", address("pgn"));
element("save").onclick = () => order("save").then(fill);
onSubmit("pgn-form", () => show(field("pgn-form", "file").files?.[0] ?? "", field("pgn-form", "game").value));

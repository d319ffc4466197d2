// The saved and the finished games, and PGN in and out.

import { dialog, preparations } from "./dialogs.js";
import { element, field, make, onSubmit, write } from "./dom.js";
import { address, request } from "./link.js";
import { hasASay, order, update } from "./state.js";

/** @type {Record<string, string>} */
const RESULTS = { "1-0": "White won", "0-1": "Black won", "1/2-1/2": "drawn", "*": "unfinished" };
/** So many of the latest are listed. */
const MOST_LISTED = 100;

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
async function showFinished(number) {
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
 * @param {[number, string][]} games
 * @param {(number: number, about: string) => HTMLElement[]} describe
 */
function list(id, games, describe) {
  const rows = games
    .slice(-MOST_LISTED)
    .reverse()
    .map(([number, about]) => {
      const row = make("li", "");
      row.append(...describe(number, about));
      return row;
    });
  element(id).replaceChildren(...(rows.length > 0 ? rows : [make("li", "None yet.")]));
}

async function fill() {
  const { reply, why } = await request("games");
  write("games-trouble", why);
  const { saved = [], finished = [] } = (await reply?.json()) ?? {};
  list("saved", saved, (slot, about) => [
    make("span", `Slot ${slot}: ${about}`),
    button("Load", `slot ${slot}`, `load:${slot}`),
    button("Review", `slot ${slot}`, `review-slot:${slot}`),
  ]);
  list("finished", finished, (number, result) => [
    make("span", `Game ${number}: ${RESULTS[result] ?? result}`),
    button("Show", `game ${number}`, () => showFinished(number)),
    button("Review", `game ${number}`, `review:${number}`),
    make("a", "PGN", { href: address(`games/${number}`), download: "", ariaLabel: `PGN of game ${number}` }),
  ]);
}

preparations["games"] = fill;
element("pgn").setAttribute("href", address("pgn"));
element("save").onclick = () => order("save").then(fill);
onSubmit("pgn-form", () => show(field("pgn-form", "file").files?.[0] ?? "", field("pgn-form", "game").value));

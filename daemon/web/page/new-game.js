// The form for a new game.

import { flip } from "./board.js";
import { dialog, open } from "./dialogs.js";
import { all, element, field, onSubmit, write } from "./dom.js";
import { call } from "./link.js";
import { takeSeat } from "./seat.js";
import { SIDES, isUnderWay, ownSides, page, playerOf, order, update } from "./state.js";

/** @param {string} name */
const entry = (name) => field("new-game-form", name);

/** The side that the computer is to play, if any. */
function enginesSide() {
  return SIDES.find((side) => entry("opponent").value === "engine" && side !== entry("side").value);
}

function showWhatApplies() {
  const [engine, start] = [enginesSide(), entry("start").value];
  for (const label of all("[data-against-engine]")) label.hidden = !engine;
  for (const label of all("[data-name-of]")) label.hidden = label.dataset["nameOf"] === engine;
  element("fen-field").hidden = start !== "fen";
  const odds = start.startsWith("odds:") ? `${engine ? "The computer" : "White"} plays without that piece.` : "";
  write("new-game-note", `${odds} ${isUnderWay() ? "The game on the board is kept in a slot." : ""}`.trim());
}

function begin() {
  const { game, dialogue } = page.picture ?? {};
  const hasOpponent = SIDES.some((side) => playerOf(side) === "human" && !ownSides().includes(side));
  // The other player must agree to end the game, and the board asks them.
  if (isUnderWay() && hasOpponent) return void order("new-game");
  const engine = SIDES.find((side) => playerOf(side) === "engine" && !dialogue?.activity);
  const values = {
    opponent: engine ? "engine" : "human",
    side: page.seat ?? (engine === "white" ? "black" : "white"),
    level: game?.level,
    clock: game?.time_control === "none" ? "" : game?.time_control,
    white_name: dialogue?.names[0],
    black_name: dialogue?.names[1],
  };
  for (const [name, value] of Object.entries(values)) entry(name).value = String(value ?? "");
  write("new-game-trouble", "");
  showWhatApplies();
  open("new-game");
}

function firstPosition() {
  const start = entry("start").value;
  if (start.startsWith("odds:") && enginesSide() !== "black") return `odds:${start.slice(-1).toUpperCase()}`;
  return start === "fen" ? entry("fen").value : start;
}

/** Whoever picks the other side takes their name along. */
function swapNames() {
  const [white, black] = [entry("white_name"), entry("black_name")];
  [white.value, black.value] = [black.value, white.value];
}

async function start() {
  const [engine, wasSeated] = [enginesSide(), Boolean(page.seat)];
  /** @type {Record<string, string>} */
  const terms = { clock: entry("clock").value, start: firstPosition() };
  for (const side of SIDES) if (side !== engine) terms[`${side}_name`] = entry(`${side}_name`).value;
  if (engine) terms[engine] = "engine";
  // A level that is left alone goes on following the results, if it does.
  if (engine && Number(entry("level").value) !== page.picture?.game.level) terms["level"] = entry("level").value;
  const refusal = await call("new", { terms });
  write("new-game-trouble", refusal);
  if (refusal) return;
  dialog("new-game").close();
  update({ look: undefined });
  if (engine) flip(engine === "white");
  // A seat moves with its player's name, which the form may have changed.
  if (engine && wasSeated) await takeSeat(engine === "white" ? "black" : "white");
}

element("new-game").onclick = begin;
element("new-game-form").onchange = showWhatApplies;
entry("side").onchange = swapNames;
onSubmit("new-game-form", start);

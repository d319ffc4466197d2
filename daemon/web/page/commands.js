// The buttons that say one thing to the board, and those that must first ask who is meant.

import { dialog, open } from "./dialogs.js";
import { all, element, field, onSubmit, write } from "./dom.js";
import { SIDES, moverIn, ownSides, page, playerOf, order, say } from "./state.js";

/**
 * On a page that two people share, there is no telling who has pressed a button.
 * @param {string} command
 * @param {string} question
 */
function sayAsOne(command, question) {
  const people = ownSides().filter((side) => playerOf(side) === "human");
  if (people.length < 2 || page.picture?.game.state !== "playing") return void say({ command });
  write("who-title", question);
  for (const side of SIDES) element(`who-${side}`).onclick = () => say({ command }, side);
  open("who");
}

/** It is offered the side that it has, or else the one that this page has not played. */
function openComputer() {
  const { game } = page.picture ?? {};
  const lastMover = game?.history.length ? SIDES.find((side) => side !== moverIn(game.fen)) : "white";
  const other = SIDES.find((side) => side !== (page.seat ?? lastMover));
  field("computer-form", "side").value = SIDES.find((side) => playerOf(side) === "engine") ?? other ?? "";
  field("computer-form", "level").value = String(game?.level);
  open("computer");
}

for (const button of all("[data-command]")) {
  const command = button.dataset["command"] ?? "";
  button.onclick = () => (button.closest("dialog") ? order(command) : say({ command }));
}
element("resign").onclick = () => sayAsOne("resign", "Who resigns?");
element("draw").onclick = () => sayAsOne("draw", "Who offers a draw?");
element("computer").onclick = openComputer;
onSubmit("computer-form", () => {
  const [side, level] = ["side", "level"].map((name) => field("computer-form", name).value);
  dialog("computer").close();
  void order(side ? `computer-${side}:${Number(level)}` : "two-players");
});
onSubmit("typing", () => {
  const input = /** @type {HTMLInputElement} */ (element("words"));
  if (input.value.trim()) void say({ words: input.value });
  input.value = "";
});

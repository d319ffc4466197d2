// What the page knows, and what a click on it means.

import { cellAt, floor, layOut, pieceName, piecesIn, sideOf } from "./cells.js";
import { Grid } from "./grid.js";
import { address, call, listen } from "./link.js";
import { SIDES, element, moverOf, offer, showGame, write } from "./panel.js";
import { BARE_TABLE, Stage } from "./stage.js";

/**
 * @typedef {import("./cells.js").Cell} Cell
 * @typedef {import("./link.js").Side} Side
 */

const FULL_SET = "KQRRBBNNPPPPPPPPkqrrbbnnpppppppp";

/** @type {import("./link.js").GamePicture | undefined} */
let picture;
let table = BARE_TABLE;
/** @type {Side | null} */
let seat = null;
/** @type {Cell | undefined} */
let picked;

const grid = new Grid(element("grid"), pick);
const stage = new Stage(grid, pick);

/** @param {string} id */
function isOn(id) {
  return element(id).ariaPressed === "true";
}

/** @param {{words: string} | {command: string}} said */
async function say(said) {
  const refusal = await call("say", { fen: picture?.game.fen ?? "", ...said });
  // The board says most refusals itself, and the next picture may be on its way.
  write("trouble", picture?.dialogue.caption.includes(refusal) ? "" : refusal);
}

/** @param {object} verb */
async function simulate(verb) {
  write("trouble", await call("simulator", verb));
}

/** What stands in each cell: for a hand where the pieces are, and for a move where the game has them. */
function pieces() {
  const real = table.pieces.map(([letter, x, y]) => /** @type {const} */ ([cellAt(x, y)?.name ?? "", letter]));
  const captured = real.filter(([name]) => name.includes(","));
  return new Map(isOn("hand") ? real : [...captured, ...piecesIn(picture?.game.fen ?? "")]);
}

function targets() {
  const legal = picked ? (picture?.game.legal_moves ?? []) : [];
  return floor.cells.filter(({ name }) => legal.some((uci) => uci.startsWith(`${picked?.name}${name}`)));
}

/** @param {Cell} cell */
function pick(cell) {
  const piece = pieces().get(cell.name);
  if (isOn("hand")) return void simulate({ verb: piece ? "lift" : "place", cell: cell.name });
  if (!picture || !cell.isSquare) return;
  const from = picked;
  const isOwn = piece !== undefined && sideOf(piece) === moverOf(picture.game);
  picked = isOwn && cell !== from ? cell : undefined;
  // An illegal move goes to the board too, which says what is wrong with it.
  if (from && !isOwn) void say({ command: `move:${from.name}${cell.name}` });
  const squares = targets().map(({ name }) => name);
  const options = squares.length > 0 ? `It can go to ${squares.join(", ")}.` : "It cannot move.";
  write("announcer", picked && piece ? `Picked the ${pieceName(piece)} on ${cell.name}. ${options}` : "");
  refresh();
}

/** @returns {[string, () => void][]} */
function aids() {
  const present = [...table.pieces.map(([letter]) => letter), ...table.hand];
  const missing = present.reduce((rest, letter) => rest.replace(letter, ""), FULL_SET);
  const held = table.hand.at(-1);
  /** @type {[boolean, string, object][]} */
  const all = [
    [Boolean(picture?.game.setting_up), "Skip the set-up", { verb: "skip" }],
    [Boolean(held), `Put the ${pieceName(held ?? "")} aside`, { verb: "off" }],
  ];
  for (const piece of new Set(missing))
    all.push([isOn("hand"), `Fetch a ${pieceName(piece)}`, { verb: "take", piece }]);
  return all.filter(([applies]) => applies && table.simulated).map(([, label, verb]) => [label, () => simulate(verb)]);
}

function refresh() {
  const squares = targets();
  Object.assign(stage.scene, { picked, targets: squares });
  stage.redraw();
  grid.label(pieces(), picked, squares);
  offer("aids", aids());
  const clicks = isOn("hand")
    ? "Pick a piece to lift it, and a free cell to put it down."
    : "Pick a piece, then its square.";
  write("guide", `${clicks} ${isOn("solid") ? "Drag or Shift and arrows to orbit." : "Arrows and Enter work too."}`);
}

/** @param {boolean} flipped */
function flip(flipped) {
  element("flip").ariaPressed = String(flipped);
  grid.arrange(flipped);
  stage.fit();
}

/** @param {Side | null} wanted */
function join(wanted) {
  sessionStorage.setItem("seat", wanted ?? "");
  listen(wanted, {
    seat(granted) {
      if (granted && granted !== seat) flip(granted === "black");
      seat = granted;
      document.body.classList.remove("offline");
    },
    game(next) {
      if (next.game.fen !== picture?.game.fen) picked = undefined;
      if (next.dialogue.caption !== picture?.dialogue.caption) write("trouble", "");
      picture = next;
      showGame(next, seat);
      offer(
        "answers",
        next.dialogue.choices.map(([command, label]) => [label, () => say({ command })]),
      );
      refresh();
    },
    table(next) {
      if (next.floor && JSON.stringify(next.floor) !== JSON.stringify(table.floor)) {
        layOut(next.floor);
        picked = undefined;
        grid.rebuild();
        stage.fit();
      }
      table = next;
      element("hand").hidden = !table.simulated;
      write(
        "machine",
        table.gantry ? `${table.simulated ? "Simulated" : "Real"} board · gantry ${table.gantry}` : "No board",
      );
      stage.show(table);
      refresh();
    },
    lost() {
      document.body.classList.add("offline");
      write("machine", "The board does not answer. Trying again…");
    },
  });
}

for (const button of document.querySelectorAll("button")) {
  const command = button.dataset["command"];
  if (command) button.onclick = () => say({ command });
}
for (const side of SIDES) element(`${side}-seat`).onclick = () => join(seat === side ? null : side);
element("computer").onclick = () => say({ command: isOn("computer") ? "two-players" : "computer" });
element("flip").onclick = () => flip(!isOn("flip"));
element("hand").onclick = () => {
  element("hand").ariaPressed = String(!isOn("hand"));
  picked = undefined;
  refresh();
};
element("solid").onclick = () => {
  const wanted = !isOn("solid");
  element("solid").ariaPressed = String(stage.choose(wanted));
  write("trouble", wanted === isOn("solid") ? "" : "This browser has no WebGL, which the 3D view needs.");
  refresh();
};
element("typing").onsubmit = (event) => {
  const input = /** @type {HTMLInputElement} */ (element("words"));
  event.preventDefault();
  if (input.value.trim()) void say({ words: input.value });
  input.value = "";
};
element("pgn").setAttribute("href", address("pgn"));
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && picked) pick(picked);
});
join(SIDES.find((side) => side === sessionStorage.getItem("seat")) ?? null);

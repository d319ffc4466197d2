// The review of a game: a graph of White's chances, and each move with arrows for what was played and what was better.

import { capitalised, element, offer, write } from "./dom.js";
import { numbered } from "./records.js";
import { SIDES, hasASay, page, say, update, watch } from "./state.js";

/** @typedef {import("./link.js").Judged} Judged */

/** @type {Record<string, string>} */
const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const slider = /** @type {HTMLInputElement} */ (element("review-ply"));
const graph = /** @type {SVGSVGElement} */ (element("graph").querySelector("svg"));

/** @param {Judged} judged */
function positionBefore({ ply }) {
  return page.analysis?.plies?.[ply - 2]?.fen ?? page.analysis?.start ?? "";
}

/** @param {Judged} judged */
function titleOf(judged) {
  return numbered(positionBefore(judged), judged.san + (MARKS[judged.verdict ?? ""] ?? ""));
}

/** @param {number} ply */
function lookAt(ply) {
  const judged = page.analysis?.plies?.[ply - 1];
  if (!judged) return;
  const { uci, best, verdict, reason, chances } = judged;
  /** @type {import("./state.js").Look["arrows"]} */
  const arrows =
    verdict && best
      ? [
          [uci, "bad"],
          [best, "best"],
        ]
      : [[uci, "played"]];
  const better = verdict && best && `Better was ${best.slice(0, 2)} to ${best.slice(2, 4)}.`;
  const note = [
    verdict && `${capitalised(verdict)}.`,
    reason,
    better,
    chances !== null && `White's chances after it: ${Math.round(chances)}%.`,
  ];
  slider.value = String(ply);
  slider.ariaValueText = [titleOf(judged), ...note].filter(Boolean).join(" ");
  update({
    look: { fen: positionBefore(judged), title: titleOf(judged), note: note.filter(Boolean).join(" "), arrows },
  });
}

/**
 * @param {string} kind
 * @param {string} outline
 */
function path(kind, outline) {
  const drawn = document.createElementNS("http://www.w3.org/2000/svg", "path");
  drawn.setAttribute("class", kind);
  drawn.setAttribute("d", outline);
  return drawn;
}

/** @param {Judged[]} plies */
function drawGraph(plies) {
  const place = (/** @type {Judged} */ { ply, chances }) => `${ply} ${100 - (chances ?? 50)}`;
  const faults = plies
    .filter(({ verdict }) => verdict)
    .map((judged) => path(`dot ${judged.verdict}`, `M${place(judged)}h0`));
  graph.setAttribute("viewBox", `1 0 ${Math.max(plies.length - 1, 1)} 100`);
  const chances = path("chances", `M1 100L${plies.map(place).join("L")}V100Z`);
  graph.replaceChildren(chances, path("level", `M1 50H${plies.length}`), ...faults);
  slider.max = String(plies.length);
}

/** @type {Judged[] | undefined} */
let drawn;

function refresh() {
  const { progress = 0, accuracy, moments = [], plies } = page.analysis ?? {};
  element("review").hidden = !page.analysis || page.picture?.dialogue.activity === "puzzle";
  element("review-found").hidden = !plies;
  Object.assign(element("review-progress"), { hidden: Boolean(plies), value: progress });
  if (!plies) return;
  if (plies !== drawn) drawGraph(plies);
  drawn = plies;
  const moved = SIDES.filter((side) => typeof accuracy?.[side] === "number");
  write("accuracy", `Accuracy: ${moved.map((side) => `${capitalised(side)} ${accuracy?.[side]}%`).join(", ")}`);
  /** @type {import("./dom.js").Choice[]} */
  const choices = plies
    .filter(({ ply }) => moments.includes(ply))
    .map((judged) => [titleOf(judged), () => lookAt(judged.ply)]);
  if (choices.length > 0 && hasASay()) choices.push(["Try the next mistake", () => say({ command: "next-mistake" })]);
  offer("moments", choices);
}

slider.oninput = slider.onclick = () => lookAt(Number(slider.value));
graph.onclick = (/** @type {MouseEvent} */ { clientX }) => {
  const { left, width } = graph.getBoundingClientRect();
  lookAt(1 + Math.round(((clientX - left) / width) * (Number(slider.max) - 1)));
};
watch(refresh);

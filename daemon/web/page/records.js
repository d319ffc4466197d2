// The moves so far, which can be stepped through on this page alone, and what has been said.

import { element, make, write } from "./dom.js";
import { request } from "./link.js";
import { moverIn, page, update, watch } from "./state.js";

const LINES_SHOWN = 200;

/** @param {import("./link.js").Game} game */
function pliesBefore(game) {
  return 2 * (Number(game.fen.split(" ").at(-1)) - 1) + Number(moverIn(game.fen) === "black") - game.history.length;
}

/**
 * "12. Nf3" or "12… Nf6".
 * @param {string} before The position that it was played in.
 * @param {string} san
 */
export function numbered(before, san) {
  return `${before.split(" ").at(-1)}${moverIn(before) === "white" ? "." : "…"} ${san}`;
}

/** @param {number} plies */
async function lookAfter(plies) {
  const history = page.picture?.game.history ?? [];
  if (plies >= history.length) return update({ look: undefined });
  const { reply, why } = await request("positions");
  /** @type {string[]} */
  const positions = (await reply?.json()) ?? [];
  const [before, fen, san] = [positions[plies - 1], positions[plies], history[plies - 1]];
  write("trouble", why);
  const title = before && san ? `After ${numbered(before, san)}` : "The first position";
  if (fen)
    update({
      look: { fen, title, note: "Only this page looks back. The pieces stay where they are.", arrows: [], plies },
    });
}

/** How many moves lead to what is shown. */
function shownPlies() {
  return page.look?.plies ?? page.picture?.game.history.length ?? 0;
}

/** @param {import("./link.js").Game} game */
function showMoves(game) {
  const [list, skipped] = [/** @type {HTMLOListElement} */ (element("moves")), pliesBefore(game)];
  const gap = skipped % 2 ? ["… "] : [];
  if (list.textContent !== [...gap, ...game.history.map((san) => `${san} `)].join("")) {
    const moves = game.history.map((san, ply) =>
      make("button", `${san} `, { tabIndex: -1, onclick: () => lookAfter(ply + 1) }),
    );
    const entries = [...gap.map((dots) => make("span", dots)), ...moves];
    list.start = Math.floor(skipped / 2) + 1;
    list.replaceChildren();
    while (entries.length > 0) list.appendChild(make("li", "")).append(...entries.splice(0, 2));
    list.parentElement?.scrollTo(0, list.scrollHeight);
  }
  list.querySelectorAll("button").forEach((move, ply) => (move.ariaCurrent = String(page.look?.plies === ply + 1)));
}

const last = { run: 0, line: -1 };

/** @param {import("./link.js").GamePicture} picture */
function showLines({ lines, run }) {
  const log = element("log");
  const fresh = lines.filter(({ number }) => number > last.line || run !== last.run);
  Object.assign(last, { run, line: lines.at(-1)?.number ?? -1 });
  log.append(...fresh.map(({ from, text }) => make("p", from ? `${from}: ${text}` : text)));
  while (log.childElementCount > LINES_SHOWN) log.firstElementChild?.remove();
  if (fresh.length > 0) showNewest();
  const heard = fresh.findLast(({ from }) => from === "Heard");
  if (heard) write("heard", `Heard: ${heard.text}`);
}

function showNewest() {
  element("log").scrollTo(0, element("log").scrollHeight);
}

element("step-first").onclick = () => lookAfter(0);
element("step-back").onclick = () => lookAfter(Math.max(shownPlies() - 1, 0));
element("step-on").onclick = () => lookAfter(shownPlies() + 1);
element("step-last").onclick = () => update({ look: undefined });
// The log shrinks when a question takes room.
new ResizeObserver(showNewest).observe(element("log"));
watch(() => {
  if (!page.picture) return;
  showMoves(page.picture.game);
  showLines(page.picture);
});

// Joins the game, and hands what the server sends to the parts of the page.

import { flip } from "./board.js";
import "./commands.js";
import { askForToken, dialog } from "./dialogs.js";
import { announce, element, write } from "./dom.js";
import "./games.js";
import { listen } from "./link.js";
import "./microphone.js";
import { setUpNewGame } from "./new-game.js";
import "./panel.js";
import "./records.js";
import "./review.js";
import { SIDES, page, update } from "./state.js";
import { follow, startAfresh } from "./voice.js";

/** @param {import("./link.js").Side | null} wanted */
function join(wanted) {
  sessionStorage.setItem("seat", wanted ?? "");
  listen(wanted, {
    seat(seat) {
      if (page.offline) announce("The board answers again.");
      if (wanted && !seat) write("trouble", "Another page has taken that side.");
      dialog("token").close();
      startAfresh();
      update({ seat, offline: "" });
    },
    game(picture) {
      const [before, { caption }] = [page.picture, picture.dialogue];
      const hasMovedOn = picture.game.fen !== before?.game.fen || caption !== before.dialogue.caption;
      if (hasMovedOn && before) write("trouble", "");
      // Whatever happens in the game matters more than the position that is being looked at.
      update({ picture, look: hasMovedOn ? undefined : page.look });
    },
    table: (table) => update({ table }),
    analysis: (analysis) => update({ analysis }),
    voice: follow,
    lost(status, why) {
      if (status === 401) askForToken();
      update({ offline: status === 401 ? "This board needs its token." : `${why} Trying again…` });
    },
  });
}

for (const side of SIDES) {
  element(`${side}-seat`).onclick = ({ detail }) => {
    // The second click of a double one would give the side up again.
    if (detail > 1) return;
    if (page.seat !== side) flip(side === "black");
    join(page.seat === side ? null : side);
  };
}
setUpNewGame(join);
join(SIDES.find((side) => side === sessionStorage.getItem("seat")) ?? null);

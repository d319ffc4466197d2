// Joins the game, and hands what the server sends to the parts of the page.

import { turnRound } from "./board.js";
import "./commands.js";
import { askForToken, dialog } from "./dialogs.js";
import { announce, write } from "./dom.js";
import "./games.js";
import { listen } from "./link.js";
import "./microphone.js";
import "./new-game.js";
import "./panel.js";
import "./records.js";
import "./review.js";
import { followSeat, setUpSeats } from "./seat.js";
import { page, update } from "./state.js";
import { follow, startAfresh } from "./voice.js";

function join() {
  listen({
    linked() {
      if (page.offline) announce("The board answers again.");
      dialog("token").close();
      startAfresh();
      update({ offline: "" });
    },
    seat: followSeat,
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
    flip: turnRound,
    lost(status, why) {
      if (status === 401) askForToken();
      update({ offline: status === 401 ? "This board needs its token." : `${why} Trying again…` });
    },
  });
}

setUpSeats(join);
join();

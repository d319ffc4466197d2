// Taking a side, leaving it, and following it when the game moves it.

import { flip } from "./board.js";
import { client, forget, keep, keptByOthers } from "./client.js";
import { element, write } from "./dom.js";
import { call, request } from "./link.js";
import { SIDES, page, update } from "./state.js";

/** @typedef {import("./link.js").Side} Side */

/**
 * The board turns with a new side. After a mere reload it stays as its player has left it.
 * @param {Side | null} seat
 */
export function followSeat(seat) {
  if (seat) keep(client());
  if (seat && seat !== sessionStorage.getItem("seat")) flip(seat === "black");
  sessionStorage.setItem("seat", seat ?? "");
  update({ seat });
}

/** @param {Side | null} side With none, the page leaves its seat. */
export async function takeSeat(side) {
  write("trouble", "");
  const refusal = await call("seat", { side });
  write("trouble", refusal);
  return !refusal;
}

/**
 * The secret of a closed tab of this browser that holds that side. Those that are of no more use are forgotten.
 * @param {Side} wanted
 */
async function secretLeftOn(wanted) {
  for (const other of keptByOthers()) {
    const seat = await (await request("seat", { query: { client: other } })).reply?.json();
    if (!seat || seat.connected) continue;
    if (seat.side === wanted) return other;
    if (!seat.side) forget(other);
  }
  return undefined;
}

/**
 * @param {Side} side
 * @param {() => void} rejoin
 */
async function press(side, rejoin) {
  if (side === page.seat) return void takeSeat(null);
  const left = await secretLeftOn(side);
  if (!left) return void takeSeat(side);
  // A side that it holds under its present secret would be left with nobody to play it.
  if (!(await takeSeat(null))) return;
  keep(left);
  rejoin();
}

/** @param {() => void} rejoin Connects anew, under the page's present secret. */
export function setUpSeats(rejoin) {
  for (const side of SIDES) {
    // The second click of a double one would give the side up again.
    element(`${side}-seat`).onclick = ({ detail }) => detail > 1 || press(side, rejoin);
  }
}

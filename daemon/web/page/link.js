// The way to the server, and the shapes of what it sends.

/**
 * @typedef {"white" | "black"} Side
 * @typedef {object} Game Game1's properties.
 * @property {string} fen
 * @property {string[]} legal_moves
 * @property {string[]} history
 * @property {string} result
 * @property {string} state
 * @property {boolean} setting_up
 * @property {string} time_control
 * @property {[number, number, string]} clocks
 * @property {[string, string]} players
 * @property {number} level
 * @property {string[]} notices
 * @typedef {{number: number, from: string | null, text: string}} Line
 * @typedef {{caption: string, choices: [command: string, label: string][]}} Dialogue
 * @typedef {{game: Game, dialogue: Dialogue, lines: Line[], taken: Side[]}} GamePicture
 * @typedef {[letter: string, x: number, y: number]} Piece Its place is in cells from the table's corner.
 * @typedef {{size: [number, number], cells: [name: string, x: number, y: number][], bin: string | null}} FloorPlan
 * @typedef {object} Table
 * @property {string} gantry
 * @property {boolean} simulated
 * @property {Piece[]} pieces
 * @property {[x: number, y: number, holding: boolean] | null} carriage
 * @property {[cell: string, colour: string, effect: string][]} lights
 * @property {string} hand
 * @property {FloorPlan} [floor]
 * @typedef {object} Listener
 * @property {(side: Side | null) => void} seat
 * @property {(picture: GamePicture) => void} game
 * @property {(table: Table) => void} table
 * @property {() => void} lost
 */

const RETRY_MS = 2000;
const token = new URLSearchParams(location.search).get("token");
// It outlasts a reload, so that the page gets its side back at once.
const client = sessionStorage.getItem("client") ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
sessionStorage.setItem("client", client);

/** @type {EventSource | undefined} */
let source;
let retry = 0;

/**
 * @param {string} name
 * @param {Record<string, string>} query
 */
export function address(name, query = {}) {
  return `/api/${name}?${new URLSearchParams({ ...query, ...(token && { token }) })}`;
}

/**
 * Listens, and holds a side if one is named. It comes back by itself after a loss.
 * @param {Side | null} side
 * @param {Listener} listener
 */
export function listen(side, listener) {
  source?.close();
  clearTimeout(retry);
  source = new EventSource(address("events", { client, ...(side && { side }) }));
  for (const name of /** @type {const} */ (["seat", "game", "table"])) {
    source.addEventListener(name, (event) => listener[name](JSON.parse(event.data)));
  }
  source.onerror = () => {
    source?.close();
    listener.lost();
    retry = setTimeout(() => listen(side, listener), RETRY_MS);
  };
}

/**
 * Returns why the call failed, or "" if it did not.
 * @param {string} name
 * @param {object} body
 */
export async function call(name, body) {
  const request = { method: "POST", headers: { "content-type": "application/json" } };
  try {
    const reply = await fetch(address(name), { ...request, body: JSON.stringify({ client, ...body }) });
    return reply.ok ? "" : await reply.text();
  } catch {
    return "The board does not answer.";
  }
}

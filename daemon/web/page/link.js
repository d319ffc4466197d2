// The way to the server, and the shapes of what it sends.

import { client } from "./client.js";

/**
 * @typedef {"white" | "black"} Side
 * @typedef {object} Game Game1's properties.
 * @property {string} fen
 * @property {string[]} legal_moves
 * @property {string[]} history
 * @property {string} result
 * @property {string} state
 * @property {string} question
 * @property {boolean} setting_up
 * @property {string} time_control
 * @property {[number, number, string]} clocks
 * @property {[string, string]} players
 * @property {number} level
 * @property {string[]} notices
 * @typedef {{number: number, from: string | null, text: string}} Line
 * @typedef {object} Dialogue
 * @property {string} caption
 * @property {[command: string, label: string][]} choices
 * @property {Side | ""} addressee
 * @property {[string, string]} names
 * @property {string} activity
 * @property {boolean} without_gantry
 * @property {Record<string, string>} settings
 * @typedef {{game: Game, dialogue: Dialogue, lines: Line[], taken: Side[], run: number}} GamePicture
 * @typedef {object} Judged A move of a review.
 * @property {number} ply
 * @property {string} san
 * @property {string} uci
 * @property {string} fen The position after it.
 * @property {string | null} best
 * @property {string | null} verdict
 * @property {string | null} reason
 * @property {number | null} chances White's, in per cent, if the engine has given a score.
 * @typedef {{start: string, accuracy: Record<Side, number | null>, moments: number[], plies: Judged[]}} Findings
 * @typedef {{progress: number} & Partial<Findings>} Analysis
 * @typedef {{number: number, batch: number, kind: string, text: string}} Utterance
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
 * @property {(side: Side | null) => void} seat It comes first on each link, and again when the side changes.
 * @property {() => void} linked
 * @property {(picture: GamePicture) => void} game
 * @property {(table: Table) => void} table
 * @property {(analysis: Analysis | null) => void} analysis
 * @property {(utterances: Utterance[]) => void} voice
 * @property {(nothing: null) => void} flip
 * @property {(status: number, why: string) => void} lost
 */

const EVENTS = /** @type {const} */ (["seat", "game", "table", "analysis", "voice", "flip"]);
const RETRY_MS = 2000;
/** The server sends a beat every two seconds. */
const SILENCE_MS = 8000;
const PATIENCE_MS = 15000;
const NO_ANSWER = "The board does not answer.";
/** The statuses with which the server sends a sentence for people. */
const EXPLAINED = [400, 403, 404, 408, 409, 422, 429, 503];

export const token = new URLSearchParams(location.search).get("token");

/** @type {{close: () => void} | undefined} */
let source;
let timer = 0;
/** Some proxies let no WebSocket through, and some browsers trust none with a certificate of the board's own making. */
let triesSocket = true;

/**
 * @param {string} name
 * @param {Record<string, string>} query
 */
export function address(name, query = {}) {
  return new URL(`api/${name}?${new URLSearchParams({ ...query, ...(token && { token }) })}`, location.href).href;
}

/**
 * Listens. It comes back by itself after a loss.
 * @param {Listener} listener
 */
export function listen(listener) {
  const query = { client: client(), beats: "true" };
  let hasWorked = false;
  source?.close();

  /** @type {(name: string, data: never) => void} */
  const take = (name, data) => {
    if (source !== own) return;
    if (!hasWorked) listener.linked();
    hasWorked = true;
    expectSign();
    if (name === "beat") void call("beat", {});
    for (const known of EVENTS) if (known === name) listener[known](data);
  };
  const lose = async () => {
    if (source !== own) return;
    source.close();
    source = undefined;
    clearTimeout(timer);
    if (hasWorked) listener.lost(0, NO_ANSWER);
    const { status, why } = await request("beat", json({}), RETRY_MS * 2);
    if (source) return;
    if (why) listener.lost(status, why);
    else if (!hasWorked) triesSocket = !triesSocket;
    timer = setTimeout(() => listen(listener), why || (triesSocket && !hasWorked) ? RETRY_MS : 0);
  };
  const expectSign = () => {
    clearTimeout(timer);
    timer = setTimeout(lose, SILENCE_MS);
  };
  const own = (triesSocket ? openSocket : openStream)(query, take, lose);
  source = own;
  expectSign();
}

/** @typedef {(query: Record<string, string>, take: (name: string, data: never) => void, lose: () => void) => {close: () => void}} Opener */

/** @type {Opener} */
function openSocket(query, take, lose) {
  const socket = new WebSocket(address("socket", query).replace(/^http/, "ws"));
  socket.onmessage = (event) => take(.../** @type {[string, never]} */ (JSON.parse(event.data)));
  socket.onclose = lose;
  return socket;
}

/** @type {Opener} */
function openStream(query, take, lose) {
  const stream = new EventSource(address("events", query));
  for (const name of [...EVENTS, "beat"]) {
    stream.addEventListener(name, (event) => take(name, /** @type {never} */ (JSON.parse(event.data))));
  }
  stream.onerror = lose;
  return stream;
}

/** @param {object} body */
function json(body) {
  return {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ client: client(), ...body }),
  };
}

/**
 * Gives the reply, or its status and why it failed, in words for people.
 * @param {string} name
 * @param {RequestInit & {query?: Record<string, string>}} options
 */
export async function request(name, { query, ...options } = {}, patience = PATIENCE_MS) {
  try {
    const reply = await fetch(address(name, { client: client(), ...query }), {
      ...options,
      signal: AbortSignal.timeout(patience),
    });
    const { status } = reply;
    if (reply.ok) return { status, why: "", reply };
    const isExplained = EXPLAINED.includes(status) && reply.headers.get("content-type")?.startsWith("text/plain");
    if (isExplained) return { status, why: asSentence(await reply.text()) };
    return { status, why: status === 413 ? "That is too large for the board." : NO_ANSWER };
  } catch {
    return { status: 0, why: NO_ANSWER };
  }
}

/** @param {string} text */
function asSentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}

/**
 * Returns why the call failed, or "" if it did not.
 * @param {string} name
 * @param {object} body
 */
export async function call(name, body) {
  return (await request(name, json(body))).why;
}

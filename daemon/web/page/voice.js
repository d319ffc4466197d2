// Plays the board's voice and its tunes, one after another.

import { element, isOn, write } from "./dom.js";
import { request } from "./link.js";

/** @typedef {import("./link.js").Utterance} Utterance */

const RATE = 16000;
/** The voice rings on in the speaker and the room for about this long. */
const ECHO_MS = 350;

/** @type {AudioContext | undefined} */
let context;
/** @type {Utterance[]} */
let waiting = [];
/** @type {{utterance: Utterance, source?: AudioBufferSourceNode} | undefined} */
let playing;
let echo = { text: "", until: 0 };
/** @type {number | undefined} The last that has been seen on this link. */
let lastNumber;

/** What the microphone has to listen through, in the server's words. */
export function sounding() {
  const text = playing?.source ? playing.utterance.text : performance.now() < echo.until ? echo.text : undefined;
  return text === undefined ? "" : /stop/i.test(text) ? "stop" : "voice";
}

/** What was said before a link was made is not played. */
export function startAfresh() {
  lastNumber = undefined;
}

/** @param {Utterance[]} latest */
export function follow(latest) {
  const fresh = latest.filter(({ number }) => lastNumber !== undefined && number > lastNumber);
  lastNumber = latest.at(-1)?.number ?? 0;
  if (!isOn("sound") || context?.state !== "running") return;
  for (const utterance of fresh) {
    // As at the board, what still waits goes stale unless it is essential, and the countdown cuts in.
    waiting = waiting.filter(({ kind, batch }) => kind === "essential" || batch === utterance.batch);
    if (utterance.kind !== "urgent") waiting.push(utterance);
    else waiting.unshift(utterance);
    if (utterance.kind === "urgent" && playing?.utterance.kind !== "essential") playing?.source?.stop();
  }
  void playAll(context);
}

/** Cuts short whatever is not essential. */
function hush() {
  waiting = waiting.filter(({ kind }) => kind === "essential");
  if (playing?.utterance.kind !== "essential") playing?.source?.stop();
}

/** @param {AudioContext} speaker */
async function playAll(speaker) {
  if (playing) return;
  for (let utterance; (utterance = waiting.shift());) {
    playing = { utterance };
    const { reply, status, why } = await request(`voice/${utterance.number}`);
    const samples = new Int16Array((await reply?.arrayBuffer().catch(() => undefined)) ?? new ArrayBuffer(0));
    if (status === 503) write("trouble", why);
    if (samples.length > 0 && isOn("sound")) await play(speaker, utterance, samples);
  }
  playing = undefined;
}

/**
 * @param {AudioContext} speaker
 * @param {Utterance} utterance
 * @param {Int16Array} samples
 */
async function play(speaker, utterance, samples) {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: RATE });
  buffer.copyToChannel(
    Float32Array.from(samples, (sample) => sample / 32768),
    0,
  );
  const source = new AudioBufferSourceNode(speaker, { buffer });
  source.connect(speaker.destination);
  playing = { utterance, source };
  element("sound").dataset["playing"] = utterance.text;
  await new Promise((ended) => Object.assign(source, { onended: ended }).start());
  delete element("sound").dataset["playing"];
  echo = { text: utterance.text, until: performance.now() + ECHO_MS };
}

/** A browser lets a page sound only after a touch or a key. */
function unlock() {
  if (isOn("sound")) void (context ??= new AudioContext()).resume();
}

/** @param {boolean} isWanted */
function switchSound(isWanted) {
  element("sound").ariaPressed = String(isWanted);
  localStorage.setItem("sound", String(isWanted));
  waiting = [];
  playing?.source?.stop();
}

element("sound").onclick = () => switchSound(!isOn("sound"));
switchSound(localStorage.getItem("sound") === "true");
addEventListener("click", unlock);
addEventListener("keydown", unlock);
document.querySelector(".stop")?.addEventListener("click", hush);

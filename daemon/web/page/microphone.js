// Streams the browser's microphone to the board's own recogniser, and nowhere else.

import { announce, element, write } from "./dom.js";
import { request } from "./link.js";
import { hasASay, page, watch } from "./state.js";
import { sounding } from "./voice.js";

/** The browser's filters would blur the letters, and its gain would hide which of two phones is the nearer. */
const WANTED = { channelCount: 1, echoCancellation: true, noiseSuppression: false, autoGainControl: false };
/** In pieces of a tenth of a second. */
const MOST_AT_ONCE = 5;
const MOST_WAITING = 40;
/** In decibels below full scale, where the meter starts. */
const FAINTEST = 60;
/** @type {Record<string, string>} */
const FAILURES = {
  NotAllowedError: "The browser does not let this page use the microphone. Allow it in the site's settings.",
  NotFoundError: "This device has no microphone.",
};
const INSECURE =
  "A browser gives the microphone only to a secure page. Set web.tls = true on the board, and open it with https.";

/** @typedef {{samples: Int16Array<ArrayBuffer>, over: string}} Piece */

class Recording {
  context = new AudioContext();
  /** @type {MediaStream | undefined} */
  stream;
  /** @type {Piece[]} */
  waiting = [];
  isSending = false;

  async start() {
    await this.context.audioWorklet.addModule(new URL("capture.js", import.meta.url));
    this.stream = await navigator.mediaDevices.getUserMedia({ audio: WANTED });
    if (recording !== this) return this.stop();
    const capture = new AudioWorkletNode(this.context, "capture", {
      numberOfOutputs: 0,
      channelCount: 1,
      channelCountMode: "explicit",
    });
    capture.port.onmessage = ({ data }) => this.take(data);
    this.context.createMediaStreamSource(this.stream).connect(capture);
    for (const track of this.stream.getTracks()) track.onended = () => switchOff("The microphone has gone.");
    write("heard", "Listening…");
    announce("Listening.");
  }

  stop() {
    this.stream?.getTracks().forEach((track) => track.stop());
    if (this.context.state !== "closed") void this.context.close();
  }

  /** @param {Piece["samples"]} samples */
  take(samples) {
    const power = samples.reduce((sum, sample) => sum + (sample / 32768) ** 2, 1e-9) / samples.length;
    Object.assign(element("level"), { value: 1 + (10 * Math.log10(power)) / FAINTEST });
    // Words that arrive seconds late would be taken in another position.
    if (this.waiting.length >= MOST_WAITING || page.offline) this.waiting = [];
    this.waiting.push({ samples, over: sounding() });
    void this.send();
  }

  async send() {
    if (this.isSending) return;
    this.isSending = true;
    while (this.waiting.length > 0 && recording === this) {
      const pieces = this.waiting.splice(0, MOST_AT_ONCE);
      const over = ["stop", "voice"].find((kind) => pieces.some((piece) => piece.over === kind)) ?? "";
      const body = new Blob(pieces.map(({ samples }) => samples));
      const query = { rate: String(this.context.sampleRate), over };
      const { status, why } = await request("listen", { method: "POST", body, query });
      if (status === 400 || status === 403) switchOff(why);
    }
    this.isSending = false;
  }
}

/** @type {Recording | undefined} */
let recording;

function show() {
  element("talk").ariaPressed = String(Boolean(recording));
  element("hearing").hidden = !recording;
  Object.assign(element("level"), { value: 0 });
}

/** @param {string} why */
function switchOff(why) {
  recording?.stop();
  recording = undefined;
  write("trouble", why);
  show();
}

function switchOn() {
  if (!isSecureContext) return switchOff(INSECURE);
  const own = new Recording();
  recording = own;
  write("heard", "");
  write("trouble", "");
  show();
  own
    .start()
    .catch((error) => recording === own && switchOff(FAILURES[error.name] ?? "The microphone cannot be opened."));
}

element("talk").onclick = () => (recording ? switchOff("") : switchOn());
watch(() => {
  if (recording && !hasASay()) switchOff("");
});

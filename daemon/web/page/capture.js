// Runs on the browser's audio thread, and hands the microphone's sound over in tenths of a second.

/** @type {{sampleRate: number, AudioWorkletProcessor: new () => {port: MessagePort}, registerProcessor: Function}} */
const { sampleRate, AudioWorkletProcessor, registerProcessor } = /** @type {never} */ (globalThis);

class Capture extends AudioWorkletProcessor {
  piece = new Int16Array(sampleRate / 10);
  filled = 0;

  /** @param {Float32Array[][]} inputs */
  process(inputs) {
    for (const sample of inputs[0]?.[0] ?? []) {
      this.piece[this.filled++] = 32767 * Math.max(-1, Math.min(sample, 1));
      if (this.filled < this.piece.length) continue;
      this.port.postMessage(this.piece);
      this.filled = 0;
    }
    return true;
  }
}

registerProcessor("capture", Capture);
export {};

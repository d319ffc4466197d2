"""Generate labelled clips for fitting and checking the recognisers.

    generate.py PIPER_VOICES OUTPUT

It writes OUTPUT/fit and OUTPUT/check, which share no voice. Each has FLAC clips and a manifest.tsv. The labels are the
text that the synthesiser was given.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
import phrases
import soundfile
from numpy.typing import NDArray
from piper import PiperConfig, PiperVoice
from scipy import signal

Sound = NDArray[np.float64]

RATE = 16_000
SETS = {
    "fit": (1_100, ["piper:en_US-ljspeech-medium", "piper:en_US-john-medium"] * 2 + ["flite:slt", "flite:awb", "espeak:en-us+f3"]),
    "check": (400, ["piper:en_GB-cori-high", "flite:rms", "flite:kal16", "espeak:en-gb"]),
}
CONDITIONS = ["clean", "clean", "clean", "spliced", "noise", "babble", "echo", "motor"]


@cache
def piper(name: str) -> PiperVoice:
    model = Path(sys.argv[1], f"{name}.onnx")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    config = PiperConfig.from_dict(json.loads(model.with_suffix(".onnx.json").read_text()))
    return PiperVoice(session=onnxruntime.InferenceSession(model, options), config=config)


@cache
def synthesise(words: str, voice: str) -> Sound:
    engine, name = voice.split(":")
    # A lone A would be read as the article.
    text = re.sub(r"\bA\b", "ay" if engine == "flite" else "eigh", words) + "."
    if engine == "piper":
        sound = np.concatenate([chunk.audio_float_array for chunk in piper(name).synthesize(text)])
        rate = piper(name).config.sample_rate
    else:
        with tempfile.NamedTemporaryFile(suffix=".wav") as file:
            flite = ["flite", "-voice", name, "-t", text, "-o", file.name]
            subprocess.run(flite if engine == "flite" else ["espeak-ng", "-v", name, "-s", "150", "-w", file.name, text], check=True)
            sound, rate = soundfile.read(file.name)
    return np.asarray(signal.resample_poly(sound, RATE, rate), dtype=np.float64)


def trimmed(sound: Sound) -> Sound:
    loud = np.flatnonzero(np.abs(sound) > 0.01 * np.abs(sound).max())
    return sound[max(loud[0] - 200, 0) : loud[-1] + 200]


def background(condition: str, length: int, earlier: list[Sound], rng: np.random.Generator) -> Sound:
    hiss = np.asarray(signal.lfilter([1], [1, -rng.uniform(0, 0.95)], rng.standard_normal(length)))
    if condition == "babble" and earlier:
        voices = (earlier[index][::-1] for index in rng.integers(len(earlier), size=6))
        return np.asarray(sum(np.roll(np.resize(voice, length), rng.integers(length)) for voice in voices))
    if condition == "motor":
        phase = 2 * np.pi * np.cumsum(np.linspace(rng.uniform(100, 700), rng.uniform(400, 1_400), length)) / RATE
        return np.asarray(sum(np.sin(harmonic * phase) / harmonic for harmonic in range(1, 6)) + 0.2 * hiss / hiss.std())
    return hiss


def record(words: list[str], voice: str, condition: str, earlier: list[Sound], rng: np.random.Generator) -> Sound:
    """The words as a microphone in some room would get them."""
    if condition == "spliced" and len(words) < 8:
        gaps = (np.zeros(int(rng.uniform(0.03, 0.25) * RATE)) for _ in words)
        speech = np.concatenate([part for word, gap in zip(words, gaps) for part in (trimmed(synthesise(word, voice)), gap)])
    else:
        speech = trimmed(synthesise(" ".join(words), voice))
    # Changing pace and pitch together makes a larger or a smaller speaker.
    speech = signal.resample_poly(speech, int(rng.integers(46, 57)), 50)
    speech = speech / speech.std()
    earlier.append(speech)
    sound = np.pad(speech, rng.integers(RATE // 8, RATE // 2, size=2))
    if condition == "echo":
        tail = rng.standard_normal(RATE // 2) * np.exp(-6.9 * np.arange(RATE // 2) / RATE / rng.uniform(0.2, 0.5))
        sound += signal.fftconvolve(sound, 0.5 * tail / np.linalg.norm(tail))[: len(sound)]
    noise = background(condition, len(sound), earlier[:-1], rng)
    signal_to_noise = rng.uniform(*{"noise": (8, 20), "babble": (12, 22), "motor": (8, 20)}.get(condition, (30, 60)))
    sound += noise / noise.std() * 10 ** (-signal_to_noise / 20)
    return np.asarray(sound / np.abs(sound).max() * rng.uniform(0.1, 0.9))


def main() -> None:
    for seed, (name, (count, voices)) in enumerate(SETS.items()):
        folder, choose, rng = Path(sys.argv[2], name), random.Random(seed), np.random.default_rng(seed)
        folder.mkdir(parents=True, exist_ok=True)
        earlier: list[Sound] = []
        rows = ["file\tfen\tsaid\texpect\tvoice\tcondition"]
        for number in range(count):
            case, voice, condition = phrases.case(choose), choose.choice(voices), choose.choice(CONDITIONS)
            soundfile.write(folder / f"{number}.flac", record(case.words, voice, condition, earlier, rng), RATE)
            rows.append("\t".join([f"{number}.flac", case.board.fen(), " ".join(case.words), case.expect, voice, condition]))
        (folder / "manifest.tsv").write_text("\n".join(rows) + "\n")


if __name__ == "__main__":
    main()

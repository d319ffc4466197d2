"""Synthesised voices, and the rooms that they speak in."""

import json
import os
import re
import subprocess
import tempfile
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import onnxruntime
import soundfile
from numpy.typing import NDArray
from piper import PiperConfig, PiperVoice
from scipy import signal

Sound = NDArray[np.float64]

RATE = 16_000
CONDITIONS = ["clean", "clean", "clean", "spliced", "noise", "babble", "echo", "motor"]


def network(file: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(file, options)


@cache
def piper(name: str) -> PiperVoice:
    model = Path(os.environ["PIPER_VOICES"], f"{name}.onnx")
    config = PiperConfig.from_dict(json.loads(model.with_suffix(".onnx.json").read_text()))
    return PiperVoice(session=network(model), config=config)


@lru_cache(2_000)
def synthesise(words: str, voice: str) -> Sound:
    engine, name = voice.split(":")
    # A lone A would be read as the article.
    text = re.sub(r"\bA\b", "ay" if engine in ("flite", "festival") else "eigh", words) + "."
    if engine == "piper":
        sound = np.concatenate([chunk.audio_float_array for chunk in piper(name).synthesize(text)])
        rate = piper(name).config.sample_rate
    else:
        with tempfile.NamedTemporaryFile(suffix=".wav") as file:
            command = {
                "flite": ["flite", "-voice", name, "-t", text, "-o", file.name],
                "espeak": ["espeak-ng", "-v", name, "-s", str(130 + 7 * (len(text) % 8)), "-w", file.name, text],
                "festival": ["text2wave", "-eval", f"(voice_{name})", "-o", file.name],
            }[engine]
            subprocess.run(command, input=text, text=True, check=True)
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
        return np.asarray(
            sum(np.sin(harmonic * phase) / harmonic for harmonic in range(1, 6)) + 0.2 * hiss / hiss.std()
        )
    return hiss


def record(
    words: list[str], voice: str, condition: str, earlier: list[Sound], rng: np.random.Generator, warp: float = 0.1
) -> Sound:
    """The words as a microphone in some room would get them. Babble is made of the `earlier` ones."""
    if condition == "spliced" and len(words) < 8:
        gaps = (np.zeros(int(rng.uniform(0.03, 0.25) * RATE)) for _ in words)
        speech = np.concatenate(
            [part for word, gap in zip(words, gaps) for part in (trimmed(synthesise(word, voice)), gap)]
        )
    else:
        speech = trimmed(synthesise(" ".join(words), voice))
    # Changing pace and pitch together makes a larger or a smaller speaker.
    speech = signal.resample_poly(speech, round(50 * np.exp(rng.uniform(-warp, warp))), 50)
    speech = speech / speech.std()
    earlier[:] = [*earlier[-200:], speech]
    sound = np.pad(speech, rng.integers(RATE // 8, RATE // 2, size=2))
    if condition == "echo":
        tail = rng.standard_normal(RATE // 2) * np.exp(-6.9 * np.arange(RATE // 2) / RATE / rng.uniform(0.2, 0.5))
        sound += signal.fftconvolve(sound, 0.5 * tail / np.linalg.norm(tail))[: len(sound)]
    noise = background(condition, len(sound), earlier[:-1], rng)
    signal_to_noise = rng.uniform(*{"noise": (8, 20), "babble": (12, 22), "motor": (8, 20)}.get(condition, (30, 60)))
    sound += noise / noise.std() * 10 ** (-signal_to_noise / 20)
    if rng.random() < warp * 2:
        # A cheap microphone, or a dull one.
        band = signal.butter(2, [rng.uniform(50, 400), rng.uniform(2_500, 7_500)], "bandpass", fs=RATE, output="sos")
        sound = signal.sosfilt(band, sound)
    return np.asarray(sound / np.abs(sound).max() * rng.uniform(0.1, 0.9))

"""The rooms that the voices speak in. ROOMS names a folder with recordings in talk/ and noise/."""

import os
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
import soundfile
from scipy import signal

from voices import RATE, Sound, synthesise

CONDITIONS = ["clean", "clean", "clean", "spliced", "hiss", "noise", "talk", "talk", "talk", "echo", "motor"]
# How far below the speech the background is, in decibels.
BELOW = {"hiss": (8, 20), "noise": (8, 20), "talk": (9, 22), "motor": (8, 20)}

# What is fitted to one half of the recordings is checked on the other.
Half = Literal["fit", "check"]


@cache
def recordings(kind: str, half: Half) -> list[Sound]:
    files = sorted(Path(os.environ["ROOMS"], kind).glob("*.flac"))[half == "check" :: 2]
    return [signal.resample_poly(sound, RATE, rate) for sound, rate in map(soundfile.read, files)]


def trimmed(sound: Sound) -> Sound:
    loud = np.flatnonzero(np.abs(sound) > 0.01 * np.abs(sound).max())
    return sound[max(loud[0] - 200, 0) : loud[-1] + 200]


def background(condition: str, length: int, half: Half, rng: np.random.Generator) -> Sound:
    """At a power of one. A recording's is taken over its whole length."""
    if condition in ("talk", "noise"):
        sounds = recordings(condition, half)
        sound = sounds[rng.integers(len(sounds))]
        return np.asarray(np.resize(np.roll(sound, rng.integers(len(sound))), length) / sound.std())
    noise = signal.lfilter([1], [1, -rng.uniform(0, 0.95)], rng.standard_normal(length))
    if condition == "motor":
        phase = 2 * np.pi * np.cumsum(np.linspace(rng.uniform(100, 700), rng.uniform(400, 1_400), length)) / RATE
        noise = sum(np.sin(harmonic * phase) / harmonic for harmonic in range(1, 6)) + 0.2 * noise / noise.std()
    return np.asarray(noise / noise.std())


def with_echo(sound: Sound, seconds: float, rng: np.random.Generator) -> Sound:
    """The echo takes `seconds` to fall by 60 dB."""
    tail = rng.standard_normal(RATE // 2) * np.exp(-6.9 * np.arange(RATE // 2) / RATE / seconds)
    return np.asarray(sound + signal.fftconvolve(sound, 0.5 * tail / np.linalg.norm(tail))[: len(sound)])


def coloured(sound: Sound, rng: np.random.Generator) -> Sound:
    """With each of eight bands up to 8 dB louder or softer, as from another throat or microphone."""
    gains = 10 ** (rng.uniform(-8, 8, 8) / 20)
    return np.asarray(signal.fftconvolve(sound, signal.firwin2(65, np.linspace(0, 1, 8) ** 2, gains), "same"))


def speak(words: list[str], voice: str, condition: str, rng: np.random.Generator) -> Sound:
    # Kokoro is too slow to say each word by itself.
    if condition != "spliced" or len(words) >= 8 or voice.startswith("kokoro"):
        return trimmed(synthesise(" ".join(words), voice))
    gaps = (np.zeros(int(rng.uniform(0.03, 0.25) * RATE)) for _ in words)
    return np.concatenate([part for word, gap in zip(words, gaps) for part in (trimmed(synthesise(word, voice)), gap)])


def record(
    speech: Sound, condition: str, half: Half, rng: np.random.Generator, warp: float = 0.1, margin: float = 0.5
) -> Sound:
    """The speech as a microphone in some room would get it, with up to `margin` seconds of that room around it."""
    # Changing pace and pitch together makes a larger or a smaller speaker.
    speech = signal.resample_poly(speech, round(50 * np.exp(rng.uniform(-warp, warp))), 50)
    # People's voices often sink towards the end of a sentence.
    speech *= 10 ** (np.linspace(0, rng.uniform(-40 * warp, 10 * warp), len(speech)) / 20)
    if rng.random() < warp * 2:
        speech = coloured(speech, rng)
    sound = np.pad(speech / speech.std(), rng.integers(RATE // 8, int(margin * RATE), size=2))
    if condition == "echo":
        sound = with_echo(sound, rng.uniform(0.2, 0.5), rng)
    sound += background(condition, len(sound), half, rng) * 10 ** (-rng.uniform(*BELOW.get(condition, (30, 60))) / 20)
    if rng.random() < warp * 2:
        # A cheap microphone, or a dull one.
        band = signal.butter(2, [rng.uniform(50, 400), rng.uniform(2_500, 7_500)], "bandpass", fs=RATE, output="sos")
        sound = signal.sosfilt(band, sound)
    return np.asarray(sound / np.abs(sound).max() * rng.uniform(0.1, 0.9))

"""Synthesised voices. VOICES names the folder with Piper's and Kokoro's files."""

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
KOKORO_RATE = 24_000


def folder() -> Path:
    return Path(os.environ["VOICES"])


@cache
def network(file: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(file, options)


@cache
def piper(name: str) -> PiperVoice:
    config = PiperConfig.from_dict(json.loads((folder() / f"{name}.onnx.json").read_text()))
    return PiperVoice(session=network(folder() / f"{name}.onnx"), config=config)


def kokoro(text: str, names: str) -> Sound:
    """Two names joined by "+" give a voice between the two."""
    accent = "en_GB-cori-high" if names.startswith("b") else "en_US-john-medium"
    sounds = "".join(sound for sentence in piper(accent).phonemize(text) for sound in sentence)
    numbers = json.loads((folder() / "kokoro/tokenizer.json").read_text())["model"]["vocab"]
    tokens = [numbers[sound] for sound in sounds if sound in numbers]
    styles = [np.fromfile(folder() / f"kokoro/voices/{name}.bin", np.float32) for name in names.split("+")]
    style = np.mean(styles, axis=0).reshape(-1, 1, 256)[len(tokens)]
    inputs = {"input_ids": [[0, *tokens, 0]], "style": style, "speed": np.array([1.1], np.float32)}
    return np.asarray(network(folder() / "kokoro/model.onnx").run(None, inputs)[0][0], dtype=np.float64)


@lru_cache(2_000)
def synthesise(words: str, voice: str) -> Sound:
    engine, name = voice.split(":")
    # A lone A would be read as the article.
    text = re.sub(r"\bA\b", "ay" if engine in ("flite", "festival") else "eigh", words) + "."
    if engine == "kokoro":
        sound, rate = kokoro(text, name), KOKORO_RATE
    elif engine == "piper":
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

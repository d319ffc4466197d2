"""Train the small network that reads phones off Moonshine's encoder.

    VOICES=FOLDER ROOMS=FOLDER PEOPLE=FOLDER train.py MOONSHINE_FOLDER SCRATCH_FOLDER NETWORK.onnx

It goes on from the network that is in NETWORK.onnx, if there is one. The examples are slow to make, so they are kept in
SCRATCH_FOLDER. Their labels are the dictionary's phones for the text that a synthesiser was given, that came with a
recording, or that a larger recogniser heard.
"""

import random
import sys
from collections.abc import Iterator
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import chess
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import maximum_filter1d

import people
import phrases
import sentences
from sound import CONDITIONS, background, record, speak, trimmed
from voices import RATE, Sound, folder, network

DICTIONARY = Path("/usr/share/pocketsphinx/model/en-us/cmudict-en-us.dict")
OWN = {
    "A": "EY",
    "kingside": "K IH NG S AY D",
    "queenside": "K W IY N S AY D",
    "read": "R IY D",
    "en": "AA N",
    "passant": "P AE S AH N T",
}
ACCENTS = ["en-us", "en-gb", "en-gb-x-rp", "en-029", "en-gb-x-gbclan", "en-gb-x-gbcwmd", "en-us-nyc"]
VARIANTS = ["m1", "m2", "m3", "m4", "m7", "f1", "f2", "f3", "f4", "klatt", "klatt2", "klatt3"]
# Each with its share of the texts, and the rooms that each text is said in. Kokoro is the most human, and the slowest.
VOICES = {
    "kokoro": (4, 11),
    "piper:en_US-ljspeech-medium": (3, 3),
    "piper:en_US-john-medium": (5, 3),
    "flite:slt": (6, 2),
    "flite:awb": (7, 2),
    "espeak": (11, 1),
    "people's talk": (24, 1),
    "people's words": (11, 1),
    "people's letters": (5, 1),
    "people's squares": (26, 1),
    "noise": (5, 1),
}
# Kokoro's voices that are kept for generate.py.
UNTRAINED = "af_heart af_sarah am_michael am_puck bf_emma bm_george af_nova am_eric bf_lily bm_lewis".split()
SHARDS = 32
TEXTS_PER_SHARD = 650
# As in the Rust that runs the network.
PEAK = 0.5
FRAME, FRAME_START = 384, 256
REACHES = [0, 4, 12]
FAINTEST = -40

Features = NDArray[np.float16]


def any_move(rng: random.Random) -> list[str]:
    """A move with no position behind it, so that no square is likelier than another."""
    nato, kind, link = rng.random() < 0.15, rng.choice(chess.PIECE_TYPES), rng.choice([["to"], ["to"], ["takes"], []])
    origin, target = (phrases.square(rng.randrange(64), nato) for _ in range(2))
    name = [chess.piece_name(kind) if rng.random() < 0.7 else chess.piece_symbol(kind).upper()]
    return [*rng.choice([[], name + link, name + link, origin + link, origin + link, name + origin + link]), *target]


def any_text(plain: list[str], parts: list[str], rng: random.Random) -> list[str]:
    kind = rng.random()
    if kind < 0.38:
        return any_move(rng)
    if kind < 0.45:
        return phrases.halves(any_move(rng), rng)[0]
    if kind < 0.70:
        return sentences.sentence(rng)[1]
    if kind < 0.77:
        return phrases.case(rng).words
    if kind < 0.81:
        return rng.choice(rng.choice(list(phrases.COMMANDS.values()))).split()
    if kind < 0.92:
        return " ".join(rng.sample(parts, rng.randrange(1, 4))).split()
    return rng.sample(plain, rng.randrange(1, 5))


def any_voice(engine: str, rng: random.Random) -> str:
    if engine == "espeak":
        return f"espeak:{rng.choice(ACCENTS)}+{rng.choice(VARIANTS)}"
    if engine == "kokoro":
        names = sorted(file.stem for file in (folder() / "kokoro/voices").iterdir() if file.stem not in UNTRAINED)
        english = [name for name in names if name[0] in "ab"]
        return f"kokoro:{rng.choice(english)}" + rng.choice(["", f"+{rng.choice(names)}"])
    return engine


def utterances(
    engine: str, text: list[str], conditions: list[str], choose: random.Random, rng: np.random.Generator
) -> tuple[list[str], list[Sound]]:
    """Some words, and their sound for each of the conditions. People have their own words in the place of `text`."""
    match engine:
        case "people's talk":
            words, sound = people.overheard(choose)
        case "people's squares":
            while not (found := people.spliced(words := any_move(choose), "train", choose)):
                pass
            sound = found[1]
        case "noise":
            words, sound = [], background("noise", int(choose.uniform(0.3, 2.5) * RATE), "fit", rng)
            sound += 1e-3 * background("hiss", len(sound), "fit", rng)
        case "people's words" | "people's letters":
            recording = choose.choice(people.recorded(engine.split()[1], "train"))
            words = ["A" if word == "a" else word for word in recording.said.split()]
            sound = trimmed(recording.sound)
        case _:
            voice = any_voice(engine, choose)
            return text, [speak(text, voice, condition, rng) for condition in conditions]
    return words, [sound] * len(conditions)


def features(moonshine: Path, sound: Sound) -> Features:
    """The encoder's for each frame, and then how near the voice there is, as in loudness.rs."""
    encoder = network(moonshine / "onnx/encoder_model.onnx")
    samples = (sound * PEAK / np.abs(sound).max()).astype(np.float32)
    encoded = encoder.run(None, {encoder.get_inputs()[0].name: samples[None]})[0][0]
    frames = samples[FRAME_START:][: len(encoded) * FRAME].reshape(-1, FRAME)
    levels = 10 * np.log10(np.mean(frames**2, axis=1) + 1e-10)
    peaks = [maximum_filter1d(levels - levels.max(), 2 * reach + 1, mode="nearest") for reach in REACHES]
    loudness = np.maximum(np.stack(peaks, axis=1), FAINTEST) / 10 + 1
    return np.concatenate([encoded, loudness], axis=1).astype(np.float16)


def examples(moonshine: Path, seed: int) -> Iterator[tuple[Features, str]]:
    entries = dict(line.split(" ", 1) for line in DICTIONARY.read_text().splitlines()) | OWN
    plain, parts = [word for word in entries if word.isalpha() and len(word) < 8], sentences.parts()
    choose, rng = random.Random(f"train {seed}"), np.random.default_rng(seed)
    for engine in choose.choices(list(VOICES), [share for share, _ in VOICES.values()], k=TEXTS_PER_SHARD):
        conditions = choose.sample(CONDITIONS, VOICES[engine][1])
        words, sounds = utterances(engine, any_text(plain, parts, choose), conditions, choose, rng)
        phones = [entries.get(word, entries.get(word.lower().rstrip(","), "")) for word in words]
        for condition, speech in zip(conditions, sounds) if all(phones) else []:
            # An utterance is cut out of others' talk less closely than out of quiet.
            sound = record(speech, condition, "fit", rng, warp=0.22, margin=0.8 if condition == "talk" else 0.4)
            yield features(moonshine, sound), " ".join(phones)


def make_shard(moonshine: Path, scratch: Path, seed: int) -> Path:
    file = scratch / f"{seed}.npz"
    if not file.exists():
        clips, labels = zip(*examples(moonshine, seed))
        np.savez(file, frames=np.concatenate(clips), lengths=[len(clip) for clip in clips], labels=labels)
    return file


def main() -> None:
    moonshine, scratch, output = map(Path, sys.argv[1:])
    scratch.mkdir(parents=True, exist_ok=True)
    with Pool() as pool:
        shards = [np.load(file) for file in pool.imap(partial(make_shard, moonshine, scratch), range(SHARDS))]
    # Imported late, as its threads do not survive the forks that start the synthesisers.
    import phone_network

    clips = [clip for shard in shards for clip in np.split(shard["frames"], np.cumsum(shard["lengths"])[:-1])]
    labels = [label for shard in shards for label in shard["labels"]]
    start = phone_network.load(output) if output.exists() else phone_network.untrained()
    output.write_bytes(phone_network.export(phone_network.fit(start, clips, labels)))


if __name__ == "__main__":
    main()

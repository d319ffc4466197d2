"""Train the small network that reads phones off Moonshine's encoder.

    PIPER_VOICES=FOLDER train.py ENCODER.onnx SCRATCH.npz OUTPUT.onnx

The examples take ten minutes to make, so they are kept in SCRATCH.npz. Their labels are the dictionary's phones for the
text that the synthesiser was given.
"""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

import chess
import numpy as np
from numpy.typing import NDArray

import phrases
from sound import CONDITIONS, Sound, network, record

DICTIONARY = Path("/usr/share/pocketsphinx/model/en-us/cmudict-en-us.dict")
OWN = {"a": "EY", "kingside": "K IH NG S AY D", "queenside": "K W IY N S AY D"}
ACCENTS = ["en-us", "en-gb", "en-gb-x-rp", "en-029", "en-gb-x-gbclan", "en-gb-x-gbcwmd", "en-us-nyc"]
VARIANTS = ["m1", "m2", "m3", "m4", "m7", "f1", "f2", "f3", "f4", "klatt", "klatt2", "klatt3"]
VOICES = ["piper:en_US-ljspeech-medium", "piper:en_US-john-medium"] * 3 + ["flite:slt", "flite:awb", "espeak"] * 2
TEXTS = 4_800
ROOMS_PER_TEXT = 2
# As in the Rust that runs the network.
PEAK = 0.5

Features = NDArray[np.float16]


def any_move(rng: random.Random) -> list[str]:
    """A move with no position behind it, so that no square is likelier than another."""
    nato, kind, link = rng.random() < 0.2, rng.choice(chess.PIECE_TYPES), rng.choice([["to"], ["to"], ["takes"], []])
    origin, target = (phrases.square(rng.randrange(64), nato) for _ in range(2))
    name = [chess.piece_name(kind) if rng.random() < 0.7 else chess.piece_symbol(kind).upper()]
    return [*rng.choice([[], name + link, name + link, origin + link, origin + link, name + origin + link]), *target]


def examples(encoder_file: Path) -> Iterator[tuple[Features, str]]:
    entries = dict(line.split(" ", 1) for line in DICTIONARY.read_text().splitlines()) | OWN
    plain = [word for word in entries if word.isalpha() and len(word) < 8]
    encoder, choose, rng = network(encoder_file), random.Random(7), np.random.default_rng(7)
    earlier: list[Sound] = []
    for _ in range(TEXTS):
        kind, voice = choose.random(), choose.choice(VOICES)
        if kind < 0.55:
            words = any_move(choose)
        elif kind < 0.75:
            words = phrases.case(choose).words
        elif kind < 0.85:
            words = choose.choice(choose.choice(list(phrases.COMMANDS.values()))).split()
        else:
            words = choose.sample(plain, choose.randrange(1, 5))
        if voice == "espeak":
            voice += f":{choose.choice(ACCENTS)}+{choose.choice(VARIANTS)}"
        for _ in range(ROOMS_PER_TEXT * all(word.lower() in entries for word in words)):
            condition = choose.choice([*CONDITIONS, "noise", "babble"])
            sound = record(words, voice, condition, earlier, rng, warp=0.22)
            samples = (sound * PEAK / np.abs(sound).max()).astype(np.float32)
            features = encoder.run(None, {encoder.get_inputs()[0].name: samples[None]})[0][0]
            yield features.astype(np.float16), " ".join(entries[word.lower()] for word in words)


def main() -> None:
    encoder, scratch, output = map(Path, sys.argv[1:])
    if not scratch.exists():
        features, labels = zip(*examples(encoder))
        np.savez(scratch, frames=np.concatenate(features), lengths=[len(clip) for clip in features], labels=labels)
    # Imported late, as its threads do not survive the forks that start the synthesisers.
    import phone_network

    kept = np.load(scratch)
    clips = np.split(kept["frames"], np.cumsum(kept["lengths"])[:-1])
    output.write_bytes(phone_network.export(phone_network.fit(clips, list(kept["labels"]))))


if __name__ == "__main__":
    main()

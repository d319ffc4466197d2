"""Real voices. PEOPLE names a folder with interviews/, learners/, letters/ and words/, each with a manifest.tsv."""

import csv
import os
import random
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
import soundfile
from pocketsphinx import Decoder

import phrases
from listener import transcribe
from sound import recordings
from voices import RATE, Sound

# What a speaker is used for: the phone network, the weights, or neither.
Part = Literal["train", "fit", "check"]
PARTS: list[Part] = ["train", "check", "fit", "train"]
FRAME = RATE // 100
# The least probability of each token in a transcript that is used as a label.
SURE = 0.35


@dataclass
class Recording:
    said: str
    expect: str
    voice: str
    sound: Sound


@cache
def recorded(kind: str, part: Part) -> list[Recording]:
    folder = Path(os.environ["PEOPLE"], kind)
    with (folder / "manifest.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    speakers = sorted({row["voice"] for row in rows})
    return [
        Recording(row["said"], row.get("expect", "none"), row["voice"], soundfile.read(folder / row["file"])[0])
        for row in rows
        if PARTS[speakers.index(row["voice"]) % len(PARTS)] == part
    ]


def between_pauses(sound: Sound) -> list[Sound]:
    """The stretches of speech that last from 0.3 to 5 seconds."""
    levels = 10 * np.log10(np.mean(sound[: len(sound) // FRAME * FRAME].reshape(-1, FRAME) ** 2, axis=1) + 1e-10)
    loud = np.flatnonzero(levels > max(np.percentile(levels, 10) + 10, levels.max() - 35))
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > 20) + 1)
    spans = [(run[0], run[-1]) for run in runs if len(run)]
    return [sound[max(start - 8, 0) * FRAME : (end + 8) * FRAME] for start, end in spans if 30 < end - start < 500]


@cache
def scraps() -> list[Sound]:
    """Of conversation and reading, by none of the speakers who are kept for the check."""
    spoken = [each.sound for kind in ("interviews", "learners") for each in recorded(kind, "train")]
    return [scrap for sound in spoken + recordings("talk", "fit") for scrap in between_pauses(sound)]


@cache
def words_of_scrap(number: int) -> list[str]:
    """None, unless a recogniser is sure of them all."""
    text, least = transcribe(scraps()[number])
    return re.findall(r"[\w']+", text.lower()) if least > SURE else []


def overheard(rng: random.Random) -> tuple[list[str], Sound]:
    """A scrap of talk, with its words."""
    while True:
        number = rng.randrange(len(scraps()))
        if words := words_of_scrap(number):
            return words, scraps()[number]


@cache
def cut_words(part: Part) -> dict[str, dict[str, list[Sound]]]:
    """Each speaker's letters and numbers, cut out where PocketSphinx finds them."""
    words: dict[str, dict[str, list[Sound]]] = defaultdict(lambda: defaultdict(list))
    decoder = Decoder(samprate=RATE, lm=None, loglevel="FATAL")
    for each in recorded("letters", part):
        text = re.sub(r"\ba\b", "a.", each.said)
        if not all(decoder.lookup_word(word) for word in text.split()):
            continue
        decoder.set_align_text(text)
        decoder.start_utt()
        decoder.process_raw((each.sound * 32_767).astype(np.int16).tobytes(), full_utt=True)
        decoder.end_utt()
        for found in decoder.seg() or []:
            word = re.sub(r"\.|\(\d\)", "", found.word)
            sound = each.sound[found.start_frame * FRAME : (found.end_frame + 2) * FRAME]
            words[each.voice][word.upper() if len(word) == 1 else word].append(sound)
    return words


def spliced(words: list[str], part: Part, rng: random.Random) -> tuple[str, Sound] | None:
    """The words in the voice of someone who has said them all, if anyone has. "Two" stands in for "to"."""
    needed = ["two" if word == "to" else word for word in words]
    able = [(voice, own) for voice, own in cut_words(part).items() if all(word in own for word in needed)]
    if not able:
        return None
    voice, own = rng.choice(able)
    gaps = (np.zeros(int(rng.uniform(0, 0.2) * RATE)) for _ in needed)
    return voice, np.concatenate([piece for word, gap in zip(needed, gaps) for piece in (rng.choice(own[word]), gap)])


def spliced_move(part: Part, rng: random.Random) -> tuple[phrases.Case, str, Sound]:
    """A legal move or an illegal one, in letters and numbers alone."""
    while True:
        board, is_legal = phrases.position(rng), rng.random() < 0.8
        for move in rng.choices(list(board.legal_moves), k=20):
            words = phrases.spoken(board, move, rng) if is_legal else phrases.illegal(board, rng)
            if found := spliced(words, part, rng):
                return phrases.Case(board, words, move.uci() if is_legal else "illegal"), *found

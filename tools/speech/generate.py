"""Generate the labelled clips that the recognisers' fusion is fitted to.

    VOICES=FOLDER ROOMS=FOLDER generate.py OUTPUT

They share no voice with train.py or check.py. The labels are the text that the synthesiser was given.
"""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import phrases
import sentences
from manifest import Clip, write
from sound import CONDITIONS, background, record, speak
from voices import RATE

TEXTS = 900
# Each voice, with the rooms that each text is said in.
VOICES = {"piper:en_GB-cori-high": 3, "kokoro": 3, "flite:kal16": 1, "festival:ked_diphone": 1}
KOKORO = ["af_nova", "am_eric", "bf_lily", "bm_lewis"]
# The share of the texts that are everyday sentences, and how many scraps of recordings there are for each text.
EVERYDAY = 0.45
OVERHEARD = 0.4
# In seconds. As in play, the room is heard well before the speaker begins, and after.
MARGIN = 2.5


def clips() -> Iterator[Clip]:
    choose, rng = random.Random("fit"), np.random.default_rng(TEXTS)
    for engine in choose.choices(list(VOICES), k=TEXTS):
        voice = f"kokoro:{choose.choice(KOKORO)}" if engine == "kokoro" else engine
        is_everyday = choose.random() < EVERYDAY
        case = phrases.Case(*sentences.sentence(choose), "as typed") if is_everyday else phrases.case(choose)
        for condition in choose.sample(CONDITIONS, VOICES[engine]):
            speech = speak(case.words, voice, condition, rng)
            yield case, voice, condition, record(speech, condition, "fit", rng, margin=MARGIN)
    for _ in range(int(TEXTS * OVERHEARD)):
        kind = choose.choice(["talk", "talk", "talk", "noise"])
        scrap = background(kind, int(choose.uniform(0.4, 6) * RATE), "fit", rng)
        if scrap.std() > 0:
            yield phrases.Case(phrases.position(choose), [], "none"), kind, "clean", record(scrap, "clean", "fit", rng)


if __name__ == "__main__":
    write(Path(sys.argv[1]), clips())

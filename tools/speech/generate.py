"""Generate the labelled clips that the recognisers' fusion is fitted to.

    VOICES=FOLDER ROOMS=FOLDER PEOPLE=FOLDER generate.py OUTPUT

Commands and talk both come in synthesised voices and in real ones, and in the same rooms, so that the weights cannot
go by the recording. No voice is one of check.py's. The labels are the text that the synthesiser was given, or that came
with the recording.
"""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import people
import phrases
import sentences
from manifest import Clip, write
from sound import CONDITIONS, record, recordings, speak, trimmed
from voices import RATE, Sound

TEXTS = 900
# Each voice, with its share of the texts and the rooms that each text is said in.
VOICES = {"piper:en_GB-cori-high": (2, 4), "kokoro": (4, 5), "flite:kal16": (13, 1), "festival:ked_diphone": (5, 2)}
KOKORO = ["af_nova", "am_eric", "bf_lily", "bm_lewis"]
SPLICED_MOVES = 500
# Short scraps of talk and of noise are the likeliest to pass for a command.
SCRAPS = 600
SCRAP_SECONDS = 1.6
# In seconds. As in play, the room is heard well before the speaker begins, and after.
MARGIN = 2.5


def any_case(choose: random.Random) -> phrases.Case:
    kind, case = choose.random(), phrases.case(choose)
    if kind < 0.2:
        return phrases.Case(*sentences.sentence(choose), "as typed")
    if kind < 0.28:
        return phrases.Case(case.board, people.overheard(choose)[0][: choose.choice([2, 4, 8])], "none")
    if kind < 0.43 and case.expect[1].isdigit():
        return phrases.Case(case.board, phrases.halves(case.words, choose)[0], "as typed")
    return case


def synthesised(choose: random.Random, rng: np.random.Generator) -> Iterator[Clip]:
    for engine in choose.choices(list(VOICES), [share for share, _ in VOICES.values()], k=TEXTS):
        voice, case = f"kokoro:{choose.choice(KOKORO)}" if engine == "kokoro" else engine, any_case(choose)
        for condition in choose.sample(CONDITIONS, VOICES[engine][1]):
            speech = speak(case.words, voice, condition, rng)
            yield case, voice, condition, record(speech, condition, "fit", rng, margin=MARGIN)


def real(choose: random.Random) -> Iterator[tuple[phrases.Case, str, Sound]]:
    for _ in range(SPLICED_MOVES):
        yield people.spliced_move("fit", choose)
    for each in [each for kind in ("words", "letters", "learners") for each in people.recorded(kind, "fit")]:
        expect = each.said if each.said in phrases.COMMANDS else "none"
        yield phrases.Case(phrases.position(choose), each.said.split(), expect), each.voice, trimmed(each.sound)


def overheard(choose: random.Random) -> Iterator[tuple[str, Sound]]:
    """Every utterance in these is an example."""
    talk = [each.sound for each in people.recorded("interviews", "fit")]
    yield from (("interview", sound) for sound in talk)
    yield from (("noise", sound) for sound in recordings("noise", "fit"))
    scraps = people.scraps() + [scrap for sound in talk for scrap in people.between_pauses(sound)]
    short = [scrap for scrap in scraps if len(scrap) < SCRAP_SECONDS * RATE]
    for pool, count in ((short, SCRAPS), (scraps, SCRAPS // 3)):
        yield from (("scrap", scrap) for scrap in choose.sample(pool, min(count, len(pool))))


def clips() -> Iterator[Clip]:
    choose, rng = random.Random("fit"), np.random.default_rng(TEXTS)
    yield from synthesised(choose, rng)
    for case, voice, speech in real(choose):
        condition = choose.choice(CONDITIONS)
        yield case, voice, condition, record(speech, condition, "fit", rng, margin=MARGIN)
    for voice, sound in overheard(choose):
        case, condition = phrases.Case(phrases.position(choose), [], "none"), choose.choice(["clean"] * 6 + CONDITIONS)
        yield case, voice, condition, record(sound, condition, "fit", rng)


if __name__ == "__main__":
    write(Path(sys.argv[1]), clips())

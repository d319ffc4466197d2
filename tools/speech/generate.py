"""Generate labelled clips for fitting and checking the recognisers' fusion.

    PIPER_VOICES=FOLDER generate.py OUTPUT

It writes OUTPUT/fit and OUTPUT/check, which share no voice with each other or with train.py. Each has FLAC clips and a
manifest.tsv. The labels are the text that the synthesiser was given.
"""

import random
import sys
from pathlib import Path

import numpy as np
import soundfile

import phrases
from sound import CONDITIONS, RATE, Sound, record

SETS = {
    "fit": (700, ["piper:en_GB-cori-high", "piper:en_GB-cori-high", "flite:kal16", "festival:ked_diphone"]),
    "check": (400, ["flite:rms", "flite:rms", "espeak:en-gb-scotland"]),
}


def main() -> None:
    for seed, (name, (count, voices)) in enumerate(SETS.items()):
        folder, choose, rng = Path(sys.argv[1], name), random.Random(seed), np.random.default_rng(seed)
        folder.mkdir(parents=True, exist_ok=True)
        earlier: list[Sound] = []
        rows = ["file\tfen\tsaid\texpect\tvoice\tcondition"]
        for number in range(count):
            case, voice, condition = phrases.case(choose), choose.choice(voices), choose.choice(CONDITIONS)
            soundfile.write(folder / f"{number}.flac", record(case.words, voice, condition, earlier, rng), RATE)
            rows.append(
                "\t".join([f"{number}.flac", case.board.fen(), " ".join(case.words), case.expect, voice, condition])
            )
        (folder / "manifest.tsv").write_text("\n".join(rows) + "\n")


if __name__ == "__main__":
    main()

"""A folder of FLAC clips, with their labels in manifest.tsv."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import soundfile

from phrases import Case
from voices import RATE, Sound

# What is said, in which voice and in which room, and how that sounds. A second row is what the board's speaker played.
Clip = tuple[Case, str, str, Sound]


def write(folder: Path, clips: Iterable[Clip]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    rows = ["file\tfen\tsaid\texpect\tvoice\tcondition\tplayed"]
    for number, (case, voice, condition, sound) in enumerate(clips):
        files = [f"{number}.flac", f"{number}-played.flac" if sound.ndim == 2 else ""]
        for file, track in zip(files, np.atleast_2d(sound)):
            soundfile.write(folder / file, track, RATE)
        said = " ".join(case.words)
        rows.append("\t".join([files[0], case.board.fen(), said, case.expect, voice, condition, files[1]]))
    (folder / "manifest.tsv").write_text("\n".join(rows) + "\n")

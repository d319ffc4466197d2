"""A folder of FLAC clips, with their labels in manifest.tsv."""

from collections.abc import Iterable
from pathlib import Path

import soundfile

from phrases import Case
from voices import RATE, Sound

# What is said, in which voice and in which room, and how that sounds.
Clip = tuple[Case, str, str, Sound]


def write(folder: Path, clips: Iterable[Clip]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    rows = ["file\tfen\tsaid\texpect\tvoice\tcondition"]
    for number, (case, voice, condition, sound) in enumerate(clips):
        soundfile.write(folder / f"{number}.flac", sound, RATE)
        said = " ".join(case.words)
        rows.append("\t".join([f"{number}.flac", case.board.fen(), said, case.expect, voice, condition]))
    (folder / "manifest.tsv").write_text("\n".join(rows) + "\n")

"""Count the squares that another recogniser tells apart in the board's own voice.

VOICES=FOLDER squares.py CESS
"""

import re
import subprocess
import sys
import tempfile

import chess
import soundfile

from listener import transcribe
from phrases import RANKS

# How a recogniser may write a file or a rank that it has heard rightly.
SAME_SOUND = {"be": "b", "bee": "b", "see": "c", "sea": "c", "for": "4"} | dict(zip(RANKS, "12345678"))


def heard(cess: str, square: str) -> str:
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        subprocess.run([cess, "speak", f"Queen to {square}.", "--out", file.name], check=True)
        return transcribe(soundfile.read(file.name)[0])[0]


def ends_with(text: str, square: str) -> bool:
    words = re.findall(r"[a-z]+|\d", text.lower())
    return [SAME_SOUND.get(word, word) for word in words[-2:]] == list(square)


if __name__ == "__main__":
    texts = {square: heard(sys.argv[1], square) for square in chess.SQUARE_NAMES}
    missed = {square: text for square, text in texts.items() if not ends_with(text, square)}
    print(f"{len(texts) - len(missed)} of {len(texts)} squares are told apart. The others: {missed}")

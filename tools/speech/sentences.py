"""Everyday sentences, drawn from the game's grammar."""

import functools
import random
import subprocess
from pathlib import Path

import chess


@functools.cache
def drawn() -> list[list[str]]:
    """The FEN and the words of each line that the example prints."""
    command = ["cargo", "run", "--quiet", "--package", "cyberchess-game", "--example", "sentences"]
    printed = subprocess.check_output(command, cwd=Path(__file__).parent, text=True)
    return [line.split("\t") for line in printed.splitlines()]


@functools.cache
def sentences() -> list[list[str]]:
    return [line for line in drawn() if line[0]]


def sentence(rng: random.Random) -> tuple[chess.Board, list[str]]:
    """A sentence, and a position in which it mostly makes sense."""
    fen, text = rng.choice(sentences())
    return chess.Board(fen), text.split()


def parts() -> list[str]:
    """The runs of words that the grammar is made of."""
    return [text for fen, text in drawn() if not fen]

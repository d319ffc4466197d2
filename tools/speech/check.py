"""Generate the clips that hearing is checked on, and score `cess hear` on them.

    VOICES=FOLDER ROOMS=FOLDER check.py GAMES.pgn OUTPUT CESS

Nothing is fitted to their voices or their recordings. OUTPUT is made only if it is not there. The moves are from the
games, and the labels are the text that the synthesiser was given.
"""

import csv
import random
import subprocess
import sys
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import chess
import chess.pgn
import numpy as np

import phrases
from manifest import Clip, write
from sound import background, recordings, speak, with_echo
from voices import RATE, Sound

ROOMS = ["quiet", "echo", "noise", "talk"]
# Each voice, with its texts and the rooms that each of them is said in. Kokoro is slow.
KOKORO = ["af_heart", "af_sarah", "am_michael", "am_puck", "bf_emma", "bm_george"]
VOICES = {f"kokoro:{name}": (50, 4) for name in KOKORO} | {"flite:rms": (560, 1), "espeak:en-gb-scotland": (240, 1)}
# How many illegal moves and commands there are for each move. They are spoken in quiet.
OTHERS = 0.2
ECHO_SECONDS = 0.4
# In decibels below the speech. The first is a microphone's own hiss.
FLOOR, BACKGROUND = 45, 15
IDLE = ("ask", "again", "illegal", "none")


def plies(games: Path) -> Iterator[tuple[chess.Board, chess.Move]]:
    with games.open(errors="replace") as file:
        while game := chess.pgn.read_game(file):
            board = game.board()
            for move in game.mainline_moves():
                yield board.copy(stack=False), move
                board.push(move)


def in_room(speech: Sound, room: str, rng: np.random.Generator) -> Sound:
    """The background begins well before the speech, and goes on after it."""
    sound = np.pad(speech / speech.std(), (int(rng.uniform(0.3, 2.5) * RATE), RATE))
    if room == "echo":
        sound = with_echo(sound, ECHO_SECONDS, rng)
    if room in ("noise", "talk"):
        sound += background(room, len(sound), "check", rng) * 10 ** (-BACKGROUND / 20)
    sound += background("hiss", len(sound), "check", rng) * 10 ** (-FLOOR / 20)
    return np.asarray(sound / np.abs(sound).max() * rng.uniform(0.1, 0.9))


def clips(games: Path) -> Iterator[Clip]:
    choose, rng, rooms = random.Random("check"), np.random.default_rng(1), cycle(ROOMS)
    played = list(plies(games))
    for voice, (texts, rooms_per_text) in VOICES.items():
        for board, move in choose.sample(played, texts):
            case = phrases.Case(board, phrases.spoken(board, move, choose), move.uci())
            for room in islice(rooms, rooms_per_text):
                yield case, voice, room, in_room(speak(case.words, voice, room, rng), room, rng)
        for number, (board, _) in enumerate(choose.sample(played, int(texts * OTHERS))):
            command = choose.choice(list(phrases.COMMANDS))
            case = phrases.Case(board, phrases.illegal(board, choose), "illegal")
            if number % 3 == 0:
                case = phrases.Case(board, choose.choice(phrases.COMMANDS[command]).split(), command)
            yield case, voice, "quiet", in_room(speak(case.words, voice, "quiet", rng), "quiet", rng)
    # In pieces, as a clip gets only one verdict.
    for kind in ("talk", "noise"):
        for sound in recordings(kind, "check"):
            for piece in np.array_split(sound, max(1, len(sound) // (12 * RATE))):
                yield phrases.Case(choose.choice(played)[0], [], "none"), kind, str(len(piece) / RATE), piece


def share(outcomes: list[bool]) -> str:
    return f"{100 * sum(outcomes) / len(outcomes):.1f}% ({sum(outcomes)} of {len(outcomes)})"


def report(rows: list[dict[str, str]]) -> None:
    moves = [row for row in rows if row["expect"][1].isdigit()]
    for room in [*ROOMS, "all"]:
        pairs = [(row["expect"], row["verdict"]) for row in moves if room in (row["condition"], "all")]
        print(room, "right at once", share([got == want for want, got in pairs]), end=", ")
        print("after a question", share([want in got.split() for want, got in pairs]), end=", ")
        print("wrong", share([got != want and not got.startswith(IDLE) for want, got in pairs]))
    illegal = [row["verdict"] for row in rows if row["expect"] == "illegal"]
    print("illegal moves named", share([got == "illegal" for got in illegal]), end=", ")
    print("acted on", share([not got.startswith(IDLE) for got in illegal]))
    commands = [row for row in rows if row["expect"] in phrases.COMMANDS]
    print("commands right", share([row["verdict"] == row["expect"] for row in commands]))
    talk = [row for row in rows if row["expect"] == "none"]
    minutes = sum(float(row["condition"]) for row in talk) / 60
    print(f"in {minutes:.1f} minutes of talk and noise:", [row["verdict"] for row in talk if row["verdict"] != "none"])


def main() -> None:
    games, folder, cess = map(Path, sys.argv[1:])
    if not folder.exists():
        write(folder, clips(games))
    with (folder / "manifest.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    lines = "".join(f"{folder / row['file']}\t{row['fen']}\n" for row in rows)
    verdicts = subprocess.run([cess, "hear"], input=lines, text=True, stdout=subprocess.PIPE, check=True).stdout
    report([row | {"verdict": verdict} for row, verdict in zip(rows, verdicts.splitlines(), strict=True)])


if __name__ == "__main__":
    main()

"""The clips that hearing is checked on. Nothing is fitted to their voices or their recordings.

The synthesised moves are from real games, and their labels are the text that the synthesiser was given.
"""

import random
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import chess
import chess.pgn
import numpy as np
from scipy import signal

import people
import phrases
from manifest import Clip
from sound import background, recordings, speak, trimmed, with_echo
from voices import RATE, Sound, synthesise

ROOMS = ["quiet", "echo", "noise", "talk"]
# Each voice, with its texts and the rooms that each of them is said in. Kokoro is slow.
KOKORO = ["af_heart", "af_sarah", "am_michael", "am_puck", "bf_emma", "bm_george"]
VOICES = {f"kokoro:{name}": (30, 4) for name in KOKORO} | {"flite:rms": (340, 1), "espeak:en-gb-scotland": (140, 1)}
# For each move there are so many illegal moves and commands, moves with a pause, and moves over the board's voice.
OTHERS, PAUSED, CUTTING_IN = 0.1, 0.15, 0.2
SPLICED_MOVES = 150
ECHO_SECONDS = 0.4
# In decibels below the speech. The first is a microphone's own hiss.
FLOOR, BACKGROUND = 45, 15
# They have moves and commands in them, which the board must not obey.
BOARDS_LINES = [
    "Did you mean knight g1 to f3, or pawn f2 to f3? Say yes, or no.",
    "White has a king on g1, a queen on d1, rooks on a1 and f1, and pawns on e4 and d4.",
    "You can say a move, such as e4. Or say stop, resign, take back, or new game.",
    "Ten. Nine. Eight. Seven. Six. Five. Four. Three. Two. One.",
]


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


def with_a_pause(words: list[str], voice: str, choose: random.Random) -> Sound:
    first, second = (trimmed(synthesise(" ".join(half), voice)) for half in phrases.halves(words, choose))
    return np.concatenate([first, np.zeros(int(choose.uniform(0.7, 2.5) * RATE)), second])


def over_the_board(speech: Sound, rng: np.random.Generator) -> Sound:
    """What the microphone gets, and what the speaker played. The speech is as loud as the board's echo.

    The echo is 20 to 200 ms late, and the two cards' clocks differ by up to 100 parts in a million.
    """
    played = np.pad(synthesise(rng.choice(BOARDS_LINES), "piper:en_US-ljspeech-medium"), (0, RATE + len(speech))) / 2
    fine = signal.resample_poly(with_echo(played, rng.uniform(0.15, ECHO_SECONDS), rng), 8, 1)
    times = np.arange(len(played)) * (1 + rng.uniform(-1e-4, 1e-4)) - rng.uniform(0.02, 0.2) * RATE
    heard = np.interp(8 * times, np.arange(len(fine)), fine, 0, 0)
    heard /= heard[: -RATE - len(speech)].std()
    if len(speech):
        start = int(rng.uniform(0.5, 3) * RATE)
        heard[start : start + len(speech)] += speech / speech.std()
    heard += background("hiss", len(heard), "check", rng) * 10 ** (-FLOOR / 20)
    return np.stack([heard / np.abs(heard).max() * rng.uniform(0.1, 0.9), played])


def synthesised(games: Path, choose: random.Random, rng: np.random.Generator) -> Iterator[Clip]:
    played, rooms = list(plies(games)), cycle(ROOMS)
    for voice, (texts, rooms_per_text) in VOICES.items():
        for number, (board, move) in enumerate(choose.sample(played, texts)):
            case = phrases.Case(board, phrases.spoken(board, move, choose), move.uci())
            speech = speak(case.words, voice, "quiet", rng)
            for room in islice(rooms, rooms_per_text):
                yield case, voice, room, in_room(speech, room, rng)
            if number < texts * PAUSED:
                yield case, voice, "pause", in_room(with_a_pause(case.words, voice, choose), "quiet", rng)
            if number < texts * CUTTING_IN:
                yield case, voice, "cutting in", over_the_board(speech, rng)
        for number, (board, _) in enumerate(choose.sample(played, int(texts * OTHERS))):
            command = choose.choice(list(phrases.COMMANDS))
            case = phrases.Case(board, phrases.illegal(board, choose), "illegal")
            if number % 3 == 0:
                case = phrases.Case(board, choose.choice(phrases.COMMANDS[command]).split(), command)
            yield case, voice, "quiet", in_room(speak(case.words, voice, "quiet", rng), "quiet", rng)
    for _ in range(10 * len(BOARDS_LINES)):
        yield phrases.Case(chess.Board(), [], "none"), "board", "own voice", over_the_board(np.zeros(0), rng)


def real(choose: random.Random, rng: np.random.Generator) -> Iterator[Clip]:
    for room in islice(cycle(ROOMS), SPLICED_MOVES):
        case, voice, speech = people.spliced_move("check", choose)
        yield case, voice, "spliced", in_room(speech, room, rng)
    for each in people.recorded("words", "check"):
        if each.expect == "stop":
            case = phrases.Case(phrases.position(choose), ["stop"], "stop")
            yield case, each.voice, "people's stop", each.sound
            yield case, each.voice, "stop, cutting in", over_the_board(trimmed(each.sound), rng)
    talk = [each.sound for kind in ("interviews", "learners") for each in people.recorded(kind, "check")]
    for sound in talk + recordings("talk", "check") + recordings("noise", "check"):
        # In pieces, as a clip gets only one verdict.
        for piece in np.array_split(sound, max(1, len(sound) // (12 * RATE))):
            yield phrases.Case(phrases.position(choose), [], "none"), "people", "overheard", piece


def clips(games: Path) -> Iterator[Clip]:
    choose, rng = random.Random("check again"), np.random.default_rng(3)
    yield from real(choose, rng)
    yield from synthesised(games, choose, rng)

"""Everyday sentences, drawn from the game's own description of its language."""

import random
import re
import tomllib
from pathlib import Path

import chess

from phrases import NAMES, NATO, RANKS, position

WORDS = Path(__file__).parents[2] / "daemon/game/src/words"
LINES = {
    means: text.strip().splitlines() for means, text in tomllib.loads((WORDS / "sentences.toml").read_text()).items()
}
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"]
OPENERS = ["um", "okay", "right,", "so", "well,", "alright then,", "hmm,", "please", "okay then,", "let's see,"]
BEFORE_VERBS = ["I'll", "let's", "can you", "I want to", "I think I'll", "could you", "I'm going to", "I'd like to"]
VERBS = "play go move bring push put take capture castle promote block advance develop grab".split()


def line(rng: random.Random) -> str:
    """With its choices made, and its slots still open."""
    others = [text for means, lines in LINES.items() if means not in ("move", "talk", "filler") for text in lines]
    text = rng.choice(rng.choices([LINES["move"], LINES["talk"], others], [9, 3, 8])[0])
    text = re.sub(r"\[(.*?)]", lambda found: rng.choice([rng.choice(found[1].split("|")), ""]), text)
    text = re.sub(r"\((.*?)\)", lambda found: rng.choice(found[1].split("|")), text).strip()
    if text.split()[0] in VERBS and rng.random() < 0.4:
        text = f"{rng.choice(BEFORE_VERBS)} {text}"
    return " ".join([*[rng.choice(OPENERS)] * (rng.random() < 0.2), text, *["please"] * (rng.random() < 0.1)])


def suits(text: str, board: chess.Board, move: chess.Move) -> bool:
    """Whether the sentence could be about this move."""
    kind = chess.piece_name(board.piece_type_at(move.from_square) or chess.PAWN)
    named = re.findall(r"\b(pawn|knight|bishop|rook|queen|king)\b(?!')", text)
    if "castl" in text:
        return board.is_castling(move)
    if re.search("promot|make it|equals|a queen|queen the|queen my| and ", text):
        return move.promotion is not None
    takes = bool(re.search(r"<victim>|takes|\b(take|capture) (on|with|<)|captures", text))
    return takes == board.is_capture(move) and ("<piece>" in text or kind == (named or ["pawn"])[0] or takes)


def fill(text: str, board: chess.Board, move: chess.Move, rng: random.Random) -> list[str]:
    files = rng.choices(["ABCDEFGH", NATO, NAMES], [8, 1, 2])[0]
    piece = chess.piece_name(board.piece_type_at(move.from_square) or chess.PAWN)
    side = rng.choice(["white", "black"])
    slots = {
        "square": f"{files[chess.square_file(move.to_square)]} {RANKS[chess.square_rank(move.to_square)]}",
        "from": f"{files[chess.square_file(move.from_square)]} {RANKS[chess.square_rank(move.from_square)]}",
        "file": files[chess.square_file(move.from_square)],
        "piece": piece,
        "pieces": f"{piece}s",
        "victim": chess.piece_name(board.piece_type_at(move.to_square) or chess.PAWN),
        "side": side,
        "side's": f"{side}'s",
        "number": rng.choice(RANKS),
        "ordinal": rng.choice(ORDINALS),
    }
    return re.sub("<(.*?)>", lambda found: slots[found[1]], text).split()


def sentence(rng: random.Random) -> tuple[chess.Board, list[str]]:
    """A sentence, and a position in which it mostly makes sense."""
    text = line(rng)
    for _ in range(40):
        board = position(rng)
        if suitable := [move for move in board.legal_moves if suits(text, board, move)]:
            break
    return board, fill(text, board, rng.choice(suitable or list(board.legal_moves)), rng)


def parts() -> list[str]:
    """The short phrases that the parser knows."""
    text = (WORDS / "vocabulary.toml").read_text() + (WORDS / "phrasebook.toml").read_text()
    return sorted({part.strip() for part in re.findall(r"(?<=\|)[a-z \n]+(?=\|)", text)})

"""What the generated speakers say, and what the board should make of it."""

import random
from dataclasses import dataclass

import chess

NATO = ["alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel"]
NAMES = ["Anna", "Bella", "Cesar", "David", "Eva", "Felix", "Gustav", "Hector"]
RANKS = ["one", "two", "three", "four", "five", "six", "seven", "eight"]
COMMANDS = {
    "resign": ["resign", "I resign"],
    "draw": ["draw", "offer draw", "I offer a draw"],
    "pause": ["pause", "pause game"],
    "save": ["save game", "save the game"],
    "new-game": ["new game", "start a new game"],
    "take-back": ["take back", "undo"],
    "yes": ["yes", "yes", "yeah"],
    "no": ["no", "no", "cancel"],
    "stop": ["stop"],
    "continue": ["continue"],
    "help": ["help"],
    "repeat": ["repeat", "say again"],
    "time-left": ["time left"],
    "read-board": ["read the board"],
    "end-game": ["end game"],
}
TALK = """is the kettle on|I never saw that coming|give me a minute|oh dear|well played|that was careless of me
the dog wants to go out|what time is your train|hmm|let me think|nice one|I should have castled|good evening
who won last week|my queen is in trouble|pass the biscuits|really|it is getting dark|I know|thank you|not yet
there goes my bishop|do you want the window open|we need a new lamp|the bus stop is closed|draw the curtains
can you help me with this|save some for me|no idea what to do here|yes I went there on Monday|hello|okay then
rubbish|sorry|go on|enter|start|right|maybe|I hate this opening|before dinner|see you later|take your time
a knight on the rim is dim|he is eighty four|the game is on at two|one moment|erase that|wow|good night""".replace(
    "\n", "|"
).split("|")
MUSINGS = [
    "maybe {} would work",
    "I expected {}",
    "why not {}",
    "{} looks risky",
    "last time you played {}",
    "if {} then I lose",
]
MONTHS = ["January", "April", "May", "July", "October", "December"]


@dataclass
class Case:
    """The words of one clip, in a position, and the verdict that they deserve."""

    board: chess.Board
    words: list[str]
    expect: str


def position(rng: random.Random) -> chess.Board:
    """A position from a game of random moves in which pawns are eager."""
    while True:
        board = chess.Board()
        for _ in range(rng.choice([rng.randrange(30), rng.randrange(90)])):
            if moves := list(board.legal_moves):
                board.push(max(moves, key=lambda move: rng.random() * (1.1 if board.is_zeroing(move) else 1)))
        if not board.is_game_over():
            return board


def square(place: chess.Square, nato: bool) -> list[str]:
    file = chess.square_file(place)
    return [NATO[file] if nato else "ABCDEFGH"[file], RANKS[chess.square_rank(place)]]


def spoken(board: chess.Board, move: chess.Move, rng: random.Random, whole: bool = False) -> list[str]:
    """One of the ways to say a move that leave no doubt which it is."""
    if board.is_castling(move) and rng.random() < 0.7:
        return [
            "castle",
            rng.choice(["kingside", "short"] if board.is_kingside_castling(move) else ["queenside", "long"]),
        ]
    kind, nato = board.piece_type_at(move.from_square) or chess.PAWN, rng.random() < 0.2
    rivals = [m for m in board.legal_moves if m.to_square == move.to_square and m.from_square != move.from_square]
    link = "takes" if board.is_capture(move) else "to"
    name, origin = chess.piece_name(kind), square(move.from_square, nato)
    starts = [
        [*origin, link],
        [*origin, "to"],
        [name, *origin, link],
        [chess.piece_symbol(kind).upper(), *origin, "to"],
    ]
    if not any(board.piece_type_at(rival.from_square) == kind for rival in rivals):
        if kind != chess.PAWN:
            starts += [[name, link], [name] + [link] * (link == "takes")] * 2
        elif not whole:
            starts += [[name, link], [origin[0], link] if link == "takes" and not rivals else [name, link]]
            starts += [[]] * 2 * (link == "to")
    promotion = [*rng.choice([[], ["promote", "to"]]), chess.piece_name(move.promotion)] if move.promotion else []
    return [*rng.choice(starts), *square(move.to_square, nato), *promotion]


def illegal(board: chess.Board, rng: random.Random) -> list[str]:
    """A move of one of the mover's pieces that no piece of its kind could make."""
    while True:
        origin = rng.choice(list(chess.SquareSet(board.occupied_co[board.turn])))
        target = rng.choice(
            [place for place in chess.SQUARES if 0 < chess.square_distance(origin, place) <= rng.choice([2, 7])]
        )
        alike = (m for m in board.legal_moves if board.piece_type_at(m.from_square) == board.piece_type_at(origin))
        move = chess.Move(origin, target)
        if not board.is_castling(move) and all(other.to_square != target for other in alike):
            return spoken(board, move, rng, whole=True)


def halves(words: list[str], rng: random.Random) -> tuple[list[str], list[str]]:
    """Two words or more, as they are said before and after a breath."""
    breath = rng.randrange(1, len(words))
    return words[:breath], words[breath:]


def talk(board: chess.Board, rng: random.Random) -> list[str]:
    match rng.randrange(10):
        case 0 | 1:
            return rng.choice(MUSINGS).format(" ".join(spoken(board, rng.choice(list(board.legal_moves)), rng))).split()
        case 2:
            return rng.choices("ABCDEFGHIJKLMNOPRSTUVWY", k=rng.randrange(3, 8))
        case 3:
            return [
                *rng.choice([[], [rng.choice(MONTHS)]]),
                *rng.choices([*RANKS, "nine", "twenty", "sixty"], k=rng.randrange(2, 6)),
            ]
        case _:
            return rng.choice(TALK).split()


def case(rng: random.Random) -> Case:
    board, kind = position(rng), rng.random()
    if kind < 0.56:
        move = rng.choice(list(board.legal_moves))
        return Case(board, spoken(board, move, rng), move.uci())
    if kind < 0.70:
        return Case(board, illegal(board, rng), "illegal")
    if kind < 0.86:
        return Case(board, talk(board, rng), "none")
    if kind < 0.98:
        command = rng.choice(list(COMMANDS))
        return Case(board, rng.choice(COMMANDS[command]).split(), command)
    place, piece = rng.choice(list(board.piece_map().items()))
    words = ["show", "possible", "moves", "for", chess.piece_name(piece.piece_type), *square(place, nato=False)]
    return Case(board, words, f"show:{chess.square_name(place)}")

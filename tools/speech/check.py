"""Score hearing on the check set.

    VOICES=FOLDER ROOMS=FOLDER PEOPLE=FOLDER check.py GAMES.pgn OUTPUT CESS

The clips are made in OUTPUT, unless that is there. Moves with a pause go through the scripted game, and the rest through
`cess hear`.
"""

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import soundfile

import phrases
from check_set import ROOMS, clips
from manifest import write

IDLE = ("ask", "again", "illegal", "none")
Row = dict[str, str]


def heard(cess: Path, folder: Path, rows: list[Row]) -> list[Row]:
    lines = "".join(f"{row['file']}\t{row['fen']}\t{row['played']}\n" for row in rows)
    verdicts = subprocess.check_output([cess.resolve(), "hear"], input=lines, text=True, cwd=folder)
    return [row | {"verdict": verdict} for row, verdict in zip(rows, verdicts.splitlines(), strict=True)]


def played(cess: Path, folder: Path, row: Row) -> Row:
    with tempfile.TemporaryDirectory() as state:
        options = ["--sim", "--fast", "--json", "--clock", "none", "--state", state, "--fen", row["fen"]]
        printed = subprocess.check_output([cess, "play", *options], input=f"/say {folder / row['file']}\n", text=True)
    events = [json.loads(line) for line in printed.splitlines()]
    moves = [event["uci"] for event in events if event["event"] == "move"]
    return row | {"verdict": " ".join(moves or ["ask", *events[-1]["offers"]])}


def share(outcomes: list[bool]) -> str:
    return f"{100 * sum(outcomes) / len(outcomes):.1f}% ({sum(outcomes)} of {len(outcomes)})"


def report(folder: Path, rows: list[Row]) -> None:
    def among(*conditions: str) -> list[Row]:
        return [row for row in rows if row["condition"] in conditions]

    for conditions in [*([room] for room in ROOMS), ROOMS, ["spliced"], ["pause"], ["cutting in"]]:
        pairs = [(row["expect"], row["verdict"]) for row in among(*conditions) if row["expect"][1].isdigit()]
        print(*conditions, "right at once", share([got == want for want, got in pairs]), end=", ")
        print("after a question", share([want in got.split() for want, got in pairs]), end=", ")
        print("wrong", share([got != want and not got.startswith(IDLE) for want, got in pairs]))
    illegal = [row["verdict"] for row in rows if row["expect"] == "illegal"]
    print("illegal moves named", share([got == "illegal" for got in illegal]), end=", ")
    print("acted on", share([not got.startswith(IDLE) for got in illegal]))
    commands = [row for row in among("quiet") if row["expect"] in phrases.COMMANDS]
    print("commands right", share([row["verdict"] == row["expect"] for row in commands]))
    for condition in ("people's stop", "stop, cutting in", "own voice"):
        print(condition, "right", share([row["verdict"] == row["expect"] for row in among(condition)]))
    minutes = sum(soundfile.info(folder / row["file"]).duration for row in among("overheard")) / 60
    verdicts = [row["verdict"] for row in among("overheard") if row["verdict"] != "none"]
    print(f"in {minutes:.1f} minutes of conversation, reading and noise:", verdicts)


def main() -> None:
    games, folder, cess = map(Path, sys.argv[1:])
    if not folder.exists():
        write(folder, clips(games))
    with (folder / "manifest.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    paused = [played(cess, folder, row) for row in rows if row["condition"] == "pause"]
    report(folder, paused + heard(cess, folder, [row for row in rows if row["condition"] != "pause"]))


if __name__ == "__main__":
    main()

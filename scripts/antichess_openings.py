#!/usr/bin/env python3
"""Counts the first moves of antichess games, as the rows of data/antichess-openings.inc."""

import argparse
import json
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

PLIES = 12
LEAST_GAMES = 2
HEADER = """\
/*
 * Made by scripts/antichess_openings.py: see docs/levels.md. The counts are of {games} rated games
 * on lichess.org, which publishes its games as CC0.
 */"""

Record = dict[str, Any]


def records(*command: str) -> list[Record]:
    done = subprocess.run([*command, "--json"], stdout=subprocess.PIPE, text=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def value_of(program: str, line: list[str]) -> str:
    """What the book, or else a short proof search, proves for the side to move."""
    with tempfile.TemporaryDirectory() as no_earlier_results:
        limits = ("--nodes=3000", "--threads=1", "--hash=1", "--no-tables")
        position = ("--moves", " ".join(line), "--data", no_earlier_results)
        return str(records(program, "solve", *limits, *position)[0]["value"])


def rows(program: str, line: list[str], value: str, games: list[list[str]]) -> Iterator[str]:
    """The moves that follow `line`, each before its own replies."""
    by_move = defaultdict(list)
    for moves in games:
        if len(line) < min(len(moves), PLIES):
            by_move[moves[len(line)]].append(moves)
    for move, played in sorted(by_move.items(), key=lambda item: (-len(item[1]), item[0])):
        if len(played) >= LEAST_GAMES:
            reply = value_of(program, [*line, move])
            errs = reply == "win" or (value == "win" and reply != "loss")
            yield f'{{{len(line)}, "{move}", {len(played)}, {str(errs).lower()}}},'
            yield from rows(program, [*line, move], reply, played)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", help="a PGN file of games from the usual start")
    parser.add_argument("--largesse", default="build/largesse")
    args = parser.parse_args()
    games = [game["moves"] for game in records(args.largesse, "pgn", args.games)]
    print(HEADER.format(games=len(games)), *rows(args.largesse, [], "unknown", games), sep="\n")


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Compares the forced wins that `largesse review` proves with those that a UCI engine reports.

Each side gets one thread and the same time for each game, and goes through it backwards.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

Record = dict[str, Any]
DECIDED = ("win", "loss")


def records(*command: object) -> list[Record]:
    words = [*map(str, command), "--json"]
    output = subprocess.run(words, stdout=subprocess.PIPE, text=True, check=False).stdout
    return [json.loads(line) for line in output.splitlines()]


class Peer:
    def __init__(self, path: str, options: list[str]) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([path], stdin=pipe, stdout=pipe, text=True)
        self.ask("uci", "uciok")
        for option in ["UCI_Variant=antichess", "Hash=256", *options]:
            name, value = option.split("=", 1)
            self.ask(f"setoption name {name} value {value}\nisready", "readyok")

    def ask(self, command: str, last_word: str) -> list[str]:
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        lines: list[str] = []
        for line in self.process.stdout:
            if line.startswith(last_word):
                return lines
            lines.append(line)
        raise EOFError(f"the peer ended after: {command}")

    def value(self, start: str, moves: list[str], milliseconds: int) -> str:
        position = f"position fen {start} moves {' '.join(moves)}"
        lines = self.ask(f"{position}\ngo movetime {milliseconds}", "bestmove")
        scores = [line.split(" score ")[1].split() for line in lines if " score " in line]
        if not scores or scores[-1][0] != "mate":
            return "unknown"
        return "win" if int(scores[-1][1]) > 0 else "loss"

    def review(self, game: Record, seconds: float) -> list[str]:
        """Time that a position does not use goes to the earlier ones."""
        deadline = time.monotonic() + seconds
        values = []
        for ply in reversed(range(len(game["moves"]))):
            share = max(1, round(1000 * (deadline - time.monotonic()) / (ply + 1)))
            values.append(self.value(game["start"], game["moves"][:ply], share))
        return values[::-1]


def run_peer(args: argparse.Namespace, games: list[Record]) -> tuple[list[list[str]], float]:
    peer = Peer(args.peer, args.option)
    with peer.process:
        began = time.monotonic()
        values = [peer.review(game, args.time) for game in games]
        return values, time.monotonic() - began


def run_largesse(args: argparse.Namespace, pgn: Path) -> tuple[list[list[str]], float]:
    began = time.monotonic()
    reviews = records(args.largesse, "review", pgn, "--time", args.time, "--threads", 1)
    values = [[ply["before"] for ply in review["plies"]] for review in reviews]
    return values, time.monotonic() - began


def recheck(args: argparse.Namespace, game: Record, values: list[str], folder: Path) -> list[str]:
    """Proves again, in a new process, the first and hardest position of each forced win."""
    outcomes = []
    proof = folder / "proof.lgp"
    for ply, value in enumerate(values):
        if value not in DECIDED or (ply > 0 and {value, values[ply - 1]} == set(DECIDED)):
            continue
        position = ["--fen", game["start"], "--moves", " ".join(game["moves"][:ply])]
        options = ["--time", args.recheck, "--threads", 1, "--proof", proof]
        (solved,) = records(args.largesse, "solve", *position, *options)
        if solved["value"] == "unknown":
            outcomes.append("out of time")
        else:
            (verdict,) = records(args.largesse, "proof", "verify", proof)
            outcomes.append(
                "verified" if verdict["valid"] and solved["value"] == value else "FALSE"
            )
    return outcomes


def report(ours: list[list[str]], theirs: list[list[str]]) -> None:
    pairs: Counter[tuple[str, str]] = Counter()
    for number, (our_game, their_game) in enumerate(zip(ours, theirs, strict=True), 1):
        for ply, (our, their) in enumerate(zip(our_game, their_game, strict=True)):
            pairs[our, their] += 1
            if our != their and "unknown" not in (our, their):
                print(f"game {number}, ply {ply}: proved a {our}, and the peer reports a {their}")
    print(f"{pairs.total()} positions, by their value for the side to move:")
    for value in DECIDED:
        reported = sum(count for (_, their), count in pairs.items() if their == value)
        found, missed = pairs[value, value], pairs["unknown", value]
        print(
            f"{value}: the peer reports {reported}; Largesse proves {found} of them "
            f"({found / max(1, reported):.2%}), disproves {reported - found - missed}, "
            f"and proves {pairs[value, 'unknown']} more"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn", help="games of antichess")
    parser.add_argument("peer", help="the path of the UCI engine")
    parser.add_argument("--option", action="append", default=[], help="NAME=VALUE for the peer")
    parser.add_argument("--largesse", default="build/largesse")
    parser.add_argument("--games", type=int, help="only the first so many")
    parser.add_argument("--time", type=float, default=1, help="seconds for each game")
    parser.add_argument("--recheck", type=float, help="prove each win again, in so many seconds")
    args = parser.parse_args()

    clean = subprocess.run([args.largesse, "pgn", args.pgn], stdout=subprocess.PIPE, check=True)
    texts = clean.stdout.split(b"[Event ")[1:][: args.games]
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        pgn = Path(folder) / "games.pgn"
        pgn.write_bytes(b"".join(b"[Event " + text for text in texts))
        games = records(args.largesse, "pgn", pgn)
        peer = pool.submit(run_peer, args, games)
        ours, our_seconds = run_largesse(args, pgn)
        theirs, their_seconds = peer.result()
        print(f"{len(games)} games: Largesse {our_seconds:.1f} s, the peer {their_seconds:.1f} s")
        report(ours, theirs)
        sys.stdout.flush()
        if args.recheck:
            outcomes: Counter[str] = Counter()
            for game, values in zip(games, ours, strict=True):
                outcomes.update(recheck(args, game, values, Path(folder)))
            print("proved again:", dict(outcomes))


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Compares how Largesse and Stockfish score when they give odds to the same weak engines.

The two take turns, a few games at a time, so that a change in the machine's load falls on both.
Results are kept in FOLDER, and a stopped run resumes.
"""

import argparse
import json
import math
import subprocess
import sys
from collections import Counter
from pathlib import Path

Tally = Counter[str]
GAMES_IN_A_TURN = 20
STARTS = 8  # Fairy-Max sometimes crashes as it first reads a set-up position, before any game


def fairymax(depth: int) -> list[str]:
    return ["fairymax 14", "--xboard2", f"--limit2=depth={depth}"]


def stockfish(skill: int, depth: int) -> list[str]:
    return ["stockfish", f"--set2=Skill Level={skill}", "--set2=Hash=1", f"--limit2=depth={depth}"]


def gnuchess(depth: int) -> list[str]:
    return ["gnuchess --uci", "--set2=OwnBook=false", "--set2=Hash=4", f"--limit2=depth={depth}"]


# Pitched so that Stockfish scores from 20% to 70% at about 11,000 nodes a move, by its bench speed.
OPPONENTS = {
    "knight": [fairymax(6), stockfish(8, 7), gnuchess(4)],
    "rook": [fairymax(4), stockfish(7, 7), gnuchess(3)],
    "queen": [fairymax(2), stockfish(5, 6), gnuchess(1)],
}


def play(args: argparse.Namespace, giver: str, odds: str, opponent: list[str], turn: int) -> Tally:
    name = f"{odds}-{opponent[0].split()[0]}-{turn}-{giver}"
    command = [
        *(args.largesse, "match", getattr(args, giver), *opponent, "--json"),
        *("--odds", odds, "--plies=2", "--balance=0", "--max-moves=200", "--margin=2000"),
        *(f"--limit1=movetime={args.seconds}", f"--games={GAMES_IN_A_TURN}", f"--seed={turn}"),
        *("--resume", args.folder / f"{name}.match", "--pgn", args.folder / f"{giver}.pgn"),
    ]
    if giver == "largesse":  # Stockfish takes no overhead off a fixed time
        command.append("--set1=Move Overhead=0")
    for _ in range(STARTS):
        match = subprocess.run(command, capture_output=True, text=True, check=False)
        if match.returncode == 0:
            result = json.loads(match.stdout)
            faults = ("time_losses", "illegal_moves", "crashes", "hangs")
            forfeits = sum(engine[fault] for engine in result["engines"] for fault in faults)
            kept = {key: result[key] for key in ("games", "wins", "draws")}
            return Counter({**kept, "forfeits": forfeits})
    sys.exit(match.stderr)


def score(tally: Tally) -> float:
    return (tally["wins"] + tally["draws"] / 2) / tally["games"]


def variance(tally: Tally) -> float:
    squares = (tally["wins"] + tally["draws"] / 4) / tally["games"]
    return (squares - score(tally) ** 2) / tally["games"]


def report(odds: str, opponent: str, ours: Tally, theirs: Tally) -> None:
    lead, error = score(ours) - score(theirs), 1.96 * math.sqrt(variance(ours) + variance(theirs))
    print(
        f"| {odds} | {opponent} | {ours['games']} | {score(theirs):.1%} | {score(ours):.1%} "
        f"| {100 * lead:+.1f} ± {100 * error:.1f} | {ours['forfeits'] + theirs['forfeits']} |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--largesse", default="build/largesse")
    parser.add_argument("--stockfish", default="stockfish")
    parser.add_argument("--seconds", type=float, default=0.01, help="for each move of the giver")
    parser.add_argument("--turns", type=int, default=5, help=f"of {GAMES_IN_A_TURN} games each")
    parser.add_argument("--odds", nargs="+", choices=OPPONENTS, default=list(OPPONENTS))
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)

    print("| odds | opponent | games each | Stockfish | Largesse | lead | forfeits |")
    for odds in args.odds:
        all_ours: Tally = Counter()
        all_theirs: Tally = Counter()
        for opponent in OPPONENTS[odds]:
            ours: Tally = Counter()
            theirs: Tally = Counter()
            for turn in range(1, args.turns + 1):
                ours += play(args, "largesse", odds, opponent, turn)
                theirs += play(args, "stockfish", odds, opponent, turn)
            report(odds, opponent[0].split()[0], ours, theirs)
            all_ours += ours
            all_theirs += theirs
        report(odds, "all three", all_ours, all_theirs)


if __name__ == "__main__":
    main()

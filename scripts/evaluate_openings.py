"""Evaluate every move in the main lines of antichess, for the explorer in the browser.

    python3 scripts/evaluate_openings.py build/largesse > data/evaluations.json

From each seed it follows the engine's best move, and passes over positions with no choice.
"""

import argparse
import json
import subprocess
import sys
from typing import Any

SEEDS = [
    "",
    "e2e3",
    "b2b3",
    "g2g3",
    "c2c4",
    "e2e3 b7b5",
    "e2e3 c7c5",
    "e2e3 e7e6",
    "e2e3 b7b6",
    "e2e3 b8c6",
]


def ask(program: str, *words: object) -> Any:
    command = [program, *map(str, words), "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def evaluate(program: str, fen: str, depth: int) -> dict[str, Any]:
    lines = ask(program, "analyse", "--fen", fen, "--depth", depth, "--lines", 256, "--threads", 1)[
        "lines"
    ]
    return {
        "depth": depth,
        "scores": {line["move"]: line["score"] for line in lines},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--depth", type=int, default=14, help="for every move")
    parser.add_argument("--choices", type=int, default=3, help="positions to follow from each seed")
    options = parser.parse_args()
    evaluations: dict[str, Any] = {}
    for seed in SEEDS:
        moves, left = seed, options.choices
        while left and (position := ask(options.program, "position", "--moves", moves))["moves"]:
            best = position["moves"][0]["uci"]
            if len(position["moves"]) > 1:
                fen = " ".join(position["fen"].split()[:4])
                if fen not in evaluations:
                    print(f"{len(evaluations) + 1}: {moves or 'the start'}", file=sys.stderr)
                    evaluations[fen] = evaluate(options.program, fen, options.depth)
                best = max(evaluations[fen]["scores"], key=evaluations[fen]["scores"].get)
                left -= 1
            moves = f"{moves} {best}".strip()
    rows = (f"{json.dumps(fen)}: {json.dumps(found)}" for fen, found in evaluations.items())
    print("{\n" + ",\n".join(rows) + "\n}")


if __name__ == "__main__":
    main()

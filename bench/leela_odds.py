#!/usr/bin/env python3
"""Sets the model of odds beside the results of people who took rook odds from Leela.

Leela has no rating among people, so the model is asked about givers of several.
"""

import argparse
import csv
import json
import math
import statistics
import subprocess
from pathlib import Path

BANDS = [(0, 1600), (1600, 2000), (2000, 2400), (2400, 4000)]
GIVERS = [2800, 3400, 4000]
UNRATED = 1500  # what lichess shows for a new player


def expected(program: str, giver: int, receiver: float) -> float:
    command = [program, "odds", "fair", str(giver), f"{receiver:.0f}", "--json"]
    return float(json.loads(subprocess.check_output(command))["rungs"]["rook"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="CSV with human_elo and human_score")
    parser.add_argument("--largesse", default="build/largesse")
    args = parser.parse_args()
    with args.results.open(encoding="utf-8") as stream:
        games = [
            (int(row["human_elo"]), float(row["human_score"])) for row in csv.DictReader(stream)
        ]
    print("rating  games     scored", *(f"  v {giver}" for giver in GIVERS))
    for low, high in BANDS:
        band = [game for game in games if low <= game[0] < high and game[0] != UNRATED]
        if len(band) < 2:
            continue
        ratings, scores = zip(*band, strict=True)
        rating = statistics.mean(ratings)
        error = 1.96 * statistics.stdev(scores) / math.sqrt(len(band))
        model = (f"{expected(args.largesse, giver, rating):8.0%}" for giver in GIVERS)
        print(f"{rating:6.0f} {len(band):6} {statistics.mean(scores):5.0%} ± {error:<2.0%}", *model)


if __name__ == "__main__":
    main()

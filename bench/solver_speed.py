"""Time the solver beside another build of it, to a verified proof of each opening of a suite.

Usage: python bench/solver_speed.py build/largesse OTHER_LARGESSE [SUITE.pgn]

A game of the suite is one line: its moves, and who wins. Each program runs on one thread, with the
four-man tablebases and no book. Times are processor seconds, and the two take turns to go first.
"""

import json
import re
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

SUITE = Path(__file__).with_name("solver_suite.pgn")
WINNERS = {"1-0": "white", "0-1": "black"}


def read_suite(path: Path) -> list[tuple[str, str]]:
    games = [re.sub(r"\d+\.", "", line).split() for line in path.read_text().splitlines() if line]
    return [(" ".join(moves), WINNERS[result]) for *moves, result in games]


def prove(program: str, moves: str, winner: str, folder: str) -> tuple[float, int]:
    """The seconds that it took, and the size of the proof."""
    command = [program, "solve", "--json", "--no-book", "--threads", "1", "--hash", "4096"]
    command += ["--data", folder, "--moves", moves, "--winner", winner]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    answer = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    is_to_move = winner == ("white", "black")[len(moves.split()) % 2]
    if answer["value"] != ("win" if is_to_move else "loss"):
        sys.exit(f"{program} did not prove that {winner} wins after {moves}")
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, answer["proof_size"]


def main() -> None:
    programs = sys.argv[1:3]
    ratios: list[float] = []
    print("opening         ours   positions    theirs   positions  ratio")
    with tempfile.TemporaryDirectory() as folder:
        build = [programs[1], "tables", "build", "--men", "4", "--data", folder]
        subprocess.run(build, capture_output=True, check=True)
        for moves, winner in read_suite(Path(sys.argv[3]) if sys.argv[3:] else SUITE):
            order = (1, 0) if len(ratios) % 2 else (0, 1)
            runs = {side: prove(programs[side], moves, winner, folder) for side in order}
            ratios.append(runs[1][0] / runs[0][0])
            cells = (f"{runs[side][0]:7.1f} s {runs[side][1]:11,}" for side in (0, 1))
            print(f"{moves:10}", *cells, f"{ratios[-1]:6.2f}", flush=True)
    print(f"{statistics.geometric_mean(ratios):.2f} times as fast, as the geometric mean")


if __name__ == "__main__":
    main()

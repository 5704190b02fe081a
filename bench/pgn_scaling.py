"""Time `largesse pgn` on 10,000 and 100,000 games, beside python-chess doing the same work.

Usage: python bench/pgn_scaling.py build/largesse GAMES.pgn (it needs GNU time)
"""

import io
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chess.pgn


def run_python_chess(text: str) -> tuple[list[str], float]:
    """Each game as python-chess writes it, and the processor time to read and write them all."""
    began = time.process_time()
    stream = io.StringIO(text)
    games = [f"{game}\n\n" for game in iter(lambda: chess.pgn.read_game(stream), None)]
    return games, time.process_time() - began


def run_largesse(program: str, games: list[str], count: int) -> tuple[float, int]:
    """Processor seconds and peak kilobytes."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.writelines(games[i % len(games)] for i in range(count))
        file.flush()
        command = ["time", "-f", "%U %S %M", program, "pgn", file.name]
        done = subprocess.run(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True
        )
    user, system, peak = done.stderr.split()[-3:]
    return float(user) + float(system), int(peak)


def main() -> None:
    program, source = sys.argv[1:]
    games, peer_seconds = run_python_chess(Path(source).read_text("utf-8", errors="replace"))
    peer_rate = len(games) / peer_seconds
    print(f"python-chess: {peer_rate:.0f} games a second")
    for count in (10_000, 100_000):
        seconds, peak = run_largesse(program, games, count)
        ratio = count / seconds / peer_rate
        print(f"{count} games: {seconds:.2f} s, {peak / 1024:.1f} MB, {ratio:.0f} x python-chess")


if __name__ == "__main__":
    main()

"""Time the explorer over 100,000 games, as a command and as a route, beside python-chess.

Usage: python bench/explorer.py build/largesse GAMES.pgn
"""

import io
import json
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any

import chess.pgn

GAMES = 100_000
GAMES_PER_IMPORT = 10_000
LINES = ("", "e2e3", "e2e3 b7b5 f1b5", "g2g3", "c2c4 b7b5")


def seconds_of(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def numbered_copies(text: str) -> tuple[list[str], float]:
    """So many games that differ in a tag, and what reading them would take python-chess."""
    began = time.perf_counter()
    stream = io.StringIO(text)
    games = list(iter(lambda: chess.pgn.read_game(stream), None))
    seconds = (time.perf_counter() - began) * GAMES / len(games)
    texts = [f"{game}\n\n" for game in games]
    return [f'[Number "{i}"]\n{texts[i % len(texts)]}' for i in range(GAMES)], seconds


def report(what: str, ask: Callable[[str], object], peer_seconds: float) -> None:
    first = seconds_of(ask, "")
    slowest = max(seconds_of(ask, line) for line in LINES * 3)
    print(
        f"{what}: {first:.1f} s the first time, and then at most {slowest * 1000:.0f} ms, "
        f"{peer_seconds / slowest:.0f} x python-chess"
    )


def time_command(program: str, folder: Path, games: list[str], peer_seconds: float) -> None:
    path = folder / "games.pgn"
    path.write_text("".join(games), encoding="utf-8")
    time.sleep(1)  # a file of this very second is not indexed
    command = [program, "explore", str(path), "--data", str(folder), "--moves"]
    report(
        "command",
        lambda line: subprocess.run([*command, line], stdout=subprocess.DEVNULL, check=True),
        peer_seconds,
    )


def time_route(address: str, games: list[str], peer_seconds: float) -> None:
    def post(route: str, body: str) -> dict[str, Any]:
        with urllib.request.urlopen(f"{address}/api/{route}", body.encode()) as reply:
            return dict(json.load(reply))

    def explore(line: str) -> None:
        while post("explore", json.dumps({"variant": "antichess", "moves": line}))["indexing"]:
            pass

    batches = (games[i : i + GAMES_PER_IMPORT] for i in range(0, GAMES, GAMES_PER_IMPORT))
    imported = sum(post("import", "".join(batch))["imported"] for batch in batches)
    report(f"route, with {imported} games", explore, peer_seconds)


def main() -> None:
    program, source = sys.argv[1:]
    games, peer_seconds = numbered_copies(Path(source).read_text("utf-8"))
    with tempfile.TemporaryDirectory() as folder:
        time_command(program, Path(folder), games, peer_seconds)
        command = [program, "serve", "--no-open", "--port", "0", "--data", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                time_route(server.stdout.readline().strip(), games, peer_seconds)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()

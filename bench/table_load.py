"""Hold many games at `largesse serve`, and time their moves beside bare SQLite commits.

    python3 bench/table_load.py build/largesse --seconds 30

Each game has a clock, an event stream for each seat, and one move a second at its own random
moment. A second process commits one row at the same rate, on the same disk, in the same run.
"""

import argparse
import json
import random
import selectors
import socket
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

MAX_RATIO = 5
MAX_MEGABYTES = 200


def schedule(games: int, seconds: int, seed: int) -> list[tuple[float, int]]:
    dice = random.Random(seed)
    phases = [dice.random() for _ in range(games)]
    return sorted(
        (second + phases[game], game) for second in range(seconds) for game in range(games)
    )


def bare_commits(path: Path, games: int, seconds: int) -> tuple[list[float], list[float]]:
    """Each commit's own time; and that with its wait behind earlier ones, as a move's time has."""
    db = sqlite3.connect(path, isolation_level=None)
    db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE moves (game, move)"
    )
    alone, queued = [], []
    start, wait = time.perf_counter(), 0.0
    moments = schedule(games, seconds, seed=2)
    for (due, game), (following, _) in zip(moments, [*moments[1:], (seconds, 0)], strict=True):
        time.sleep(max(0, start + due - time.perf_counter()))
        before = time.perf_counter()
        db.execute("INSERT INTO moves VALUES (?, 'e2e4')", (game,))
        alone.append(time.perf_counter() - before)
        queued.append(wait + alone[-1])
        wait = max(0, due + queued[-1] - following)
    return alone, queued


class Game:
    """One game's connections. The requests are written by hand, so that little else is timed."""

    def __init__(self, port: int) -> None:
        self.line = socket.create_connection(("127.0.0.1", port))
        self.received = b""
        self.sent_at: float | None = None
        player = {"kind": "human", "time": 3600}
        self.send("games", {"variant": "chess", "white": player, "black": player})
        while not self.receive():
            pass
        self.state: dict[str, Any] = self.take_reply()
        self.seats = self.state["seats"]
        self.streams = [socket.create_connection(("127.0.0.1", port)) for _ in self.seats]
        for stream in self.streams:
            path = f"/api/games/{self.state['id']}/events"
            stream.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())

    def send(self, path: str, body: dict[str, Any]) -> None:
        text = json.dumps(body)
        head = f"POST /api/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(text)}"
        request = f"{head}\r\n\r\n{text}".encode()
        self.sent_at = time.perf_counter()
        self.line.sendall(request)

    def move(self, dice: random.Random) -> None:
        """Choose no mate, so that the game lasts."""
        moves = [move["uci"] for move in self.state["moves"] if "#" not in move["san"]]
        body = {"seat": self.seats[self.state["turn"]], "move": dice.choice(moves)}
        self.send(f"games/{self.state['id']}/moves", body)

    def receive(self) -> bool:
        """Whether the reply is now whole."""
        self.received += self.line.recv(1 << 16)
        return self.received.endswith(b"}") and self.received.count(b"{") == self.received.count(
            b"}"
        )

    def take_reply(self) -> Any:
        head, body = self.received.split(b"\r\n\r\n", 1)
        if not head.startswith(b"HTTP/1.1 200"):
            sys.exit(f"the server refused: {body.decode()}")
        self.received, self.sent_at = b"", None
        return json.loads(body)


def play(games: list[Game], seconds: int) -> tuple[list[float], int]:
    """The time of each move, and how many events arrived."""
    ready = selectors.DefaultSelector()
    for game in games:
        ready.register(game.line, selectors.EVENT_READ, game)
        for stream in game.streams:
            ready.register(stream, selectors.EVENT_READ, stream)
    dice = random.Random(3)
    waiting = schedule(len(games), seconds, seed=1)[::-1]
    times, events = [], 0
    start = time.perf_counter()
    while waiting or time.perf_counter() < start + seconds + 1:
        due, index = waiting[-1] if waiting else (seconds + 1, -1)
        wait = start + due - time.perf_counter()
        if waiting and wait <= 0 and games[index].sent_at is None:
            games[waiting.pop()[1]].move(dice)
        for key, _ in ready.select(max(0, wait)):
            if not isinstance(key.data, Game):
                events += key.data.recv(1 << 16).count(b"data: ")
            elif key.data.receive() and key.data.sent_at:
                times.append(time.perf_counter() - key.data.sent_at)
                key.data.state = key.data.take_reply()
    return times, events


def peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def describe(name: str, times: list[float]) -> float:
    cuts = statistics.quantiles(times, n=100)
    print(
        f"{name:12} {len(times):6}   median {cuts[49] * 1e3:6.2f} ms   99% {cuts[98] * 1e3:6.2f} ms"
    )
    return cuts[98]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument(
        "--folder", help="on the disk to measure; the default is the current one", default="."
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.folder) as folder, ProcessPoolExecutor(1) as peer:
        command = [options.program, "serve", "--port", "0", "--no-open", "--data", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                assert server.stdout
                port = int(server.stdout.readline().rsplit(b":", 1)[1])
                games = [Game(port) for _ in range(options.games)]
                bare = peer.submit(
                    bare_commits, Path(folder, "bare.sqlite"), len(games), options.seconds
                )
                times, events = play(games, options.seconds)
                megabytes = peak_megabytes(server.pid)
            finally:
                server.terminate()
        alone, queued = bare.result()
    ratio = describe("moves", times) / describe("bare commits", alone)
    describe("with waits", queued)
    expected = 2 * len(games) * (options.seconds + 1)
    print(
        f"ratio at 99% {ratio:.2f}; peak memory {megabytes:.0f} MB; {events} of {expected} events"
    )
    return 0 if ratio < MAX_RATIO and megabytes < MAX_MEGABYTES and events == expected else 1


if __name__ == "__main__":
    sys.exit(main())

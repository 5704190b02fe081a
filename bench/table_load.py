"""Hold many games at `largesse serve`, and time their moves beside bare SQLite commits.

    python3 bench/table_load.py build/largesse --seconds 30

Each game has a clock, an event stream for each seat, and one move a second at its own random
moment. Sixty are the boards of a tournament, which one more stream watches as the teacher's screen
does, and whose phones keep asking for their places. A second process commits one row at the same
rate, on the same disk, in the same run.
"""

import argparse
import http.client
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
from contextlib import closing
from pathlib import Path
from typing import Any

MAX_RATIO = 5
MAX_MEGABYTES = 200
# As in web/club/follower.js and web/club/live.js.
PHONE_SECONDS = 2
HEARTBEAT_SECONDS = 10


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


def ask(port: int, path: str, body: dict[str, Any] | None = None) -> Any:
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as line:
        line.request("POST" if body else "GET", f"/api/{path}", json.dumps(body) if body else None)
        reply = line.getresponse()
        if reply.status != 200:
            sys.exit(f"the server refused: {reply.read().decode()}")
        return json.load(reply)


def open_stream(port: int, path: str) -> socket.socket:
    stream = socket.create_connection(("127.0.0.1", port))
    stream.sendall(f"GET /api/{path}/events HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    stream.recv(1, socket.MSG_PEEK)  # so that no move comes before the server has the stream
    return stream


def begin_game(port: int) -> Any:
    player = {"kind": "human", "time": 3600}
    return ask(port, "games", {"variant": "chess", "white": player, "black": player})


def begin_tournament(port: int, boards: int) -> tuple[str, list[str], list[Any]]:
    """Its path, its pupils' tickets, and the state of each game with its seats."""
    phones = [ask(port, "phones", {"name": f"Pupil {number}"}) for number in range(2 * boards)]
    for phone in phones:
        ask(port, "phones/answers", {"code": phone["code"], "accept": True})
    terms = {"name": "Load", "time": 3600, "players": [phone["name"] for phone in phones]}
    path = f"tournaments/{ask(port, 'tournaments', terms)['id']}"
    games = [
        f"games/{board['id']}" for board in ask(port, f"{path}/rounds", {"late": False})["boards"]
    ]
    states = [ask(port, game) | ask(port, f"{game}/seats", {"recover": True}) for game in games]
    return path, [phone["ticket"] for phone in phones], states


def keep_asking(port: int, path: str, tickets: list[str], seconds: int) -> None:
    """What the club's pages ask for besides their streams."""
    start = time.perf_counter()
    for turn in range(seconds * len(tickets) // PHONE_SECONDS):
        time.sleep(max(0, start + turn * PHONE_SECONDS / len(tickets) - time.perf_counter()))
        ask(port, "phones/place", {"ticket": tickets[turn % len(tickets)]})
        if turn % (len(tickets) * HEARTBEAT_SECONDS // PHONE_SECONDS) == 0:
            ask(port, path)


class Game:
    """One game's connections. The requests are written by hand, so that little else is timed."""

    def __init__(self, port: int, state: dict[str, Any]) -> None:
        self.line = socket.create_connection(("127.0.0.1", port))
        self.received = b""
        self.sent_at: float | None = None
        self.state = state
        self.seats = state["seats"]
        self.streams = [open_stream(port, f"games/{state['id']}") for _ in self.seats]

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


def play(games: list[Game], screen: socket.socket, seconds: int) -> tuple[list[float], int, int]:
    """The time of each move, and how many events arrived: for the seats, and on the screen."""
    ready = selectors.DefaultSelector()
    ready.register(screen, selectors.EVENT_READ, screen)
    shown = bytearray()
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
            if key.data is screen:
                shown += screen.recv(1 << 16)
            elif not isinstance(key.data, Game):
                events += key.data.recv(1 << 16).count(b"data: ")
            elif key.data.receive() and key.data.sent_at:
                times.append(time.perf_counter() - key.data.sent_at)
                key.data.state = key.data.take_reply()
    return times, events, shown.count(b'data: {"board"')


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
    parser.add_argument("--boards", type=int, default=60, help="of those games")
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument(
        "--folder", help="on the disk to measure; the default is the current one", default="."
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.folder) as folder, ProcessPoolExecutor(2) as peer:
        command = [options.program, "serve", "--port", "0", "--no-open", "--data", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                assert server.stdout
                port = int(server.stdout.readline().rsplit(b":", 1)[1])
                path, tickets, states = begin_tournament(port, options.boards)
                states += [begin_game(port) for _ in range(options.games - options.boards)]
                games = [Game(port, state) for state in states]
                screen = open_stream(port, path)
                asking = peer.submit(keep_asking, port, path, tickets, options.seconds)
                bare = peer.submit(
                    bare_commits, Path(folder, "bare.sqlite"), len(games), options.seconds
                )
                times, events, shown = play(games, screen, options.seconds)
                asking.result()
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
    moves = options.boards * options.seconds
    print(f"the teacher's screen: {shown} of {moves} moves on {options.boards} boards")
    is_whole = events == expected and shown == moves
    return 0 if ratio < MAX_RATIO and megabytes < MAX_MEGABYTES and is_whole else 1


if __name__ == "__main__":
    sys.exit(main())

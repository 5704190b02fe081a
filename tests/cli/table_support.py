"""A running `largesse serve` on loopback, and a client for it."""

import http.client
import json
import sqlite3
from contextlib import closing

from support import ProgramTest

# With --address, whoever comes in by this loopback address is a guest.
GUEST_ADDRESS = "127.0.0.2"
LAN = ("--lan", "--address", GUEST_ADDRESS)
FOOLS_MATE = "f2f3 e7e5 g2g4 d8h4"


def human(name="", **more):
    return {"kind": "human", "name": name, **more}


def computer(level=1, **more):
    return {"kind": "computer", "level": level, **more}


class Client:
    def __init__(self, port, address="127.0.0.1"):
        self.address = address
        self.port = port

    def connect(self):
        return http.client.HTTPConnection(self.address, self.port, timeout=60)

    def send(self, method, path, body=None, headers=None):
        """The response, with its body (parsed if it is JSON) as `body`, and as `raw` bytes."""
        connection = self.connect()
        try:
            data = json.dumps(body) if isinstance(body, dict) else body
            connection.request(method, path, data, headers or {})
            response = connection.getresponse()
            text = response.read()
        finally:
            connection.close()
        response.raw = text
        is_json = response.getheader("Content-Type") == "application/json"
        response.body = json.loads(text) if is_json else text.decode(errors="replace")
        return response

    def ask(self, method, path, body=None):
        response = self.send(method, "/api/" + path, body)
        if response.status != 200:
            raise AssertionError(f"{method} {path}: {response.status} {response.body}")
        return response.body

    def get(self, path):
        return self.ask("GET", path)

    def post(self, path, body):
        return self.ask("POST", path, body)

    def game(self, **terms):
        return Game(self, self.post("games", {"white": human(), "black": human(), **terms}))


class Game:
    def __init__(self, client, created):
        self.client = client
        self.id = created["id"]
        self.seats = created["seats"]
        self.path = f"games/{self.id}"

    def state(self):
        return self.client.get(self.path)

    def act(self, color, route, **fields):
        return self.client.post(f"{self.path}/{route}", {"seat": self.seats[color], **fields})

    def attempt(self, color, route, **fields):
        body = {"seat": self.seats[color], **fields}
        return self.client.send("POST", f"/api/{self.path}/{route}", body)

    def play(self, moves):
        state = self.state()
        for move in moves.split():
            state = self.act(
                state.get("pending", {}).get("chooser", state["turn"]), "moves", move=move
            )
        return state

    def agree(self, color, offer, **fields):
        self.act(color, "offers", offer=offer, **fields)
        return self.act("black" if color == "white" else "white", "answers", accept=True)


class TableTest(ProgramTest):
    def serve(self, *options, **settings):
        """Start the server; `self.host` and `self.guest` are its clients, through restarts too."""
        self.server = self.start("serve", "--port", 0, "--no-open", *options, **settings)
        address = self.server.stdout.readline().strip()
        self.assertRegex(address, r"^http://127\.0\.0\.1:\d+$")
        port = int(address.rsplit(":", 1)[1])
        if not hasattr(self, "host"):
            self.host, self.guest = Client(port), Client(port, GUEST_ADDRESS)
        self.host.port = self.guest.port = port

    def stop(self):
        self.server.terminate()
        self.assertEqual(self.server.wait(60), 0, self.server.stderr.read())

    def sql(self, statement, *values):
        """Change the games behind the server's back."""
        with closing(sqlite3.connect(self.data / "games.sqlite")) as store, store:
            store.execute(statement, values)

    def crash(self):
        self.server.kill()
        self.server.wait()

    def watch(self, game):
        """The states that a game's event stream sends, from the moment of this call."""
        connection = game.client.connect()
        self.addCleanup(connection.close)
        connection.request("GET", f"/api/{game.path}/events")
        stream = connection.getresponse()
        self.assertEqual(stream.getheader("Content-Type"), "text/event-stream")
        return (json.loads(line[6:]) for line in stream if line.startswith(b"data: "))

    def until(self, game, condition):
        return next(state for state in self.watch(game) if condition(state))

    def assert_refused(self, response, status, code):
        self.assertEqual((response.status, response.body["code"]), (status, code), response.body)
        self.assertTrue(response.body["error"])

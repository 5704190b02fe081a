"""What the server refuses, and whom. All traffic stays on loopback."""

import socket
from contextlib import ExitStack, closing
from pathlib import Path

from support import skip_aloud
from table_support import GUEST_ADDRESS, LAN, TableTest, computer


class GuardsTest(TableTest):
    def setUp(self):
        super().setUp()
        self.serve()

    def test_it_listens_on_loopback_only(self):
        sockets = Path("/proc/net/tcp")
        if not sockets.exists():
            skip_aloud("this system does not list its sockets in /proc")
        rows = [line.split() for line in sockets.read_text().splitlines()[1:]]
        port = f":{self.host.port:04X}"
        listening = [row[1] for row in rows if row[3] == "0A" and row[1].endswith(port)]
        self.assertEqual(listening, ["0100007F" + port])
        self.assertIsNone(self.host.get("table")["lan"])

    def test_another_host_name_is_refused(self):
        port = self.host.port
        for host in (
            "example.test",
            f"localhost.example.test:{port}",
            "127.0.0.1:1@example.test",
            "",
        ):
            for path in ("/", "/api/games"):
                self.assert_refused(
                    self.host.send("GET", path, None, {"Host": host}), 403, "wrong-host"
                )
        self.assertEqual(
            self.host.send("GET", "/", None, {"Host": f"localhost:{port}"}).status, 200
        )

    def test_another_site_is_refused(self):
        ours = f"http://127.0.0.1:{self.host.port}"
        strangers = [{"Origin": origin} for origin in ("http://example.test", "null", ours + "0")]
        for headers in [*strangers, {"Sec-Fetch-Site": "cross-site"}]:
            self.assert_refused(
                self.host.send("POST", "/api/games", {}, headers), 403, "wrong-origin"
            )
        self.assertEqual(self.host.get("games")["games"], [])
        self.assertEqual(self.host.send("POST", "/api/games", {}, {"Origin": ours}).status, 200)

    def test_the_page_comes_with_a_strict_policy(self):
        page = self.host.send("GET", "/")
        policy = page.getheader("Content-Security-Policy")
        self.assertIn("default-src 'self'", policy)
        self.assertNotIn("unsafe", policy)
        again = self.host.send("GET", "/", None, {"If-None-Match": page.getheader("ETag")})
        self.assertEqual((again.status, again.body), (304, ""))

    def test_only_the_pages_own_files_are_served(self):
        pieces = "/node_modules/cm-chessboard/assets/pieces"
        self.assertEqual(self.host.send("GET", f"{pieces}/standard.svg").status, 200)
        for path in (
            f"{pieces}/staunty.svg",
            "/../games.sqlite",
            "/api",
            "/api/games/" + "x" * 500,
        ):
            self.assertEqual(self.host.send("GET", path).status, 404)
        self.assertEqual(self.host.send("PUT", "/api/games").status, 405)

    def test_bad_bodies_are_refused(self):
        for body in (b"{", b"[]", b"7", b'{"variant": "\xff"}', b'{"fen": "\\u0000"}', b"[" * 9999):
            self.assert_refused(self.host.send("POST", "/api/games", body), 400, "bad-input")
        for body in (b" " * 2_000_000, iter([b" " * 50_000] * 3)):
            self.assert_refused(self.host.send("POST", "/api/games", body), 413, "too-large")
        promised = {"Content-Length": str(1 << 40)}
        self.assert_refused(self.host.send("POST", "/api/import", b"", promised), 413, "too-large")

    def test_seats_are_given_back_only_for_a_game_at_one_screen(self):
        together, apart = self.host.game(seating="together"), self.host.game()
        self.assertEqual(self.host.post(f"{together.path}/seats", {})["seats"], together.seats)
        self.assert_refused(
            self.host.send("POST", f"/api/{apart.path}/seats"), 403, "not-your-seat"
        )

    def test_a_port_that_is_taken_is_reported(self):
        done = self.largesse("serve", "--port", self.host.port, "--data", "other", status=1)
        self.assertIn(f"port {self.host.port}", done.stderr)

    def test_a_second_server_is_refused_and_names_the_first(self):
        game = self.host.game()
        (self.folder / "link").symlink_to(self.data)
        for folder in (self.data, "link"):
            done = self.largesse("serve", "--port", 0, "--data", folder, status=1)
            self.assertEqual(done.stdout, "")
            self.assertIn(
                f"(process {self.server.pid}) at http://127.0.0.1:{self.host.port} ", done.stderr
            )
        game.play("e2e3")
        self.crash()
        self.serve()
        self.assertEqual(game.play("e7e6")["plies"], 2)

    def test_it_closes_cleanly_with_streams_open(self):
        events = self.watch(self.host.game())
        next(events)
        self.stop()


class GuestsTest(TableTest):
    def setUp(self):
        super().setUp()
        try:
            socket.create_server((GUEST_ADDRESS, 0)).close()
        except OSError:
            skip_aloud(f"this system has no {GUEST_ADDRESS}")
        self.serve(*LAN)

    def test_a_guest_plays_and_watches(self):
        table = self.guest.get("table")
        self.assertEqual(
            (table["host"], table["lan"]), (False, f"http://{GUEST_ADDRESS}:{self.guest.port}")
        )
        game = self.host.game()
        game.play("e2e3")
        game.client = self.guest
        events = self.watch(game)
        game.play("e7e6")
        self.assertEqual([next(events)["plies"] for _ in range(2)], [1, 2])

    def test_a_guest_cannot_do_what_is_the_hosts(self):
        game = self.host.game(seating="together")
        for method, path, body in (
            ("DELETE", game.path, None),
            ("POST", f"{game.path}/seats", {}),
            ("POST", "import", b"1. e4 *"),
            ("GET", "export", None),
            ("GET", "backup", None),
            ("POST", "proof", b"largesse-proof 1"),
            ("POST", "games", {"white": computer(), "black": computer()}),
        ):
            self.assert_refused(self.guest.send(method, f"/api/{path}", body), 403, "host-only")
        disguised = self.guest.send("DELETE", f"/api/{game.path}", None, {"Host": "localhost"})
        self.assert_refused(disguised, 403, "wrong-host")
        self.assertEqual(len(self.host.get("games")["games"]), 1)

    def test_the_host_cannot_take_a_guests_seats(self):
        game = self.guest.game(seating="together")
        self.assert_refused(self.host.send("POST", f"/api/{game.path}/seats"), 403, "not-your-seat")

    def test_a_guest_runs_out_of_new_games(self):
        statuses = [self.guest.send("POST", "/api/games", {}).status for _ in range(70)]
        self.assertEqual((statuses[:60], statuses[-1]), ([200] * 60, 429))
        self.assertEqual(self.host.game().state()["plies"], 0)

    def test_a_guest_runs_out_of_connections(self):
        with ExitStack() as held:
            for _ in range(48):
                connection = held.enter_context(closing(self.guest.connect()))
                connection.request("GET", "/api/table")
                connection.getresponse().read()
            with self.assertRaises(ConnectionError):
                self.guest.get("table")
            self.assertTrue(self.host.get("table")["host"])

"""Work that threads share. `make test-threads` runs this file under ThreadSanitizer."""

from concurrent.futures import ThreadPoolExecutor

from table_support import TableTest, computer


class ThreadsTest(TableTest):
    def test_the_search(self):
        for variant in ("antichess", "chess"):
            options = ("--variant", variant, "--no-book", "--nodes", 100_000, "--hash", 1)
            answer = self.answer("analyse", *options, "--threads", 3)
            legal = self.answer("position", "--variant", variant)["moves"]
            self.assertIn(answer["move"], [move["uci"] for move in legal])

    def test_the_solver(self):
        answer = self.answer("solve", "--moves", "e4", "--no-book", "--no-tables", "--threads", 3)
        self.assertEqual(answer["value"], "win")

    def test_the_solver_as_it_forgets_and_resumes(self):
        """Threads join only after some thousands of nodes, which 1.e4 does not take."""
        search = ("solve", "--moves", "e3 g6", "--no-book", "--no-tables", "--checkpoint", "search")
        options = ("--threads", 3, "--hash", 4)
        self.assertEqual(self.answer(*search, *options, "--nodes", 30_000)["value"], "unknown")
        self.assertEqual(self.answer(*search, *options, timeout=600)["value"], "win")

    def test_the_tables(self):
        self.largesse("tables", "build", "KRvN", "--threads", 3)
        self.largesse("tables", "verify", "KRvN", "--threads", 3)

    def test_the_server(self):
        def play(_):
            game = self.host.game(variant="chess", black=computer())
            for plies in (2, 4):
                game.play(game.state()["moves"][0]["uci"])
                state = self.until(game, lambda state, plies=plies: len(state["history"]) == plies)
            return state["turn"]

        self.serve()
        with ThreadPoolExecutor(4) as players:
            self.assertEqual(list(players.map(play, range(4))), ["white"] * 4)
        self.stop()

"""The rules of the lessons' small games. tests/browser/lesson-steps.test.js solves the lessons."""

from table_support import TableTest


class SmallGameTest(TableTest):
    def setUp(self):
        super().setUp()
        self.serve()

    def play(self, men, moves="", **fields):
        return self.host.post("small-game", {"fen": f"{men} w - -", "moves": moves, **fields})

    def test_collecting(self):
        passed = self.play("8/8/8/8/8/8/8/R7", "a1a8", stars="a4 h8")
        self.assertEqual((passed["stars"], passed["turn"]), (["a4", "h8"], "white"))
        self.assertEqual(passed["fewest"], 3)
        free = self.play("8/8/8/8/8/8/p7/R7")
        self.assertEqual((len(free["moves"]), free["move"]), (8, "a1a2"))  # no forced capture
        dark = self.play("8/8/8/8/8/8/8/2B5", stars="d1")
        self.assertEqual((dark["result"], dark["reason"], dark["moves"]), ("0-1", "stuck", []))

    def test_how_a_race_ends(self):
        for men, moves, result, reason in (
            ("8/P7/8/8/8/8/7p/8", "a7a8q", "1-0", "last-rank"),
            ("8/8/8/3p4/4P3/8/8/8", "e4d5", "1-0", "all-taken"),
            ("8/3p4/8/8/4P3/8/8/8", "e4e5 d7d5 e5d6", "1-0", "all-taken"),
            ("8/8/8/4p3/8/4P3/8/8", "e3e4", "1/2-1/2", "blocked"),
            ("8/8/8/4p3/8/4P3/P7/8", "e3e4 a2a3", "*", None),  # Black misses its turn
        ):
            game = self.play(men, moves, game="race")
            self.assertEqual((game["result"], game["reason"]), (result, reason), men)

    def test_the_gentle_side_guesses_but_takes_a_win(self):
        def choices(men, move):
            asked = {"game": "race", "choose": "gentle"}
            return {self.play(men, move, seed=seed, **asked)["move"] for seed in range(12)}

        self.assertGreater(len(choices("8/5ppp/8/8/8/8/P7/8", "a2a3")), 2)
        self.assertEqual(choices("8/5pp1/8/8/8/8/P6p/8", "a2a3"), {"h2h1q"})

    def test_bad_input_is_named(self):
        for fields, code, words in (
            ({"stars": "a1"}, "bad-input", "not an empty square: a1"),
            ({"stars": "z9"}, "bad-input", "z9"),
            ({"stars": "a2", "moves": "a1b2"}, "illegal-move", "a1b2"),
            ({"stars": "a2", "game": "race"}, "bad-input", "stars"),
            ({"fen": "8/8"}, "bad-fen", "rank"),
        ):
            asked = {"fen": "8/8/8/8/8/8/8/R7 w - -", **fields}
            response = self.host.send("POST", "/api/small-game", asked)
            self.assert_refused(response, 400, code)
            self.assertIn(words, response.body["error"])

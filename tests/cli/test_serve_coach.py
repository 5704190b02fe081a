"""The coach's routes. What they find is tested in depth with the commands."""

import json

from support import ROOT, TORNGREN
from table_support import TableTest, computer, human


class CoachTest(TableTest):
    def setUp(self):
        super().setUp()
        self.serve()

    def test_a_pasted_game_is_read_in_any_language(self):
        record = self.host.post("record", {"pgn": '[White "Åse"]\n1. e3 b5 2. Lxb5 Sf6 *'})
        self.assertEqual(
            (record["variant"], record["white"], record["black"]), ("antichess", "Åse", None)
        )
        self.assertEqual([ply["san"] for ply in record["line"]], ["e3", "b5", "Bxb5", "Nf6"])
        for text, cause in (("", "no game"), ("1. e3 b5 2. a3", "a capture is compulsory")):
            self.assertIn(cause, self.host.send("POST", "/api/record", {"pgn": text}).body["error"])

    def test_every_pasted_game_is_listed_and_a_bad_one_in_its_place(self):
        text = '[White "Åse"]\n1. e3 b5 1-0\n\n1. e5 *\n\n[Variant "Suicide"]\n1. b3 *'
        first, bad, last = self.host.post("records", {"pgn": text})["records"]
        self.assertEqual((first["white"], first["plies"], first["result"]), ("Åse", 2, "1-0"))
        self.assertIn("line 4", bad["error"])
        self.assertEqual((first["variant"], last["variant"]), ("antichess", "suicide"))
        self.assert_refused(self.host.send("POST", "/api/records", {"pgn": " "}), 400, "bad-input")

    def test_a_chosen_variant_beats_the_event_and_a_doubtful_result_is_told(self):
        pgn = '[Event "Suicide club"]\n[Result "1-0"]\n\n1. f3 e5 2. g4 Qh4# 1-0'
        (game,) = self.host.post("records", {"pgn": pgn, "variant": "chess"})["records"]
        self.assertEqual(game["variant"], "chess")
        self.assertIn("1-0", game["warning"])

    def test_a_pasted_game_is_chess_if_its_start_says_so(self):
        def read(moves, rank="RNBQKBNR", **fields):
            pgn = f'[FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/{rank} w KQkq - 0 1"]\n{moves} *'
            return self.host.post("records", {"pgn": pgn, **fields})["records"][0]

        declined = "1. d4 e5 2. a3"
        self.assertEqual(read("1. e4", "R1BQKBNR")["odds"], "knight")
        self.assertEqual(read(declined, "R2QK2R")["variant"], "chess")
        self.assertEqual(read("1. e4", "R2QK2R")["variant"], "antichess")
        self.assertEqual(read("1. e4", "R1BQKBNR", variant="antichess")["variant"], "antichess")
        doubtful = read(declined)
        self.assertIn("compulsory", doubtful["error"])
        self.assertEqual(doubtful["as_chess"]["plies"], 3)
        self.assertIn("Nf3", read(f"{declined} Nf3", "R1BQKBNR")["as_chess"]["error"])

    def test_a_game_with_the_computer_is_reviewed_from_the_advised_score(self):
        for variant in ("chess", "antichess"):
            players = [human("Ada", rating=700), computer(6)]
            asked = {"variant": variant, "players": players, "color": "white"}
            advice = self.host.post("odds", asked)
            start = {"variant": variant, "odds": advice["odds"], "giver": "black"}
            game = self.host.post("games", {**start, "white": players[0], "black": players[1]})
            pgn = self.host.send("GET", f"/api/games/{game['id']}/pgn").body
            review = self.host.post("review", {**start, "pgn": pgn, "time_ms": 10})
            self.assertFalse(review["ratings"]["assumed"])
            self.assertAlmostEqual(review["ratings"]["expected"], advice["expected"], delta=0.002)
            self.assertRegex(review["pgn"], r"players\srated\s700\sand")

    def test_a_review_finds_the_losing_move(self):
        review = self.host.post("review", {"fen": TORNGREN, "moves": "h4 a5"})
        self.assertEqual((review["losing_ply"], review["plies"][0]["mark"]), (0, "returned-win"))
        self.assertEqual(self.answer("pgn", "-", stdin=review["pgn"])["moves"], ["h2h4", "a6a5"])

    def test_an_attempt_is_right_or_wrong_by_proof(self):
        right = self.host.post("attempt", {"fen": TORNGREN, "move": "h2h3"})
        self.assertEqual((right["verdict"], right["reply"]), ("right", "a6a5"))
        wrong = self.host.post("attempt", {"fen": TORNGREN, "move": "h2h4"})
        self.assertEqual(wrong["verdict"], "wrong")
        hard = self.host.post("attempt", {"move": "b2b3", "time_ms": 20})
        self.assertEqual(hard["verdict"], "unknown")

    def test_analysis_has_the_tables_values_and_in_chess_only_opinions(self):
        fen = "8/8/8/8/8/2k5/8/R7 w - - 0 1"
        moves = self.host.post("analysis", {"fen": fen, "time_ms": 50})["moves"]
        probe = self.answer("tables", "probe", "--fen", fen)
        (best,) = (move for move in moves if move["uci"] == probe["move"])
        self.assertEqual((best["value"], best["dtz"]), ("win", probe["dtz"]))
        chess = self.host.post(
            "analysis", {"variant": "chess", "moves": "f3 e5 g4", "time_ms": 200}
        )
        self.assertEqual((chess["moves"], chess["lines"][0]["san"]), (None, "2... Qh4#"))

    def test_a_study_is_judged_as_the_command_judges_it(self):
        ours, theirs = (
            self.host.post("study", {"fen": TORNGREN}),
            self.answer("study", "--fen", TORNGREN),
        )
        self.assertEqual({name: ours[name] for name in theirs}, theirs)

    def test_a_proof_opens_only_once_it_is_verified(self):
        self.largesse("solve", "--moves", "d4", "--proof", "d4.proof")
        text = self.largesse("proof", "export", "d4.proof").stdout
        self.assert_refused(
            self.host.send("POST", "/api/proof", text[: text.index("\n", 400)]), 400, "bad-input"
        )
        opened = self.host.post("proof", (self.folder / "d4.proof").read_bytes())
        found = self.host.post("proof/position", {"fen": opened["root"], "proof": opened["proof"]})
        self.assertEqual((opened["winner"], found["value"]), ("black", "win"))
        self.assertEqual(self.host.send("POST", "/api/proof/position", {"proof": 9}).status, 400)

    def test_chess_has_no_proofs_and_time_has_a_limit(self):
        for route in ("verdict", "study", "puzzles"):
            self.assert_refused(
                self.host.send("POST", f"/api/{route}", {"variant": "chess"}), 400, "bad-input"
            )
        self.assert_refused(
            self.host.send("POST", "/api/analysis", {"time_ms": 10**6}), 400, "bad-input"
        )

    def test_work_stops_when_its_asker_leaves(self):
        """Otherwise these would hold the coach for six minutes."""
        for _ in range(12):
            connection = self.host.connect()
            connection.request("POST", "/api/analysis", json.dumps({"time_ms": 30000}))
            connection.close()
        self.assertEqual(
            self.host.post("verdict", {"fen": TORNGREN}), {"value": "win", "move": "h2h3"}
        )

    def test_the_evaluations_computed_ahead_are_of_legal_moves(self):
        evaluations = self.host.send("GET", "/data/evaluations.json").body
        self.assertEqual(evaluations, json.loads((ROOT / "data/evaluations.json").read_text()))
        self.assertGreater(len(evaluations), 10)
        for fen, evaluation in evaluations.items():
            legal = [move["uci"] for move in self.host.post("position", {"fen": fen})["moves"]]
            self.assertCountEqual(evaluation["scores"], legal)

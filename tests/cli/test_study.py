import io

import chess.pgn
from support import TORNGREN, ProgramTest

AFTER_KNIGHT = "8/7P/8/8/8/8/8/n7 w - - 0 6"


class StudyTest(ProgramTest):
    def study(self, fen, *options):
        return self.answer("study", "--fen", fen, *options)

    def test_torngren_in_full(self):
        study = self.study(TORNGREN)
        self.assertEqual((study["value"], study["keys"], study["sound"]), ("win", ["h2h3"], True))
        (attempt,) = study["tries"]
        self.assertEqual((attempt["uci"], attempt["value"]), ("h2h4", "loss"))
        self.assertEqual(attempt["refutation"], "a6a5")
        self.assertIn("1. h3 a5 2. h4 a4 3. h5 a3 4. h6 a2 5. h7 a1=R 6. h8=B", study["san"])
        answers = {
            defence["uci"][-1]: "".join(sorted(move[-1] for move in defence["answers"]))
            for defence in study["defences"]
            if defence["ply"] == 9
        }
        self.assertEqual(answers, {"r": "b", "k": "r", "n": "bkqr", "q": "bknqr", "b": "bknqr"})

    def test_its_pgn_is_read_by_python_chess(self):
        text = self.largesse("study", "--fen", TORNGREN).stdout
        game = chess.pgn.read_game(io.StringIO(text))
        key, attempt = game.variations
        self.assertEqual((game.errors, game.end().board().result()), ([], "1-0"))
        self.assertEqual((key.san(), key.nags), ("h3", {chess.pgn.NAG_GOOD_MOVE}))
        self.assertEqual((attempt.san(), attempt.nags), ("h4", {chess.pgn.NAG_MISTAKE}))
        self.assertEqual(len(list(game.mainline())[8].variations), 5)
        self.assertIn("Sound", game.comment)

    def test_cooks(self):
        study = self.study(AFTER_KNIGHT, "--solution", "h8=Q")
        self.assertFalse(study["sound"])
        self.assertEqual(sorted(study["cooks"]), ["h7h8b", "h7h8k", "h7h8r"])

    def test_duals_along_the_intended_line(self):
        line = "1. h3 a5 2. h4 a4 3. h5 a3 4. h6 a2 5. h7 a1=N 6. h8=Q"
        (self.folder / "study.pgn").write_text(f'[FEN "{TORNGREN}"]\n\n{line} {{Mine.}} 1-0\n')
        study = self.answer("study", "study.pgn")
        (dual,) = study["duals"]
        self.assertEqual((study["sound"], dual["ply"], len(dual["others"])), (True, 10, 3))
        self.assertRegex(self.largesse("study", "study.pgn").stdout, r"Mine\.\s+Dual:")

    def test_an_intended_solution_that_fails(self):
        study = self.study(TORNGREN, "--solution", "h3 a5 h4 a4 h5 a3 h6 a2 h7 a1=R h8=Q")
        self.assertEqual((study["keys"], study["sound"]), (["h2h3"], False))
        self.assertEqual((study["flaw"]["ply"], study["flaw"]["uci"]), (10, "h7h8q"))
        self.assertIsNotNone(study["flaw"]["refutation"])

    def record(self, *options):
        return chess.pgn.read_game(io.StringIO(self.largesse("study", *options).stdout))

    def test_with_no_solution_the_main_line_is_the_best_try(self):
        game = self.record("--fen", "8/8/8/3k4/8/8/8/RN6 w - -")
        self.assertRegex(game.comment, r"no\s+solution")
        self.assertRegex(game.next().comment, r"Only\s+draws")
        self.assertEqual(game.headers["Result"], "1/2-1/2")
        self.assertEqual(len(game.variations), game.board().legal_moves.count())

    def test_the_result_is_that_of_the_line_that_is_written(self):
        game = self.record("--fen", TORNGREN, "--solution", "h4")
        self.assertEqual((game.headers["Result"], game.end().board().result()), ("0-1", "0-1"))

    def test_a_checked_study_is_checked_again_to_the_same_aim_with_nothing_said_twice(self):
        for fen, moves in (
            (TORNGREN, "1. h3 {Loses. A tempo!} a5 2. h4 a4 3. h5 a3 4. h6 a2 5. h7 a1=N 6. h8=Q"),
            ("8/7P/8/8/8/8/8/k7 w - - 0 6", "6. h8=K {Loses. A tempo!}"),
        ):
            text = f'[FEN "{fen}"]\n\n{{By me.}} {moves} *\n'
            once = self.largesse("study", "-", stdin=text).stdout
            self.assertRegex(once, r"By me\.(.|\n)*Loses\.\s+A\s+tempo!")
            twice = self.largesse("study", "-", stdin=once).stdout
            self.assertEqual(self.answer("study", "-", stdin=twice)["aim"], "win")
            for word in ("By", "tempo", "White", "stalemate", "Dual", "intended"):
                self.assertEqual(twice.count(word), once.count(word), word)

    def test_the_stalemate_rule_can_change_the_verdict(self):
        study = self.study("8/8/8/8/p7/8/P7/8 w - - 0 1")
        values = {rule: verdict["value"] for rule, verdict in study["by_stalemate"].items()}
        self.assertTrue(study["depends_on_stalemate"])
        self.assertEqual((values["win"], values["draw"]), ("loss", "draw"))
        self.assertFalse(self.study(TORNGREN)["depends_on_stalemate"])

    def test_a_study_to_draw(self):
        study = self.study("8/7P/8/8/8/8/8/k7 w - - 0 6", "--aim", "draw")
        self.assertIn("h7h8k", study["keys"])
        self.assertNotIn("h7h8n", study["keys"])

    def test_in_take_me_a_key_must_survive_the_owners_choice(self):
        fen = "8/8/8/4N3/8/4r3/7q/7R b - - 0 1"
        self.assertEqual(len(self.study(fen)["keys"]), 1)
        study = self.study(fen, "--variant", "takeme", "--time", "2")
        self.assertEqual((study["value"], study["keys"]), ("loss", []))

    def test_what_is_not_settled_is_not_called_sound(self):
        study = self.answer("study", "--moves", "e3 b6", "--time", "0.2")
        self.assertEqual((study["value"], study["sound"]), ("unknown", False))
        self.assertGreater(study["open"], 0)

    def test_refusals(self):
        self.largesse("study", status=2)
        over = self.largesse("study", "--fen", "8/8/8/8/8/8/8/k7 w - -", status=1)
        self.assertIn("already over", over.stderr)
        wrong = self.largesse("study", "--fen", TORNGREN, "--solution", "h5", status=1)
        self.assertIn("h5", wrong.stderr)

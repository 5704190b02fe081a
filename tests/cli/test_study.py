import io

import chess.pgn
from support import TORNGREN, ProgramTest

AFTER_KNIGHT = "8/7P/8/8/8/8/8/n7 w - - 0 6"
ROOK = "8/8/8/8/5k2/8/8/R7 w - - 0 1"


class StudyTest(ProgramTest):
    def study(self, fen, *options):
        return self.answer("study", "--fen", fen, *options)

    def test_torngren_in_full(self):
        study = self.study(TORNGREN)
        self.assertEqual((study["value"], study["keys"], study["sound"]), ("win", ["h2h3"], True))
        (attempt,) = study["tries"]
        self.assertEqual((attempt["uci"], attempt["value"]), ("h2h4", "loss"))
        self.assertEqual(attempt["refutation"], "a6a5")
        self.assertIn("1. h3 a5 2. h4 a4 3. h5 a3 4. h6 a2 5. h7 a1=K 6. h8=R", study["san"])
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
            for word in ("By", "tempo", "White", "stalemate", "Dual", "intended", "Set"):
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

    def test_a_published_win_in_74_needs_the_fifty_move_rule_off(self):
        fen = "8/8/5B2/4N3/k7/8/8/1K6 w - - 0 1"
        study = self.study(fen, "--fifty-moves", "off", "--aim", "win in 74")
        self.assertEqual((study["value"], study["keys"], study["sound"]), ("win", ["b1c1"], True))
        self.assertEqual((len(study["line"]), study["depends_on_fifty_moves"]), (2 * 74, True))
        self.assertRegex(
            " ".join(self.record("--fen", fen).comment.split()),
            r"no solution\. The fifty-move rule decides this\. Without it \(win\): one key, Kc1",
        )

    def test_the_main_line_takes_the_most_stubborn_defence(self):
        self.assertEqual(len(self.study(ROOK)["line"]), 2 * 14)

    def test_a_win_in_so_many_moves(self):
        self.assertEqual(self.study(ROOK, "--aim", "win in 13")["keys"], [])
        study = self.study(ROOK, "--aim", "win in 14")
        self.assertEqual((study["keys"], study["within"], study["sound"]), (["a1d1"], 14, True))
        self.assertGreater(len(self.study(ROOK)["keys"]), 1)
        text = self.largesse("study", "--fen", ROOK, "--aim", "win in 14").stdout
        self.assertRegex(text, r"Too\s+slow")
        self.assertEqual(self.answer("study", "-", stdin=text)["within"], 14)

    def test_a_move_that_only_wastes_time_is_no_dual(self):
        study = self.study(ROOK, "--solution", "Rd1 Kf5 Rd3 Kf6 Rd4 Kg7 Re4 Kg6 Re1")
        (wasters,) = (found for found in study["time_wasters"] if found["ply"] == 8)
        (duals,) = (found for found in study["duals"] if found["ply"] == 8)
        self.assertIn("e4d4", wasters["others"])
        self.assertFalse(set(wasters["others"]) & set(duals["others"]))

    def test_set_play_and_zugzwang(self):
        study = self.study(TORNGREN)
        (defence,) = study["set_play"]["defences"]
        self.assertEqual((defence["uci"], defence["answers"]), ("a6a5", ["h2h4"]))
        self.assertEqual((study["set_play"]["complete"], study["zugzwangs"][0]), (True, 1))

    def test_twins_from_a_list_of_men_as_a_magazine_prints_them(self):
        options = ("study", "--pieces", "White: h2; Black: a6", "--twin", "a6-b6")
        study = self.answer(*options)
        self.assertEqual([study["keys"], study["twins"][0]["keys"]], [["h2h3"], ["h2h4"]])
        page = self.largesse(*options, "--magazine").stdout
        for line in ("6 | p . . . . . . . |", "b) a6-b6", "Tries: 1.h4? a5!", "Tries: 1.h3? b5!"):
            self.assertIn(line, page.splitlines())

    def test_refusals(self):
        for option, text, status, cause in (
            ("--aim", "win in 0", 2, "no aim"),
            ("--twin", "Kb1-c2", 1, "no such man on b1"),
        ):
            done = self.largesse("study", "--fen", TORNGREN, option, text, status=status)
            self.assertIn(cause, done.stdout + done.stderr)
        self.largesse("study", status=2)
        over = self.largesse("study", "--fen", "8/8/8/8/8/8/8/k7 w - -", status=1)
        self.assertIn("already over", over.stderr)
        wrong = self.largesse("study", "--fen", TORNGREN, "--solution", "h5", status=1)
        self.assertIn("h5", wrong.stderr)

"""`largesse solve`, and the guide's trainer."""

import json
import signal

from support import TORNGREN, ProgramTest, shared

SMALL = ("--threads", 1, "--hash", 64)


class SolveTest(ProgramTest):
    def solve(self, *args, **options):
        return self.answer("solve", *SMALL, *args, **options)

    def test_the_shared_cases(self):
        for line in shared("cases/solve.jsonl").read_text(encoding="utf-8").splitlines():
            case = json.loads(line)
            with self.subTest(case["name"]):
                answer = self.answer(*case["run"], *SMALL)
                self.assertEqual({key: answer[key] for key in case["expect"]}, case["expect"])

    def test_a_saved_proof_verifies(self):
        for fen, value in ((TORNGREN, "win"), ("7k/8/8/8/8/8/8/K7 w - -", "draw")):
            answer = self.solve("--fen", fen, "--proof", "found.lgp")
            self.assertEqual(answer["value"], value)
            self.assertEqual(answer["line"][0], answer["move"])
            checked = self.answer("proof", "verify", "found.lgp")
            self.assertTrue(checked["valid"])
            self.assertEqual(checked["size"], answer["proof_size"])

    def test_an_easy_draw_builds_no_tables(self):
        answer = self.solve("--fen", "8/8/8/p6p/7P/P7/8/8 w - -", "--stalemate", "draw")
        self.assertEqual(answer["value"], "draw")
        self.assertEqual([path for path in self.data.rglob("*") if path.is_file()], [])

    def test_the_book_answers_without_a_search(self):
        answer = self.solve("--moves", "e4")
        self.assertEqual((answer["value"], answer["nodes"]), ("win", 0))
        self.assertGreater(self.solve("--moves", "e4", "--no-book")["nodes"], 0)

    def test_the_quickest_win_is_told_in_moves(self):
        printed = self.largesse("solve", *SMALL, "--moves", "d4", "--shortest").stdout
        self.assertIn("Black wins.", printed)
        self.assertIn("32 plies, ending by White's move 17", printed)

    def test_steering_by_a_line_and_by_a_file(self):
        position = ("--fen", "7k/8/8/8/8/8/8/R7 w - -", "--no-tables", "--winner", "white")
        for square in ("a2", "a3", "a4", "a5", "c1", "d1"):
            self.assertEqual(self.solve(*position, "--steer", f"R{square}")["move"], f"a1{square}")
        game = '[FEN "7k/8/8/8/8/8/8/R7 w - - 0 1"]\n\n1. Rb1 (1. Ra2) Kg8 *\n'
        (self.folder / "lines.pgn").write_text(game)
        self.assertEqual(self.solve(*position, "--steer-file", "lines.pgn")["move"], "a1b1")
        both = self.solve(
            *position, "--steer-file", "lines.pgn", "--steer", "Ra3", "--steer", "Ra4"
        )
        self.assertEqual(both["move"], "a1a3")

    def test_steering_that_goes_in_a_circle_is_reported_once(self):
        position = ("--fen", "7k/8/8/8/8/8/8/R7 w - -", "--no-tables", "--winner", "white")

        def warnings(line):
            return self.largesse("solve", *SMALL, *position, "--steer", line).stderr.splitlines()

        self.assertEqual(warnings("Rb1 Kg8 Rc1"), [])
        [warning] = warnings("Rb1 Kg8 Ra1 Kh8 Rb1 Kg8 Ra1")
        self.assertIn("6k1/8/8/8/8/8/8/1R6 w - -: not steered to Ra1", warning)

    def test_mobility_proves_too(self):
        answer = self.solve("--moves", "d4", "--no-book", "--guide", "mobility")
        self.assertEqual(answer["value"], "win")

    def test_running_out_of_time_is_no_failure(self):
        self.assertEqual(self.solve("--time", 0.05, "--no-book")["value"], "unknown")
        self.assertFalse((self.data / "solved").exists())

    def test_a_stopped_search_goes_on_and_its_result_is_kept(self):
        position = ("--moves", "h3 h5 g4", "--stalemate", "joint")
        self.assertEqual(self.solve(*position, "--nodes", 20000)["value"], "unknown")
        (checkpoint,) = (self.data / "solved").glob("*.checkpoint")
        checkpoint.write_bytes(checkpoint.read_bytes()[:-9])
        self.assertIn("damaged", self.largesse("solve", *SMALL, *position, "--nodes", 9).stderr)

        position = ("--moves", "Nc3 Nh6 h3", "--stalemate", "fewer")
        self.assertEqual(self.solve(*position, "--nodes", 2000)["value"], "unknown")
        self.assertEqual(self.solve(*position)["value"], "win")
        self.assertEqual(self.solve(*position)["nodes"], 0)
        self.assertGreater(self.solve(*position, "--no-book")["nodes"], 0)

    def test_ctrl_c_leaves_a_checkpoint(self):
        search = self.start("solve", *SMALL, "--no-book", "--no-tables", "--checkpoint", "start")
        self.assertIn("nodes", search.stderr.readline())
        search.send_signal(signal.SIGINT)
        out, errors = search.communicate(timeout=60)
        self.assertEqual(search.returncode, 130)
        self.assertIn("Unknown", out)
        self.assertIn("goes on from start", errors)
        self.assertGreater((self.folder / "start").stat().st_size, 1000)

    def test_refusals_name_their_cause(self):
        (self.folder / "notes.txt").write_text("mine")
        for args, cause in (
            (("--variant", "chess"), "antichess only"),
            (("--steer", "e5"), "--steer"),
            (("--proof", "no/such/folder.lgp"), "no/such/folder.lgp"),
            (("--checkpoint", "notes.txt"), "not a checkpoint"),
            (("--guide", "notes.txt"), "not a whole guide"),
        ):
            with self.subTest(args):
                self.assertIn(cause, self.largesse("solve", *SMALL, *args, status=1).stderr)
        self.assertEqual((self.folder / "notes.txt").read_text(), "mine")

    def test_a_policy_learns_and_is_not_taken_for_a_guide(self):
        errors = []
        for rate in (0, 0.003):
            course = ("--lessons", 10000, "--nodes", 1000, "--reuse", 16, "--rate", rate)
            said = self.largesse("guide", "new.policy", "--policy", "--width", 64, *course).stdout
            errors.append(float(said.split()[-1]))
        self.assertLess(errors[1], errors[0])
        refusal = self.largesse("solve", "--moves", "d4", "--guide", "new.policy", status=1)
        self.assertIn("another kind", refusal.stderr)

    def test_a_guide_learns(self):
        errors = []
        for rate in (0, 0.003):
            course = ("--lessons", 30000, "--nodes", 1000, "--reuse", 8, "--rate", rate)
            errors.append(float(self.largesse("guide", "new.guide", *course).stdout.split()[-1]))
        self.assertLess(errors[1], errors[0])
        answer = self.solve("--moves", "d4", "--no-book", "--guide", "new.guide")
        self.assertEqual(answer["value"], "win")

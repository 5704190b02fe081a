import random

from proof_checker import Checker
from support import ROOT, ProgramTest, board_after


class BookTest(ProgramTest):
    def moves(self, *position):
        return {move["san"]: move for move in self.answer("book", *position)["moves"]}

    def test_values_are_for_the_side_that_moves(self):
        first = self.moves()
        for san in ("e4", "d4", "d3"):
            self.assertEqual((first[san]["value"], first[san]["status"]), ("loss", "proved"))
        self.assertEqual(self.answer("book", "--moves", "e4")["value"], "win")
        self.assertEqual(self.moves("--moves", "e3")["d5"]["value"], "loss")

    def test_what_is_only_published_stays_unknown(self):
        first = self.moves()
        self.assertEqual((first["e3"]["value"], first["e3"]["status"]), ("unknown", "published"))
        self.assertEqual(first["e3"]["published"]["claim"], "win")
        self.assertIn("Watkins", first["e3"]["published"]["source"])
        self.assertEqual(self.moves("--moves", "e3")["b6"]["published"]["claim"], "loss")
        for san in ("a3", "c3", "f3"):
            self.assertEqual((first[san]["value"], first[san]["status"]), ("unknown", "published"))
            self.assertEqual(first[san]["published"]["claim"], "loss")
        self.assertEqual((first["g3"]["status"], first["g3"]["published"]), ("open", None))
        self.assertIn("not proved here", self.largesse("book").stdout)
        self.assertIn("no proof", self.largesse("book", "--proof", "p.lgp", status=1).stderr)

    def test_other_rules_are_not_answered_from_it(self):
        for rules in (("--stalemate", "fewer"), ("--variant", "takeme"), ("--variant", "giveaway")):
            self.assertEqual(self.answer("book", "--moves", "e4", *rules)["value"], "unknown")

    def test_a_bare_position_deep_inside_gives_a_proof_of_its_own(self):
        board, dice = board_after("d3"), random.Random(4)
        for _ in range(5):
            board.push_uci(self.answer("book", "--fen", board.fen())["best"])
            board.push(dice.choice(list(board.legal_moves)))
        page = self.answer("book", "--fen", board.fen(), "--proof", "p.lgp")
        verdict = self.answer("proof", "verify", "p.lgp")
        self.assertEqual((verdict["root"], verdict["size"]), (board.fen(), page["proof_size"]))
        Checker(self.largesse("proof", "export", "p.lgp", "--full").stdout).check()

    def test_the_moves_of_a_game_lead_past_a_stub(self):
        board, dice = board_after("g3 h5"), random.Random(1)
        while self.answer("book", "--fen", board.fen())["value"] == "win":
            page = self.answer("book", "--moves", " ".join(map(str, board.move_stack)))
            self.assertEqual(page["value"], "win")
            board.push_uci(page["best"])
            board.push(dice.choice(list(board.legal_moves)))
        self.assertFalse(board.is_game_over())
        line = " ".join(map(str, board.move_stack))
        self.assertEqual(self.answer("book", "--moves", line, "--proof", "p.lgp")["value"], "win")
        Checker(self.largesse("proof", "export", "p.lgp", "--full").stdout).check()

    def test_solve_does_not_expand_an_outline_unasked(self):
        answer = self.answer("solve", "--moves", "g3 h5")
        self.assertEqual((answer["value"], len(answer["line"])), ("win", 1))
        self.assertEqual(answer["proof_size"], self.moves("--moves", "g3")["h5"]["proof_size"])

    def test_an_outline_is_small_and_no_proof_by_itself(self):
        whole = ROOT / "data" / "book" / "e2e3-g7g6.lgp"
        adding = ("book", "--add", whole, "--moves", "e3 g6", "--to", "shelf", "--outline")
        self.assertEqual(self.answer(*adding)["size"], 1672)
        outline = self.folder / "shelf" / "e2e3-g7g6.lgo"
        self.assertEqual(list(outline.parent.iterdir()), [outline])
        self.assertLess(outline.stat().st_size, whole.stat().st_size / 5)
        for command in (("proof", "verify"), ("library", "add")):
            self.assertIn("outline", self.largesse(*command, outline, status=1).stderr)
        self.assertIn("--add", self.largesse("book", "--outline", status=2).stderr)
        self.assertIn("--outline", self.largesse("book", "--lean", status=2).stderr)
        self.assertIn("--verify", self.largesse("book", "--sample", 2, status=2).stderr)

    def test_adding_takes_the_part_after_the_line(self):
        self.largesse("book", "--moves", "e4", "--proof", "e4.lgp")
        line = ["e2e4", self.answer("book", "--moves", "e4")["best"]]
        self.largesse("book", "--add", "e4.lgp", "--moves", " ".join(line), "--to", "shelf")
        verdict = self.answer("proof", "verify", f"shelf/{'-'.join(line)}.lgp")
        self.assertEqual((verdict["winner"], verdict["root"].split()[1]), ("black", "w"))
        self.largesse("book", "--add", "e4.lgp", "--moves", "e3", "--to", "shelf", status=1)

import io
import re

import chess.pgn
import chess.variant
from proof_checker import Checker, FalseProof
from support import SAMPLES, TORNGREN, ProgramTest

# Neither side can ever capture, and the pawn's spare moves keep the position from being dead.
SHUFFLE = "7b/8/8/8/8/8/P7/7B w - - 0 1"


def proof_text(root, claim, lines=(), variant="antichess", stalemate="win"):
    header = ["largesse-proof 1", f"variant {variant}", f"stalemate {stalemate}", f"root {root}"]
    return "\n".join([*header, claim, *lines]) + "\n"


def shuffling_lines():
    """White's bishop goes to and fro for ever, wherever Black's is."""
    lines, waiting = {}, [chess.variant.AntichessBoard(SHUFFLE)]
    while waiting:
        board = waiting.pop()
        if board.epd() not in lines:
            lines[board.epd()] = "h1g2" if board.piece_at(chess.H1) else "g2h1"
            board.push_uci(lines[board.epd()])
            for move in board.legal_moves:
                waiting.append(board.copy(stack=False))
                waiting[-1].push(move)
    return [f"{position} {move}" for position, move in lines.items()]


class ProofTest(ProgramTest):
    def solved(self, *position):
        self.largesse("solve", "--no-book", "--proof", "p.lgp", *position)
        return self.folder / "p.lgp"

    def exported(self, path, *options):
        return self.largesse("proof", "export", path, *options).stdout

    def verdict(self, text, status=0):
        return self.answer("proof", "verify", "-", stdin=text, status=status)

    def assert_refused(self, text, *words):
        verdict = self.verdict(text, status=1)
        self.assertIs(verdict["valid"], False)
        for word in words:
            self.assertIn(word, verdict["error"])


class TrueProofs(ProofTest):
    def test_python_chess_alone_accepts_a_full_export(self):
        for position in (("--fen", TORNGREN), ("--moves", "e4"), ("--moves", "d3")):
            with self.subTest(position):
                text = self.exported(self.solved(*position), "--full")
                self.assertNotIn("table", text)
                Checker(text).check()
                self.assertEqual(self.verdict(text)["size"], len(text.splitlines()) - 5)

    def test_a_proof_without_the_fifty_move_rule_says_so_and_holds_only_so(self):
        position = ("--fen", "8/8/8/8/5k2/8/8/R7 w - - 90 1")
        with_rule = self.answer("solve", *position)
        self.assertEqual((with_rule["value"], with_rule["depends_on_fifty_moves"]), ("draw", True))
        fresh = self.solved(*position, "--fifty-moves", "off")
        stored = (SAMPLES / "rook-2.proof.txt").read_text()
        for text in (self.exported(fresh), self.exported(SAMPLES / "rook-2.lgp"), stored):
            self.assertIs(self.verdict(text)["fifty_moves"], False)
            late = text.replace("w - - 0 1", "w - - 90 1")
            self.assertIs(self.verdict(late)["valid"], True)
            self.assert_refused(late.replace("fifty-moves off", "fifty-moves on"), "fifty")
        self.assertIn("fifty-move", self.largesse("library", "add", fresh, status=1).stderr)

    def test_take_me_has_the_owners_choices(self):
        path = self.solved("--variant", "takeme", "--fen", "8/1R6/8/8/8/8/1q6/2B1q3 w - - 0 1")
        text = self.exported(path)
        Checker(text).check()
        self.assertIn(" capturer ", text)
        without = "".join(line for line in text.splitlines(True) if " capturer " not in line)
        self.assert_refused(without, "does not choose a capturer")

    def test_a_win_by_search_builds_no_table_of_four_men(self):
        path = self.solved("--fen", "3K4/8/3N4/8/8/8/2PK3b/8 w - - 0 34")
        self.assertTrue(self.answer("proof", "verify", path)["valid"])
        names = [table.stem for table in self.data.glob("tables/win/*")]
        self.assertLessEqual(max(map(len, names), default=0), len("KRvK"))

    def test_the_stored_samples_open(self):
        for name in ("torngren-1.lgp", "torngren-1.proof.txt"):
            verdict = self.answer("proof", "verify", SAMPLES / name)
            self.assertEqual((verdict["valid"], verdict["winner"]), (True, "white"))
            self.assertEqual(verdict["root"], TORNGREN)

    def test_text_as_an_editor_saves_it(self):
        text = (SAMPLES / "torngren-1.proof.txt").read_text()
        saved = "\ufeff" + text.replace(" w ", "  w\t").replace("\n", " \r\n\r\n").rstrip()
        self.assertEqual(self.verdict(saved), self.verdict(text))

    def test_forced_moves_may_be_left_out(self):
        self.assertEqual(
            self.verdict(proof_text("8/8/8/8/8/8/r7/R7 w - -", "winner black"))["size"], 0
        )

    def test_shrinking_drops_what_is_out_of_reach_and_stays_true(self):
        text = self.exported(self.solved("--moves", "d3"))
        padded = text + "8/8/8/8/8/8/k7/7K b - - a2a3\n"
        self.largesse("proof", "shrink", "-", "small.lgp", stdin=padded)
        small = self.exported("small.lgp", "--full")
        Checker(small).check()
        self.assertLessEqual(
            self.answer("proof", "verify", "small.lgp")["size"], self.verdict(text)["size"]
        )
        self.assertNotIn("k7/7K", small)

    def test_a_proof_that_needs_the_tables_keeps_no_ending_written_out(self):
        endings = ["8/8/8/4r3/8/2K5/8/8 b - -", "8/8/8/4K3/8/2r5/8/8 b - -"]
        leaning = [f"{ending} table" for ending in endings]
        (self.folder / "p.txt").write_text(
            proof_text("8/8/8/4r3/3K4/2r5/8/8 w - - 0 1", "winner black", leaning)
        )
        full = self.exported("p.txt", "--full")
        mixed = re.sub(f"{endings[1]} .*", leaning[1], full)
        self.assertGreater(self.verdict(mixed)["size"], 20)
        self.assertEqual(self.answer("proof", "shrink", "-", "p.lgp", stdin=mixed)["size"], 2)
        self.largesse("proof", "shrink", "-", "p.lgp", stdin=full)
        self.assertNotIn("table", self.exported("p.lgp"))

    def test_main_lines_as_pgn(self):
        pgn = self.exported(SAMPLES / "torngren-1.lgp", "--pgn")
        game = chess.pgn.read_game(io.StringIO(pgn))
        self.assertEqual((game.errors, game.end().board().result()), ([], "1-0"))
        last_push = list(game.mainline())[8]
        self.assertEqual(len(last_push.variations), 5)
        for promotion in last_push.variations:
            self.assertEqual(promotion.end().board().result(), "1-0")


class FalseProofs(ProofTest):
    def setUp(self):
        super().setUp()
        self.text = (SAMPLES / "torngren-1.proof.txt").read_text()

    def test_a_defence_without_an_answer(self):
        line = "8/7P/8/8/8/8/8/r7 w - - h7h8b\n"
        self.assert_refused(self.text.replace(line, ""), "8/7P/8/8/8/8/8/r7 w - -", "no move")

    def test_a_move_that_is_illegal_or_loses(self):
        self.assert_refused(self.text.replace("h2h3", "h2h5"), "line 6", "not a legal move")
        mistaken = self.text.replace("8/r7 w - - h7h8b", "8/r7 w - - h7h8q")
        self.assert_refused(mistaken)

    def test_the_wrong_winner_or_rule(self):
        self.assert_refused(self.text.replace("winner white", "winner black"), "not the prover's")
        stalemated = "8/8/8/8/8/p7/P7/8 w - - 0 1"
        self.verdict(proof_text(stalemated, "winner white"))
        self.assert_refused(proof_text(stalemated, "winner white", stalemate="fewer"), "1/2-1/2")

    def test_two_moves_for_one_position(self):
        self.assert_refused(self.text + "8/8/p7/8/8/8/7P/8 w - - h2h4\n", "another move")

    def test_going_round_in_circles_holds_but_does_not_win(self):
        lines = shuffling_lines()
        self.assert_refused(proof_text(SHUFFLE, "winner white", lines), "can repeat")
        self.assertEqual(
            self.verdict(proof_text(SHUFFLE, "holder white", lines))["holder"], "white"
        )
        self.assert_refused(proof_text(SHUFFLE, "holder white", lines[:-1]), "no move")
        self.assert_refused(proof_text(SHUFFLE, "holder both", lines), "no move")
        self.assert_refused(proof_text("8/8/8/8/8/8/r7/R7 w - -", "holder white"), "ends 0-1")

    def test_the_fifty_move_rule_is_exact_across_transpositions(self):
        root = "7R/8/8/8/8/8/8/1k6 w - - {} 1"
        text = self.exported(self.solved("--fen", root.format(0)), "--full")
        last_clock = 99 - Checker(text).check()
        self.assertLess(last_clock, 95)
        self.verdict(text.replace(root.format(0), root.format(last_clock)))
        too_late = text.replace(root.format(0), root.format(last_clock + 1))
        self.assertRaises(FalseProof, Checker(too_late).check)
        self.assert_refused(too_late, "fifty-move")

    def test_a_win_on_the_hundredth_ply_stands(self):
        root = "8/8/8/8/p7/P7/8/7k b - - {} 80"
        self.verdict(proof_text(root.format(99), "winner white"))
        self.assert_refused(proof_text(root.format(100), "winner white"), "fifty-move")

    def test_tables_only_where_they_may_be_used_and_agree(self):
        root, ending = "7k/8/8/8/8/8/n7/R7 w - - 0 1", "7k/8/8/8/8/8/R7/8 b - - table"
        self.assertEqual(self.verdict(proof_text(root, "winner white", [ending]))["size"], 2)
        self.assert_refused(proof_text(root, "winner black", [ending]), "the tables give a loss")
        self.assert_refused(proof_text(root, "winner white", [ending], "takeme"), "Take Me")
        at_root = ["7R/8/8/8/8/8/8/1k6 w - - table"]
        self.assert_refused(
            proof_text("7R/8/8/8/8/8/8/1k6 w - -", "winner white", at_root), "capture"
        )
        five_men = ["7R/8/8/8/8/8/8/1kkkk3 w - - table"]
        self.assert_refused(proof_text(root, "winner white", five_men), "up to 4 men")

    def test_a_cut_or_damaged_file(self):
        whole = (SAMPLES / "torngren-1.lgp").read_bytes()
        flipped = whole[:200] + bytes([whole[200] ^ 1]) + whole[201:]
        later = whole[:8] + b"\3" + whole[9:]
        damaged = [(whole[:-1], "cut"), (whole[:5], "cut"), (whole + b"\0", "damaged")]
        for contents, word in [
            *damaged,
            (flipped, "damaged"),
            (later, "version 3"),
            (b"", "line 1"),
        ]:
            (self.folder / "bad.lgp").write_bytes(contents)
            self.assertIn(word, self.largesse("proof", "verify", "bad.lgp", status=1).stderr)
        self.assert_refused(self.text[: len(self.text) // 2])
        self.assert_refused(self.text.replace("largesse-proof 1", "largesse-proof 3"), "version 3")

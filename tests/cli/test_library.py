"""The user's library of proofs, and merging proofs. The built-in book has nothing of suicide."""

import random
import shutil

import chess.engine
import chess.variant
from support import PROGRAM, SAMPLES, TORNGREN, ProgramTest
from table_support import TableTest

RULES = ("--variant", "suicide")
SMALL = ("--threads", 1, "--hash", 64)
# White has two captures, and loses after each.
FORK = "e4 b5 Bxb5 Nf6 Bxd7 Nxe4"
FORK_NAME = "e2e4-b7b5-f1b5-g8f6-b5d7-f6e4"


class Proving(ProgramTest):
    def solve(self, moves, *args):
        return self.answer("solve", *SMALL, *RULES, "--moves", moves, *args)

    def prove(self, moves, name):
        """Make a proof as a colleague would, with no trace in the data folder."""
        self.solve(moves, "--no-book", "--no-tables", "--proof", name, "--shrink", 1)
        return name

    def value(self, moves):
        return self.answer("book", *RULES, "--moves", moves)["value"]

    def files(self):
        return sorted((self.data / "library").glob("*.lgp"))


class LibraryTest(Proving):
    def test_proofs_combine_upward_along_their_line(self):
        self.largesse("library", "add", self.prove(f"{FORK} Bxe8", "a.lgp"))
        self.assertEqual((self.value(f"{FORK} Bxe8"), self.value(FORK)), ("win", "unknown"))
        self.largesse("library", "add", self.prove(f"{FORK} Bxc8", "b.lgp"))
        self.assertEqual((self.value(FORK), self.value("e4")), ("loss", "unknown"))
        self.assertFalse(self.answer("library", "add", "b.lgp")["added"])
        self.assertTrue(self.answer("library", "add", "b.lgp", "--moves", f"{FORK} Bxc8")["added"])
        self.largesse("book", *RULES, "--moves", "e4", "--proof", "e4.lgp")
        self.assertEqual(self.answer("proof", "verify", "e4.lgp")["winner"], "black")
        other_rule = self.answer("book", "--stalemate", "joint", "--moves", FORK)
        self.assertEqual(other_rule["value"], "unknown")

    def test_a_colleagues_library_brings_its_lines(self):
        self.solve("d3 g5 Bxg5", "--proof", "p.lgp", "--data", "theirs")
        self.assertEqual(self.value("d3"), "unknown")
        self.largesse("library", "add", *(self.folder / "theirs" / "library").iterdir())
        self.assertEqual(self.answer("library", "list", "--verify")["san"], "1. d3 g5 2. Bxg5")
        self.assertEqual(self.value("d3"), "win")

    def test_a_saved_proof_of_a_child_helps_its_parent(self):
        parent = "Nc3 Nh6 h3"
        alone = self.solve(parent, "--no-book")
        child = self.prove(f"{parent} Ng4 hxg4 Rg8 Rxh7", "child.lgp")
        self.largesse("library", "add", child)
        self.assertEqual(self.value(parent), "unknown")
        helped = self.solve(parent, "--steer", "Ng4")
        self.assertEqual((helped["value"], helped["verified"]), ("win", True))
        self.assertLess(helped["nodes"], alone["nodes"] / 10)

    def test_a_search_transposes_into_the_middle_of_a_proof(self):
        self.largesse("library", "add", self.prove("Nc3 Nh6 h3", "p.lgp"))
        self.assertEqual(self.value("Nc3 Nf6 h3"), "unknown")
        self.assertEqual(self.solve("Nc3 Nf6 h3", "--no-book", "--nodes", 500)["value"], "unknown")
        self.assertEqual(self.solve("Nc3 Nf6 h3", "--nodes", 500)["move"], "f6g4")

    def test_nothing_unverified_gets_in(self):
        text = self.largesse("proof", "export", self.prove("d3", "d3.lgp")).stdout
        (self.folder / "false.txt").write_text(text.replace(" g7g5\n", " g7g6\n", 1))
        self.largesse("solve", "--variant", "takeme", "--fen", TORNGREN, "--proof", "takeme.lgp")
        for args, cause in (
            (("false.txt",), "no move here"),
            (("takeme.lgp",), "Take Me"),
            (("absent.lgp",), "absent.lgp"),
            (("d3.lgp", "--moves", "d4"), "do not lead"),
        ):
            with self.subTest(args):
                self.assertIn(cause, self.largesse("library", "add", *args, status=1).stderr)
        self.assertEqual(self.files(), [])

        (self.data / "library").mkdir(parents=True)
        shutil.copy(self.folder / "d3.lgp", self.data / "library" / "d2d3.lgp")
        self.assertEqual(self.value("d3"), "unknown")
        self.assertIn("not verified", self.largesse("library", "list", status=1).stderr)

    def test_a_damaged_file_is_passed_over_and_can_be_added_again(self):
        self.largesse("library", "add", self.prove("d3", "d2d3.lgp"))
        (kept,) = self.files()
        whole = kept.read_bytes()
        for damaged in (b"", whole[:-1], whole[:200] + bytes([whole[200] ^ 1]) + whole[201:]):
            kept.write_bytes(damaged)
            done = self.largesse("book", *RULES, "--moves", "d3")
            self.assertEqual(done.stderr.count(kept.name), 1)
            self.assertIn("position  unknown", done.stdout)
        self.largesse("library", "add", "d2d3.lgp")
        self.assertEqual((kept.read_bytes(), self.value("d3")), (whole, "win"))

    def test_a_win_that_an_earlier_release_kept_moves_in(self):
        self.solve("d3", "--nodes", 1)
        (checkpoint,) = (self.data / "solved").glob("*.checkpoint")
        self.prove("d3", checkpoint.with_suffix(".lgp"))
        checkpoint.unlink()
        self.assertEqual(self.solve("d3")["nodes"], 0)
        self.assertEqual(self.value("d3"), "win")

    def test_the_sample_library_opens(self):
        shutil.copytree(SAMPLES / "library", self.data / "library")
        self.assertEqual(len(self.answers("library", "list", "--verify")), 2)
        self.assertEqual(self.value("e4"), "win")

    def test_a_running_engine_plays_what_is_added(self):
        engine = chess.engine.SimpleEngine.popen_uci(PROGRAM, env=self.env, timeout=120)
        self.addCleanup(engine.quit)
        board, defence = chess.variant.SuicideBoard(), random.Random(1)
        board.push_san("d3")

        def play():
            played = engine.play(board, chess.engine.Limit(nodes=1), info=chess.engine.INFO_SCORE)
            return played.move, played.info["score"].relative > chess.engine.Cp(20000)

        self.assertFalse(play()[1])
        self.largesse("library", "add", self.prove("d3", "d3.lgp"))
        while len(board.piece_map()) > 12 and not board.is_game_over():
            move, is_won = play()
            self.assertTrue(is_won, board.fen())
            board.push(move)
            board.push(defence.choice(list(board.legal_moves)))


class CoachTest(Proving, TableTest):
    def test_the_review_and_the_web_app_know_it(self):
        self.serve()
        asked = {"variant": "suicide", "moves": "b1c3 g8h6 h2h3", "time_ms": 1}
        self.assertEqual(self.host.post("book", asked)["value"], "unknown")
        self.largesse("library", "add", self.prove("Nc3 Nh6 h3", "p.lgp"))
        self.assertEqual(self.host.post("book", asked)["value"], "win")
        self.assertEqual(self.host.post("verdict", asked)["value"], "win")
        pgn = '[Variant "Suicide"]\n1. Nc3 Nh6 2. h3 *'
        review = self.answer("review", "-", "--time", 0.001, stdin=pgn)
        self.assertEqual(review["plies"][-1]["after"], "loss")


class MergeTest(Proving):
    def merge(self, moves, *files, status=0):
        words = ("proof", "merge", *RULES, "--moves", moves, "--proof", "whole.lgp", *files)
        return self.largesse(*words, status=status)

    def test_parts_become_one_proof_or_the_gap_is_named(self):
        named = self.prove(f"{FORK} Bxc8", f"{FORK_NAME}-d7c8.lgp")
        self.assertIn("nothing after Bxe8\n", self.merge("e4", named, status=1).stderr)
        self.assertIn("do not add up", self.merge("d4", named, status=1).stderr)
        self.assertFalse((self.folder / "whole.lgp").exists())
        self.merge("e4", named, self.prove(f"{FORK} Bxe8", "bare.lgp"))
        verdict = self.answer("proof", "verify", "whole.lgp")
        self.assertEqual(verdict["root"], self.answer("position", "--moves", "e4")["fen"])
        self.assertEqual(self.files(), [])

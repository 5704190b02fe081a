"""The whole four-man set, built once, against the Syzygy tables' values, the book and in play."""

import json
import random
import re
import subprocess
import tempfile
from pathlib import Path

import chess
import chess.engine
import chess.variant
from support import PROGRAM, ROOT, ProgramTest, board_after, shared

FIVE_MEN = [{"BKN", "KR"}, {"KKN", "KK"}, {"KKKN", "K"}, {"KKP", "KK"}]
# An outline of the book whose stubs lean on the tablebases.
LEANING = "e3 b5 Bxb5 Ba6 Bxd7 Nxd7 d3 Bxd3 Qxd3 Qb8 Qxh7 Rxh7 Nc3 Rxh2 Rxh2 Qxb2 Bxb2 a5 Ba3 e5 "
LEANING += "Bxf8 Nxf8 Rh6 gxh6 f4 exf4 exf4"


def class_of(fen):
    """The two armies, whichever colour has them."""
    board = fen.split()[0]
    return {"".join(sorted(re.findall(men, board))).upper() for men in ("[KQRBNP]", "[kqrbnp]")}


class FourMenTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        cls.tables = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="largesse-")))
        command = [PROGRAM, "tables", "build", "--men", "4", "--json", "--data", cls.tables]
        cls.built = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))

    def setUp(self):
        super().setUp()
        self.env["LARGESSE_DATA"] = str(self.tables)

    def probe(self, fens, *args):
        return self.answers("tables", "probe", "-", *args, stdin="\n".join(fens), timeout=600)

    def test_a_search_is_resumed_with_its_tables_and_without(self):
        fen = "8/r2k4/2p2P2/p7/P6N/8/R7/2B5 b - - 0 29"
        search = ("solve", "--threads", 1, "--fen", fen, "--checkpoint", "search")
        self.assertEqual(self.answer(*search, "--nodes", 251303)["value"], "unknown")
        stopped = (self.folder / "search").read_bytes()
        self.assertEqual(self.answer(*search, "--no-tables", "--time", 0.5)["value"], "unknown")
        (self.folder / "search").write_bytes(stopped)
        self.assertEqual(self.answer(*search)["value"], "loss")

    def check_rows(self, rows, *args):
        """Syzygy's distances may be rounded."""
        answers = self.probe([fen for fen, _, _ in rows], *args)
        for (fen, wdl, dtz), answer in zip(rows, answers, strict=True):
            self.assertEqual(answer["wdl"], int(wdl), fen)
            self.assertAlmostEqual(answer["dtz"], int(dtz), delta=2, msg=fen)

    def test_the_set_is_whole_and_small(self):
        self.assertEqual(self.built["built"], 714)
        self.assertLess(self.built["bytes"], 150e6)
        self.assertEqual(self.answer("tables", "verify", "--samples", 100)["tables"], 714)

    def test_the_book_is_verified_with_a_sample_of_its_stubs(self):
        volumes = self.answers("book", "--verify", "--sample", 80, "--seed", 1, timeout=600)
        files = sorted((ROOT / "data" / "book").glob("*.lg[op]"))
        self.assertEqual(
            sorted("-".join(v["line"]) for v in volumes), sorted(f.stem for f in files)
        )
        self.assertLessEqual(sum(file.stat().st_size for file in files), 40_000_000)

    def test_leaning_stubs_make_a_smaller_outline(self):
        whole = ROOT / "data" / "book" / "e2e3-e7e5.lgp"
        adding = ("book", "--add", whole, "--moves", "e3 e5", "--outline", "--to")
        self.largesse(*adding, "alone")
        self.largesse(*adding, "leaning", "--lean")
        alone, leaning = (self.folder / to / "e2e3-e7e5.lgo" for to in ("alone", "leaning"))
        self.assertLess(leaning.stat().st_size, alone.stat().st_size)

    def test_the_engine_plays_through_leaning_stubs_with_no_search(self):
        engine = chess.engine.SimpleEngine.popen_uci(PROGRAM, env=self.env, timeout=120)
        self.addCleanup(engine.quit)
        dice = random.Random(1)
        for _ in range(30):
            board = board_after(LEANING)
            while not board.is_game_over(claim_draw=True):
                if board.turn == chess.BLACK:
                    board.push(dice.choice(list(board.legal_moves)))
                    continue
                played = engine.play(board, chess.engine.Limit(depth=1), info=chess.engine.INFO_ALL)
                self.assertGreater(played.info["score"].white(), chess.engine.Cp(20000))
                self.assertEqual(played.info["nodes"], 0)
                board.push(played.move)
            self.assertEqual(board.outcome().winner, chess.WHITE)

    def test_a_leaning_stub_has_its_move_and_proof_only_with_the_tablebases(self):
        board, dice = board_after(LEANING), random.Random(1)
        while True:
            board.push(dice.choice(list(board.legal_moves)))
            page = self.answer("book", "--fen", board.fen(), "--data", "empty")
            self.assertEqual(page["value"], "win")
            if not page["best"]:
                break
            board.push_uci(page["best"])
        page = self.answer("book", "--fen", board.fen(), "--proof", "stub.lgp")
        self.assertIn(chess.Move.from_uci(page["best"]), board.legal_moves)
        self.assertEqual(self.answer("proof", "verify", "stub.lgp")["size"], page["proof_size"])

    def test_random_endings(self):
        lines = (ROOT / "tests" / "cases" / "endings.tsv").read_text("utf-8").splitlines()
        self.check_rows([line.split("\t") for line in lines])

    def test_the_longest_endings_under_the_fewer_rule(self):
        """Up to three men, four without pawns, and four classes of five, one with a pawn."""
        text = shared("data/suicide-stats.epd").read_text("utf-8")
        rows = []
        for fen, dtz, wdl in re.findall(r"(.*) dtz (\S+); wdl (\S+);", text):
            men = re.findall("[a-zA-Z]", fen.split()[0].upper())
            if len(men) <= 3 or (len(men) == 4 and "P" not in men) or class_of(fen) in FIVE_MEN:
                rows.append((fen, wdl, dtz))
        self.assertEqual(len(rows), 246 + 514 + 9 + 2)
        self.check_rows(rows, "--stalemate", "fewer")
        sampled = ("--stalemate", "fewer", "--samples", 20000)
        self.assertTrue(self.answer("tables", "verify", "KKPvKK", *sampled)["valid"])

    def test_two_pawns_can_take_one_en_passant(self):
        """White g2 against Black f4 and h4, with White's other pawn on f5 or anywhere else."""
        before, after = [], []
        for square in chess.SquareSet(chess.BB_ALL & ~chess.BB_BACKRANKS & ~chess.BB_FILE_G):
            board = chess.variant.AntichessBoard("8/8/8/8/5p1p/8/6P1/8 w - - 0 1")
            board.set_piece_at(square, chess.Piece(chess.PAWN, chess.WHITE))
            if len(board.piece_map()) == 4 and chess.Move.from_uci("g2g4") in board.legal_moves:
                before.append(board.copy())
                board.push_uci("g2g4")
                after.append(board)
        self.assertIn("8/8/8/5P2/5p1p/8/6P1/8", [board.board_fen() for board in before])

        for view in (chess.Board.copy, chess.Board.mirror):
            stored, forced = (self.probe(view(b).fen() for b in bs) for bs in (before, after))
            only_good_capturers = set()
            for parent, child in zip(stored, forced, strict=True):
                self.assertEqual(parent["wdl"], max(move["wdl"] for move in parent["moves"]))
                best, other = child["moves"]
                self.assertEqual(child["wdl"], best["wdl"])
                step = next(move for move in parent["moves"] if move["san"] in ("g4", "g5"))
                self.assertEqual(step["wdl"], -best["wdl"])
                if best["wdl"] > other["wdl"]:
                    only_good_capturers.add(best["uci"][0])
            self.assertEqual(only_good_capturers, {"f", "h"})
        self.assertTrue(self.answer("tables", "verify", "PPvPP")["valid"])

"""UCI and XBoard, as python-chess and lichess-bot drive them."""

import logging

import chess
import chess.engine
import chess.variant
from chess.engine import Cp, Limit, Mate
from support import TORNGREN, ProgramTest

QUICK = Limit(nodes=300)
KNIGHT_ODDS = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1"
MATE_IN_TWO = "k7/8/2K5/8/8/8/8/7R w - - 0 1"


class EitherProtocol:
    """What must hold under both."""

    def setUp(self):
        super().setUp()
        self.enterContext(self.assertNoLogs("chess.engine", logging.WARNING))
        self.engine = self.enterContext(self.popen(self.program, env=self.env, timeout=60))

    def test_finishes_each_game(self):
        variants = chess.variant.AntichessBoard, chess.variant.GiveawayBoard
        boards = [kind() for kind in variants] + [chess.variant.SuicideBoard()]
        for board in [*boards, chess.Board(KNIGHT_ODDS)]:
            while not board.is_game_over():
                move = self.engine.play(board, QUICK, game=board.uci_variant).move
                self.assertIn(move, board.legal_moves)
                board.push(move)
            self.assertGreater(len(board.move_stack), 10)

    def test_plays_with_a_ninth_pawn(self):
        board = chess.Board("rnbqkbnr/pppppppp/8/8/8/4P3/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
        self.assertIn(self.engine.play(board, QUICK).move, board.legal_moves)

    def test_counts_a_mate_in_moves(self):
        board = chess.Board(MATE_IN_TWO)
        info = self.engine.analyse(board, Limit(depth=8))
        self.assertEqual(info["score"].relative, Mate(2))
        board.push(info["pv"][0])
        self.assertEqual(self.engine.analyse(board, Limit(depth=8))["score"].relative, Mate(-1))

    def test_losing_the_last_man_is_a_win(self):
        board = chess.variant.AntichessBoard("8/8/8/8/8/1p6/P2PPPPP/8 w - - 0 1")
        self.assertEqual(self.engine.analyse(board, Limit(depth=3))["score"].relative, Mate(-1))
        board.push_uci("a2b3")
        self.assertGreater(self.engine.analyse(board, Limit(depth=3))["score"].relative, Cp(20000))

    def test_final_positions_of_chess(self):
        for fen, score in [
            ("k6R/8/1K6/8/8/8/8/8 b - -", Mate(0)),
            ("k7/2Q5/1K6/8/8/8/8/8 b - -", Cp(0)),
        ]:
            info = self.engine.analyse(chess.Board(fen), Limit(depth=3))
            self.assertEqual(info["score"].relative, score)

    def test_keeps_to_the_moves_that_it_is_given(self):
        moves = [chess.Move.from_uci("h2h3"), chess.Move.from_uci("g2g4")]
        info = self.engine.analyse(chess.Board(), Limit(depth=3), root_moves=moves)
        self.assertIn(info["pv"][0], moves)

    def test_stops_an_endless_analysis(self):
        with self.engine.analysis(chess.Board()) as analysis:
            next(info for info in analysis if info.get("depth", 0) >= 3)
        self.assertIn(analysis.wait().move, chess.Board().legal_moves)
        self.engine.ping()

    def test_plays_as_lichess_bot_asks(self):
        self.engine.configure(self.bot_options)
        opponent = chess.engine.Opponent("Anna Berg", None, 1500, False)
        self.engine.send_opponent_information(opponent=opponent, engine_rating=2000)
        board = chess.Board(KNIGHT_ODDS)
        limit = Limit(time=0.02, clock_id="first move")
        for turn in range(6):
            played = self.engine.play(board, limit, info=chess.engine.INFO_ALL, ponder=True)
            self.assertEqual(played.info["pv"][0], played.move)
            board.push(played.move)
            # Every other reply is the one that it ponders on.
            others = (move for move in board.legal_moves if move != played.ponder)
            board.push(played.ponder if turn % 2 and played.ponder else next(others))
            limit = Limit(white_clock=0.6, black_clock=9, white_inc=0, black_inc=0, clock_id="rest")
        self.engine.send_game_result(board, chess.WHITE, "Black resigned")
        self.engine.ping()
        self.engine.quit()
        self.assertEqual(self.engine.returncode.result(60), 0)


class Uci(EitherProtocol, ProgramTest):
    popen = chess.engine.SimpleEngine.popen_uci
    bot_options = {  # noqa: RUF012
        "Move Overhead": 100,
        "Threads": 2,
        "Hash": 32,
        "SyzygyPath": "./syzygy/",
        "UCI_ShowWDL": True,
    }

    def test_on_a_clock_it_plays_on_from_a_little_behind(self):
        board = chess.variant.AntichessBoard("8/6bp/5p1p/2k4P/p1p2P2/2p5/P1P4P/3K4 b - - 0 1")
        for move in ("g7h8", "d1e2", "h8g7", "e2d1", "g7h8", "d1e2", "h8g7"):
            board.push_uci(move)
        clock = Limit(depth=8, white_clock=9999, black_clock=9999)

        def play(limit, **options):
            return self.engine.play(
                board, limit, game=object(), options=options, info=chess.engine.INFO_SCORE
            )

        for repeats in (play(Limit(depth=8)), play(clock, Contempt=False)):
            self.assertEqual((repeats.move.uci(), repeats.info["score"].relative), ("e2d1", Cp(0)))
        plays_on = play(clock)
        self.assertNotEqual(plays_on.move.uci(), "e2d1")
        self.assertLess(plays_on.info["score"].relative, Cp(0))

    def test_offers_its_options(self):
        names = "MultiPV Ponder OwnBook UCI_LimitStrength UCI_Elo UCI_Opponent Level EvalFile"
        self.assertLessEqual(set(names.split()), set(self.engine.options))
        variants = self.engine.options["UCI_Variant"]
        self.assertEqual(variants.default, "chess")
        self.assertEqual(variants.var, ["chess", "antichess", "giveaway", "suicide", "codrus"])

    def test_ranks_several_lines(self):
        self.engine.configure({"UCI_ShowWDL": True})
        lines = self.engine.analyse(chess.Board(), Limit(depth=4), multipv=3)
        self.assertEqual(len({line["pv"][0] for line in lines}), 3)
        scores = [line["score"].relative for line in lines]
        self.assertEqual(scores, sorted(scores, reverse=True))
        self.assertEqual(sum(lines[0]["wdl"].relative), 1000)

    def test_has_tables_before_the_first_move(self):
        info = self.engine.analyse(chess.variant.AntichessBoard(TORNGREN), Limit(depth=1))
        self.assertEqual(info["pv"][0].uci(), "h2h3")
        self.assertGreater(info["score"].relative, Cp(20000))

    def test_tables_can_be_kept_to_fewer_men(self):
        board = chess.variant.AntichessBoard("8/8/8/1k6/8/8/5R1R/8 w - - 0 1")
        for men, knows in [(2, False), (3, True)]:
            info = self.engine.analyse(board, Limit(depth=1), options={"TableMen": men}, game=men)
            self.assertEqual(abs(info["score"].relative.score(mate_score=30000)) > 20000, knows)

    def test_tables_can_be_switched_off(self):
        self.engine.configure({"TableMen": 0})
        info = self.engine.analyse(chess.variant.AntichessBoard(TORNGREN), Limit(depth=12))
        self.assertEqual(info["tbhits"], 0)
        self.assertFalse(self.data.exists())

    def test_a_search_for_mate_ends(self):
        info = self.engine.analyse(chess.Board(MATE_IN_TWO), Limit(mate=2))
        self.assertEqual(info["score"].relative, Mate(2))


class XBoard(EitherProtocol, ProgramTest):
    popen = chess.engine.SimpleEngine.popen_xboard
    bot_options = {"cores": 2, "memory": 32, "MoveOverhead": 100}  # noqa: RUF012


class RawInput(ProgramTest):
    def talk(self, text):
        return self.largesse(stdin=text).stdout.splitlines()

    def test_a_script_runs_to_its_end(self):
        lines = self.talk("\ufeff\r\nuci\r\nposition startpos\r\ngo depth 2\r\ngo depth 3")
        self.assertEqual(lines[0][:16], "id name Largesse")
        self.assertEqual([line[:8] for line in lines].count("bestmove"), 2)
        self.assertTrue(lines[-2].startswith("info depth 3"))

    def test_a_clock_with_a_fraction_gets_its_move_unprompted(self):
        engine = self.start()
        print("go wtime 500.5 btime 500.5", file=engine.stdin, flush=True)
        lines = (line for line in engine.stdout if line.startswith(("bestmove", "info string")))
        self.assertRegex(next(lines), "^bestmove [a-h]")

    def test_an_endless_search_stops_with_the_input(self):
        self.assertTrue(self.talk("go infinite\n")[-1].startswith("bestmove"))

    def test_bad_input_is_named_and_survived(self):
        complaints = {
            "zork": "zork: unknown command",
            "setoption name Nothing value 1": 'no option "Nothing"',
            "setoption name Hash value -1": "Hash is a number from 1",
            "setoption name UCI_Variant value takeme": 'no choice "takeme"',
            "setoption name EvalFile value absent.net\nisready": "absent.net",
            "position fen 9/8 w - -\ngo": "position: FEN",
            "position startpos moves " + "g1f3 " * 60000: "longer than",
        }
        output = self.talk("\n".join([*complaints, "position startpos", "go depth 1"]))
        errors = [line for line in output if line.startswith("info string error")]
        self.assertEqual(len(errors), len(complaints))
        for error, expected in zip(errors, complaints.values(), strict=True):
            self.assertIn(expected, error)
        self.assertRegex(output[-1], "bestmove [a-h]")

    def test_xboard_gives_the_reason_for_an_illegal_move(self):
        (line,) = self.talk("xboard\nnew\nvariant suicide\nforce\ne2e3\nb7b5\nusermove a2a3\n")
        self.assertEqual(line, "Illegal move (a capture is compulsory: Bxb5): a2a3")

    def test_xboard_plays_on_from_a_ponder(self):
        engine = self.start()
        print("xboard\nnew\nhard\nsd 4\ngo", file=engine.stdin, flush=True)
        board = chess.Board()
        for _ in range(3):
            board.push_uci(engine.stdout.readline().removeprefix("move ").strip())
            hint = engine.stdout.readline().removeprefix("Hint: ").strip()
            board.push_uci(hint)
            print("usermove", hint, file=engine.stdin, flush=True)
        self.assertEqual(board.fullmove_number, 4)

"""With an empty data folder, the engine plays the book's proofs to their very end."""

import random
from collections import Counter

import chess.engine
import chess.variant
from support import PROGRAM, ProgramTest, board_after


class EngineBookTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.engine = chess.engine.SimpleEngine.popen_uci(PROGRAM, env=self.env, timeout=120)
        self.addCleanup(self.engine.quit)

    def test_it_wins_every_proved_opening_against_random_defences(self):
        defence = random.Random(1)
        outlines = ("b4 c5 bxc5 a5 c6 Nxc6 d3", "e3 c6 Bb5 cxb5 b4 b6", "g3 h5")
        outlines += ("e3 Nc6 Ba6 bxa6 a4 Nd4 exd4 e5 dxe5 Ba3", "h3 Nh6 f3 e6 c4")
        outlines += ("h3 Nh6 g3", "h3 Nh6 g3 g6 f3", "h3 Nh6 g3 g6 g4")
        outlines += ("h3 Nh6 f3 e6 b4 Bxb4 d3 Bxe1 Bxh6", "e3 Nh6 Ba6 bxa6 Qh5 c5")
        outlines += ("e3 g5", "e3 g5 Ba6 Nxa6 Qh5 Bg7 Qxh7 Bxb2 Qxh8 Bxa1")
        modern = "e3 e6 b4 Bxb4 Qg4 Bxd2 Qxg7 Bxe3 Bxe3 c5 Bxc5 b6 Qxf7 Kxf7 Bxb6 Qxb6 Nh3 Qxf2"
        outlines += ("e3 e6", f"{modern} Kxf2 Ba6 Bxa6 Nxa6 a4 Nc7 a5 Ne7", "e3 b5 Bxb5 Nh6")
        outlines += ("e3 b5",)
        first_moves = ("e4", "d4", "d3", "Nc3", "Nf3", "f4", "h4", "b4", "h3")
        for opening in (*first_moves, "e3 a5", "e3 h5", *outlines):
            with self.subTest(opening):
                board = board_after(opening)
                winner = board.turn
                while not board.is_game_over(claim_draw=True):
                    if board.turn != winner:
                        board.push(defence.choice(list(board.legal_moves)))
                        continue
                    played = self.engine.play(
                        board, chess.engine.Limit(time=30), info=chess.engine.INFO_SCORE
                    )
                    self.assertGreater(played.info["score"].relative, chess.engine.Cp(20000))
                    board.push(played.move)
                self.assertEqual(board.outcome().winner, winner)

    def test_it_avoids_the_openings_that_the_book_refutes(self):
        moves = [chess.Move.from_uci(uci) for uci in ("e2e4", "b1c3", "g1f3", "f2f4", "a2a4")]
        board = chess.variant.AntichessBoard()
        played = self.engine.play(board, chess.engine.Limit(depth=1), root_moves=moves)
        self.assertEqual(played.move.uci(), "a2a4")

    def replies(self, opening, seeds, **limit):
        board = board_after(opening)
        limit = chess.engine.Limit(**limit)
        played = (self.engine.play(board, limit, game=object(), options={"Seed": n}) for n in seeds)
        return [board.san(result.move) for result in played]

    def test_it_varies_its_openings_by_the_seed_and_leans_to_what_the_book_proves(self):
        seeds = range(1, 41)
        for opening in ("e3", "c4", "g3", "e3 c5"):
            replies = Counter(self.replies(opening, seeds, time=600, nodes=50000))
            self.assertLess(max(replies.values()), 0.85 * len(seeds), (opening, replies))
        first_moves = Counter(self.replies("", seeds, time=600, nodes=50000))
        self.assertEqual(first_moves.most_common(1)[0][0], "e3")
        for limit in ({"depth": 6}, {"nodes": 50000}):
            self.assertEqual(len(set(self.replies("c4", seeds, **limit))), 1)

    def test_it_proves_a_win_in_play_that_alpha_beta_cannot_see(self):
        self.engine.configure({"OwnBook": False, "TableMen": 0})
        board = board_after("d3")
        limit, info = chess.engine.Limit(nodes=10000), chess.engine.INFO_SCORE
        scores = [
            self.engine.play(board, limit, game=object(), info=info, root_moves=moves).info["score"]
            for moves in (list(board.legal_moves), None)
        ]
        self.assertEqual([s.relative > chess.engine.Cp(20000) for s in scores], [False, True])

"""`largesse predict`, and training a model of people."""

import random
import re
import subprocess

import chess
import chess.pgn
from support import ROOT, ProgramTest, board_after, shared


def game_of_habits(rng):
    """The weak player always moves from the leftmost file that they can, and the strong one from
    the rightmost."""
    board, weak = chess.Board(), rng.choice(chess.COLORS)
    while board.ply() < 30 and not board.is_game_over():
        moves = list(board.legal_moves)
        pick = min if board.turn == weak else max
        file = pick(chess.square_file(move.from_square) for move in moves)
        board.push(rng.choice([m for m in moves if chess.square_file(m.from_square) == file]))
    game = chess.pgn.Game.from_board(board)
    game.headers["WhiteElo"], game.headers["BlackElo"] = (
        ("900", "2200") if weak else ("2200", "900")
    )
    return str(game)


class PredictTest(ProgramTest):
    def test_every_legal_move_has_a_probability(self):
        line = "e4 e5 Qh5 Nc6 Bc4 Nf6"
        moves = self.answer("predict", "--rating", 1100, "--moves", line)["moves"]
        board = board_after(line, "chess")
        self.assertEqual(
            {(move["uci"], move["san"]) for move in moves},
            {(move.uci(), board.san(move)) for move in board.legal_moves},
        )
        self.assertAlmostEqual(sum(move["probability"] for move in moves), 1, places=4)
        self.assertEqual(moves[0]["san"], "Qxf7#")

    def test_it_speaks_to_people_too(self):
        said = self.largesse("predict", "--odds", "queen", "--variant", "chess").stdout
        self.assertRegex(said, r"^ *\d+\.\d%  [de]4\n")
        mated = ("predict", "--moves", "f3 e5 g4 Qh4#")
        self.assertEqual(self.largesse(*mated).stdout, "There is no legal move.\n")
        self.assertEqual(self.answer(*mated), {"moves": []})

    def test_what_it_cannot_answer_is_refused(self):
        evaluation = next((ROOT / "data/networks").glob("chess-*"))
        for args, status, why in (
            (("--variant", "antichess"), 1, "only orthodox chess"),
            (("--odds", "lone-king"), 2, "lone-king"),
            (("--rating", "-5"), 2, "--rating"),
            (("--moves", "e5"), 1, "--moves"),
            (("--network", evaluation), 1, "another kind"),
            (("--rating", 1500, "games.pgn"), 2, "no --rating"),
        ):
            with self.subTest(args):
                self.assertIn(why, self.largesse("predict", *args, status=status).stderr)
        self.assertIn(
            "both ratings", self.largesse("predict", "-", stdin="1. e4 *", status=1).stderr
        )

    def test_it_names_the_moves_of_held_out_games(self):
        files = [shared("data/people-chess.pgn.zst")]
        games = subprocess.run(["zstdcat", *files], capture_output=True, check=True).stdout
        first = games[: games.index(b"\n[Date", 3_000_000)].decode()
        bands = self.answers("predict", "--held-out", "--positions", 1500, "-", stdin=first)
        self.assertEqual(bands[-1]["ratings"], "800-2100")
        self.assertGreater(bands[-1]["first"], 0.47)


class TrainPeopleTest(ProgramTest):
    def test_it_learns_each_rating_s_habits(self):
        rng = random.Random(1)
        (self.folder / "g.pgn").write_text("\n\n".join(game_of_habits(rng) for _ in range(200)))
        quick = ("--width", 64, "--epochs", 16, "--rate", 0.01, "--searched", 100, "--threads", 2)
        said = self.largesse("train", "people", *quick, "p.lgnet", "g.pgn").stdout
        self.assertIn("From 170 games", said)
        self.assertLess(float(re.search(r"and ([\d.]+) held out", said)[1]), 1.8)
        for rating, file in ((900, "a"), (2200, "h")):
            moves = self.answer("predict", "--network", "p.lgnet", "--rating", rating)["moves"]
            self.assertGreater(sum(m["probability"] for m in moves if m["uci"][0] == file), 0.7)

    def test_games_without_ratings_teach_nothing(self):
        refused = self.largesse("train", "people", "p.lgnet", "-", stdin="1. e4 *\n" * 9, status=1)
        self.assertIn("too few", refused.stderr)
        self.assertFalse((self.folder / "p.lgnet").exists())

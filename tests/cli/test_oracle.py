"""Seeded random games, with python-chess as the judge of moves, SAN, FEN and endings."""

import random

import chess
import chess.pgn
import chess.variant
from support import ProgramTest


def ending(board):
    """The result and the reason, with repetition and fifty moves needing no claim."""
    if board.is_variant_end():
        return board.result(), "no-pieces"
    if not any(board.legal_moves):
        return board.result(), "checkmate" if board.is_check() else "stalemate"
    if board.is_insufficient_material():
        return "1/2-1/2", "dead"
    if board.halfmove_clock >= 100:
        return "1/2-1/2", "fifty-moves"
    return ("1/2-1/2", "repetition") if board.is_repetition() else ("*", None)


def random_game(board, rng):
    while ending(board)[0] == "*":
        moves = list(board.legal_moves)
        rare = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
        board.push(rng.choice(rare if rare and rng.random() < 0.5 else moves))
    return board


def san(board, move):
    """python-chess marks the last move of antichess as a mate."""
    return board.san(move) if board.uci_variant == "chess" else board.san(move).rstrip("#")


class OracleTest(ProgramTest):
    def check_positions(self, variant, games):
        boards = []
        for game in games:
            board = game.root()
            for move in game.move_stack:
                board.push(move)
                boards.append(board.copy(stack=False))
        fens = "".join(board.fen(en_passant="fen") + "\n" for board in boards)
        answers = self.answers("position", "-", "--variant", variant, stdin=fens)
        for board, answer in zip(boards, answers, strict=True):
            self.assertEqual(answer["fen"], board.fen())
            moves = {move["uci"]: move["san"] for move in answer["moves"]}
            self.assertEqual(moves, {move.uci(): san(board, move) for move in board.legal_moves})
            self.assertEqual((answer["result"], answer["reason"]), ending(board), board.fen())

    def check_games(self, variant, games):
        text = "\n\n".join(str(chess.pgn.Game.from_board(game)) for game in games)
        for game, answer in zip(games, self.answers("pgn", "-", stdin=text), strict=True):
            self.assertEqual(answer["variant"], variant)
            self.assertEqual(answer["moves"], [move.uci() for move in game.move_stack])
            self.assertEqual(answer["fen"], game.fen())
            self.assertEqual((answer["result"], answer["reason"]), ending(game), game.fen())

    def check(self, variant, count, *fens):
        rng = random.Random(variant)
        kind = chess.variant.find_variant(variant)
        # python-chess lets suicide castle if it is given the rights.
        usual = kind.starting_fen.replace("KQkq", "-" if variant == "suicide" else "KQkq")
        starts = [usual, *fens]
        games = [random_game(kind(starts[i % len(starts)]), rng) for i in range(count)]
        self.check_positions(variant, games)
        self.check_games(variant, games)

    def test_antichess(self):
        self.check("antichess", 40, "8/pp4pp/8/8/8/8/PP4PP/8 w - - 0 1")

    def test_suicide(self):
        self.check("suicide", 40, "8/p5pp/8/8/8/8/P6P/8 w - - 0 1")

    def test_giveaway(self):
        self.check("giveaway", 30, "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1")

    def test_chess(self):
        self.check("chess", 10, "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1")

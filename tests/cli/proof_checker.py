"""Checks the text form of a win with python-chess and docs/proofs.md, and nothing of Largesse's."""

import chess
import chess.variant


class FalseProof(Exception):
    pass


def victim(board, move):
    if board.is_en_passant(move):
        return move.to_square ^ 8
    return move.to_square if board.is_capture(move) else None


class Checker:
    def __init__(self, text):
        lines = text.splitlines()
        header = dict(line.split(" ", 1) for line in lines[:5])
        assert header["largesse-proof"] == "1" and header["stalemate"] == "win"
        self.takeme = {"antichess": False, "takeme": True}[header["variant"]]
        self.root = chess.variant.AntichessBoard(header["root"])
        self.winner = {"white": chess.WHITE, "black": chess.BLACK}[header["winner"]]
        self.decisions = {}
        for line in lines[5:]:
            words = line.split()
            key = (" ".join(words[:4]), words[4] if len(words) == 6 else "move")
            self.decisions.setdefault(key, []).append(chess.Move.from_uci(words[-1]))
        self.quiet_runs = {}

    def choose(self, board, kind, options):
        chosen = [move for move in self.decisions.get((board.epd(), kind), []) if move in options]
        if len(chosen) != 1 and len(options) != 1:
            raise FalseProof(f"no {kind} in {board.epd()}")
        return (chosen or options)[0]

    def branches(self, board):
        legal = list(board.legal_moves)
        proving = board.turn == self.winner
        own = self.choose(board, "move", legal) if proving else None
        if not (self.takeme and board.is_capture(legal[0])):
            return [own] if proving else legal
        ways = {}
        for move in legal:
            ways.setdefault(victim(board, move), {}).setdefault(move.from_square, []).append(move)
        if proving:
            return [
                own if own in moves else self.choose(board, "promotion", moves)
                for moves in ways[victim(board, own)].values()
            ]
        allowed = []
        for by_origin in ways.values():
            captures = [move for moves in by_origin.values() for move in moves]
            pick = self.choose(board, "capturer", captures) if len(by_origin) > 1 else captures[0]
            allowed += by_origin[pick.from_square]
        return allowed

    def quiet_run(self, board):
        """The most quiet plies that can follow with the game still going on; -1 if it is won."""
        if not any(board.legal_moves):
            if board.turn != self.winner:
                raise FalseProof(f"lost in {board.epd()}")
            return -1
        key = board.epd()
        if key not in self.quiet_runs:
            self.quiet_runs[key] = None
            longest = 0
            for move in self.branches(board):
                board.push(move)
                run = self.quiet_run(board)
                longest = max(longest, run + 1 if board.halfmove_clock else 0)
                board.pop()
            self.quiet_runs[key] = longest
        if self.quiet_runs[key] is None:
            raise FalseProof(f"{key} repeats")
        if board.halfmove_clock + self.quiet_runs[key] >= 100:
            raise FalseProof(f"fifty moves from {key}")
        return self.quiet_runs[key]

    def check(self):
        return self.quiet_run(self.root)

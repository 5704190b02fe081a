"""The handler that makes lichess-bot give odds, and play nothing else."""

import os
import runpy
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import chess
from support import PROGRAM, ROOT, ProgramTest

KNIGHT = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1"
BLACKS_ROOK = "1nbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
OTHER_KNIGHT = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKB1R w KQkq - 0 1"


class OddsBotTest(ProgramTest):
    def test_it_accepts_only_the_ladders_starts_and_only_as_the_giver(self):
        path = f"{Path(PROGRAM).parent}{os.pathsep}{os.environ['PATH']}"
        self.enterContext(mock.patch.dict(os.environ, {**self.env, "PATH": path}))
        handlers = runpy.run_path(ROOT / "examples/lichess_bot/extra_game_handlers.py")
        accepted = [
            (fen, color)
            for fen in (KNIGHT, BLACKS_ROOK, OTHER_KNIGHT, chess.STARTING_FEN, "startpos")
            for color in ("white", "black")
            if handlers["is_supported_extra"](SimpleNamespace(initial_fen=fen, color=color))
        ]
        self.assertEqual(accepted, [(KNIGHT, "black"), (BLACKS_ROOK, "white")])

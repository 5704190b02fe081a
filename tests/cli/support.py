"""What the end-to-end tests share.

Run one file with: python -m unittest discover -s tests/cli -p test_pgn.py
"""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import chess.variant

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = str(Path(os.environ.get("LARGESSE", ROOT / "build" / "largesse")).resolve())
SAMPLES = ROOT / "tests" / "samples"
# Törngren's study, which only 1.h3 wins.
TORNGREN = "8/8/p7/8/8/8/7P/8 w - - 0 1"


def skip_aloud(reason):
    print(f"SKIPPED: {reason}", file=sys.stderr)
    raise unittest.SkipTest(reason)


def shared(name):
    """The path of a file in ../shared; the test is skipped if it is absent."""
    path = ROOT.parent / "shared" / name
    if not path.exists():
        skip_aloud(f"../shared/{name} is absent")
    return path


def board_after(line, variant="antichess"):
    board = chess.variant.find_variant(variant)()
    for san in line.split():
        board.push_san(san)
    return board


class ProgramTest(unittest.TestCase):
    """Gives each test a scratch `folder`, and an `env` whose data folder `data` lies in it."""

    program = PROGRAM

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="largesse-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.data = self.folder / "data"
        self.env = {**os.environ, "LARGESSE_DATA": str(self.data)}

    def largesse(self, *args, stdin="", status=0, timeout=120):
        """Run the program in `folder`, check its exit status, and return the finished process."""
        done = subprocess.run(
            [self.program, *map(str, args)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=self.folder,
            env=self.env,
            timeout=timeout,
            check=False,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def answers(self, *args, **options):
        """Every object that a command prints under --json."""
        lines = self.largesse(*args, "--json", **options).stdout.split("\n")
        return [json.loads(line) for line in lines if line]

    def answer(self, *args, **options):
        """The one object that a command prints under --json."""
        (only,) = self.answers(*args, **options)
        return only

    def start(self, *args, **options):
        """Start the program with pipes, unless told otherwise; it ends with the test."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        settings = {**pipes, "encoding": "utf-8", "cwd": self.folder, "env": self.env, **options}
        process = self.enterContext(subprocess.Popen([self.program, *map(str, args)], **settings))
        self.addCleanup(process.kill)
        return process

"""scripts/best_first.py, from an empty tree to a file that steers the solver."""

import json
import subprocess
import sys

from support import PROGRAM, ROOT, ProgramTest


class BestFirstTest(ProgramTest):
    def grow(self, *words, status=0):
        command = [sys.executable, ROOT / "scripts" / "best_first.py", PROGRAM, "tree.json", *words]
        done = subprocess.run(
            command, capture_output=True, text=True, cwd=self.folder, env=self.env, check=False
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def test_a_tree_is_resumed_and_the_solver_takes_its_pgn(self):
        line = ("--moves", "d3", "--nodes", "20000")
        self.grow("black", *line, "--steps", "20")
        shown = self.grow("black", *line, "--steps", "20", "--pgn", "tree.pgn").stdout
        self.assertRegex(shown, r"^1\.\.\. g5 \+15\.00 \(\d+\).*\n2\. Bxg5 \+15\.00")
        nodes = json.loads((self.folder / "tree.json").read_text())["nodes"]
        self.assertEqual(next(iter(nodes.values()))["visits"], 40)
        solved = self.answer("solve", "--moves", "d3", "--no-book", "--steer-file", "tree.pgn")
        self.assertEqual(solved["value"], "win")
        self.assertIn("1. d3 g5 2. Bxg5", (self.folder / "tree.pgn").read_text())

    def test_scores_are_the_attackers_whoever_moves(self):
        shown = self.grow("white", "--moves", "d3 g5", "--steps", "2").stdout
        self.assertRegex(shown, r"^2\. Bxg5 -15\.00")

    def test_refusals_leave_the_tree_alone(self):
        self.grow("black", "--moves", "d3", "--steps", "1")
        before = (self.folder / "tree.json").read_bytes()
        self.assertIn("white attacks", self.grow("white", "--steps", "1", status=1).stderr)
        self.assertIn("'e5'", self.grow("black", "--moves", "e5", status=2).stderr)
        self.assertIn("--steps", self.grow("black", "--moves", "e3", status=2).stderr)
        self.assertEqual((self.folder / "tree.json").read_bytes(), before)

"""How the program ends when the world goes wrong, and how it refuses input past its limits."""

import json
import os
import resource
import signal
import time
from pathlib import Path

from support import SAMPLES, TORNGREN, ProgramTest, skip_aloud
from table_support import TableTest

GAME = '[Variant "Antichess"]\n\n1. e3 {a note} b5 2. Bxb5 *\n\n'
MEMORY_CAP = 256 << 20


class TroubleTest(ProgramTest):
    def test_a_pipe_that_closes_midway(self):
        (self.folder / "a.pgn").write_text(GAME * 5000, encoding="utf-8")
        process = self.start("pgn", "a.pgn")
        process.stdout.readline()
        process.stdout.close()
        self.assertEqual(
            process.stderr.read(), "largesse: stopped, because the output was closed\n"
        )
        self.assertEqual(process.wait(), 1)

    def assert_every_command_reports(self, output, message):
        proof = SAMPLES / "torngren-1.lgp"
        for words in (
            ("--help",),
            ("position",),
            ("pgn", "-"),
            ("perft", 2),
            ("analyse", "--nodes", 100),
            ("solve", "--moves", "d4", "--hash", 16),
            ("book", "--lines"),
            ("proof", "export", proof),
            ("study", "--fen", TORNGREN, "--hash", 16),
            ("review", "-", "--time", 0.01, "--hash", 16),
            ("puzzles", "--built-in"),
            ("odds", "fair", 1800, 1100),
            ("tables", "list"),
            ("play",),
        ):
            with self.subTest(words):
                process = self.start(*words, stdout=output)
                self.assertEqual(process.communicate(GAME)[1].splitlines()[-1], message)
                self.assertEqual(process.returncode, 1)

    def test_every_command_reports_a_closed_pipe(self):
        reading, writing = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, writing)
        self.assert_every_command_reports(
            writing, "largesse: stopped, because the output was closed"
        )

    def test_every_command_reports_a_full_disk(self):
        if not Path("/dev/full").exists():
            skip_aloud("there is no /dev/full")
        with open("/dev/full", "w") as full:
            self.assert_every_command_reports(
                full, "largesse: cannot write the output: No space left on device"
            )

    def test_ctrl_c_keeps_whole_games(self):
        (self.folder / "a.pgn").write_text(GAME * 20000, encoding="utf-8")
        process = self.start("pgn", "a.pgn", "--json")
        process.stdout.readline()
        time.sleep(0.3)  # It is then waiting to write to a full pipe.
        process.send_signal(signal.SIGINT)
        games = [json.loads(line) for line in process.stdout]
        self.assertLess(len(games), 19000)
        self.assertIn("interrupted", process.stderr.read())
        self.assertEqual(process.wait(), 130)

    def test_ctrl_c_ends_a_wait_for_input_without_a_half_game(self):
        process = self.start("pgn", "-", "--json")
        process.stdin.write(GAME + "1. e4 e5\n")
        process.stdin.flush()
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(timeout=60), 130)
        self.assertEqual(process.stdout.read(), "")


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


class LimitsTest(TableTest):
    """Under a memory cap, each refusal names its limit and the program goes on."""

    def setUp(self):
        super().setUp()
        # Otherwise glibc reserves 64 MB of addresses for each thread, which the cap counts.
        self.env["MALLOC_ARENA_MAX"] = "1"

    def said_under_cap(self, text, *words):
        return "".join(self.start(*words, preexec_fn=cap_memory).communicate(text))

    def test_games(self):
        for name, moves in (
            ("plies", "Nf3 Nf6 Ng1 Ng8 " * 2_200_000),
            ("text", " " * 34_000_000),
            ("nesting", "e4 " + "(d4 d5 (e5 " * 100_000),
            ("comment", "e4 {" + "x" * 2_000_000 + "}"),
        ):
            with self.subTest(name):
                said = self.said_under_cap(f'[Event "a"]\n{moves} *\n{GAME}', "pgn", "-")
                self.assertIn("past the limit", said)
                self.assertIn("2. Bxb5", said)

    def test_lines(self):
        huge = "x" * 20_000_000
        for words, text, refusal, answer in (
            (("engine",), f"{huge}\nuci\n", "longer than", "uciok"),
            (("engine",), f"xboard\n{huge}\nping 7\n", "longer than", "pong 7"),
            (("position", "-"), f"{huge}\n{TORNGREN}\n", "limit", "h3 h4"),
        ):
            with self.subTest(answer):
                said = self.said_under_cap(text, *words)
                self.assertIn(refusal, said)
                self.assertIn(answer, said)

    def test_the_caches_of_the_tables_leave_room_to_work(self):
        said = self.said_under_cap("", "study", "--fen", TORNGREN, "--hash", 16, "--threads", 1)
        self.assertIn("Sound", said)
        self.assertNotIn("memory", said)

    def test_bodies(self):
        self.serve("--threads", 1, preexec_fn=cap_memory)
        for route in ("games", "import", "proof"):
            self.assert_refused(
                self.host.send("POST", f"/api/{route}", b" " * (33 << 20)), 413, "too-large"
            )
        self.assertEqual(self.host.game().play("e2e3")["plies"], 1)

"""`largesse solve` when it is stopped, resumed, short of memory or short of disk."""

import os
import resource
import signal
import subprocess

from support import PROGRAM, TORNGREN, ProgramTest, skip_aloud

SMALL = ("--threads", 1, "--hash", 64)
# Black wins, in some tens of thousands of nodes.
WON = ("--moves", "Nc3 Nh6 h3", "--stalemate", "fewer")


def from_a_later_release(path, version_at, version):
    later = bytearray(path.read_bytes())
    later[version_at] = version
    path.write_bytes(later)
    return bytes(later)


class StopsTest(ProgramTest):
    def test_a_search_that_forgot_writes_no_cycle(self):
        fen = "7r/5k2/5n2/2P4p/8/2p5/5P1P/5B1R w - - 0 21"
        answer = self.answer("solve", "--threads", 1, "--no-book", "--hash", 1, "--fen", fen)
        self.assertEqual((answer["value"], answer["verified"]), ("loss", True))

    def test_the_time_limit_stops_the_building_of_tables(self):
        done = self.largesse("solve", "--time", 0.2, "--fen", "8/1pp5/8/8/8/8/5PP1/8 w - -")
        self.assertIn("Unknown", done.stdout)
        self.assertIn("stopped while building", done.stderr)
        self.assertEqual(list(self.data.rglob("PPvPP.table")), [])

    def test_a_draw_without_a_proof_says_so(self):
        large = ("--fen", "7k/8/8/8/8/8/8/KK6 w - - 90 60", "--no-tables", "--threads", 1)
        self.assertIn("not verified", self.largesse("solve", *large, "--hash", 1).stdout)
        for hash_mb, verified in ((1, False), (256, True)):
            answer = self.answer("solve", *large, "--hash", hash_mb)
            self.assertEqual((answer["value"], answer["verified"]), ("draw", verified))
            self.assertEqual(answer["proof_size"] > 0, verified)

    def test_a_checkpoint_that_cannot_be_written_costs_no_answer(self):
        done = subprocess.run(
            [PROGRAM, "solve", *WON, "--nodes", "5000", "--checkpoint", "search", "--json"],
            capture_output=True,
            text=True,
            cwd=self.folder,
            env=self.env,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
            check=True,
        )
        self.assertIn('"unknown"', done.stdout)
        self.assertIn("cannot write", done.stderr)
        self.assertEqual(list(self.folder.glob("search*")), [])

    def test_ctrl_c_in_the_search_for_the_quickest_win_keeps_the_win(self):
        options = ("--shortest", "--time", 1000, "--no-tables", "--proof", "won.lgp")
        search = self.start("solve", *SMALL, *WON, *options)
        while "seeking a better proof" not in (line := search.stderr.readline()):
            self.assertTrue(line)
        search.send_signal(signal.SIGINT)
        printed, _ = search.communicate(timeout=60)
        self.assertIn("Black wins.", printed)
        self.assertIn("The quickest win is unknown.", printed)
        self.assertEqual(self.answer("proof", "verify", "won.lgp")["winner"], "black")

    def test_a_checkpoint_of_a_later_release_is_left_alone(self):
        self.largesse("solve", *SMALL, *WON, "--nodes", 2000)
        (checkpoint,) = (self.data / "solved").glob("*.checkpoint")
        later = from_a_later_release(checkpoint, 16, 2)
        for limit, verdict in ((("--nodes", 2000), "Unknown"), ((), "Black wins")):
            done = self.largesse("solve", *SMALL, *WON, *limit)
            self.assertIn(verdict, done.stdout)
            self.assertRegex(done.stderr, "left alone.*version 2, from a later Largesse")
        refusal = self.largesse(
            "solve", *SMALL, *WON, "--no-book", "--checkpoint", checkpoint, status=1
        )
        self.assertIn("later Largesse", refusal.stderr)
        self.assertEqual(checkpoint.read_bytes(), later)

    def test_proofs_of_a_later_release_are_left_alone(self):
        self.largesse("solve", *SMALL, *WON, "--nodes", 2000)
        self.largesse("solve", *SMALL, *WON)
        (kept,) = (self.data / "library").glob("*.lgp")
        later = from_a_later_release(kept, 8, 3)
        self.largesse("solve", *SMALL, *WON, "--nodes", 2000)
        self.assertIn("later Largesse", self.largesse("solve", *SMALL, *WON).stderr)
        self.assertEqual(kept.read_bytes(), later)

        split = ("jobs", "split", "work", "--fen", TORNGREN, "--winner", "white", "--count", 1)
        self.largesse(*split, "--nodes", 1, "--no-tables")
        (job,) = (self.folder / "work").glob("*.job")
        job.with_suffix(".lgp").write_bytes(later)
        self.assertIn("left alone", self.largesse("jobs", "run", job, status=1).stderr)
        self.assertEqual(job.with_suffix(".lgp").read_bytes(), later)

    def test_it_takes_only_the_cores_that_it_is_given(self):
        if not hasattr(os, "sched_setaffinity") or len(os.sched_getaffinity(0)) < 2:
            skip_aloud("there is no second core to withhold")
        one = {min(os.sched_getaffinity(0))}
        options = ("--no-book", "--no-tables", "--hash", 64)
        search = self.start("solve", *options, preexec_fn=lambda: os.sched_setaffinity(0, one))
        self.assertIn("nodes", search.stderr.readline())
        threads = [len(os.listdir(f"/proc/{search.pid}/task")) for _ in range(2000)]
        self.assertEqual(max(threads), 1)

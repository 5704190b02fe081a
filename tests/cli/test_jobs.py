"""Splitting a proof into jobs, running them with GNU parallel, and merging them."""

import json
import shutil
import subprocess

from support import PROGRAM, SAMPLES, ProgramTest, skip_aloud

FORK = "e4 b5 Bxb5 Nf6 Bxd7 Nxe4"
FORK_NAME = "e2e4-b7b5-f1b5-g8f6-b5d7-f6e4"
SMALL = ("--threads", "1", "--hash", "64", "--no-book")
OPENING = ("--moves", "Nc3 Nh6 h3 Ng4 hxg4 Rg8 Rxh7 f5")


class JobsTest(ProgramTest):
    def split(self, *args):
        self.answer("jobs", "split", "work", *SMALL, *args)
        return sorted((self.folder / "work").glob("*.job"))

    def merge(self, status):
        return self.answer("jobs", "merge", "work", *SMALL, "--proof", "whole.lgp", status=status)

    def run_job(self, job, *args, status=0):
        return self.answer("jobs", "run", job, *SMALL, *args, status=status)

    def run_in_parallel(self, jobs):
        if not shutil.which("parallel"):
            skip_aloud("GNU parallel is absent")
        command = ["parallel", "-j2", "-q", PROGRAM, "jobs", "run", "--json", *SMALL, ":::", *jobs]
        env = {**self.env, "PARALLEL_HOME": str(self.folder)}
        done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def assert_merges(self, winner):
        merged = self.merge(status=0)
        checked = self.answer("proof", "verify", "whole.lgp")
        self.assertEqual((checked["winner"], checked["size"]), (winner, merged["proof_size"]))

    def test_lost_damaged_and_repeated_jobs_are_reported_and_cost_nothing(self):
        jobs = self.split(*OPENING, "--winner", "black", "--nodes", 1, "--count", 3)
        self.assertGreaterEqual(len(jobs), 3)
        missing, damaged, stopped = jobs[:3]
        self.run_in_parallel([damaged, *jobs[3:]])
        proof = damaged.with_suffix(".lgp")
        proof.write_bytes(proof.read_bytes()[:-3])
        self.assertEqual(self.run_job(stopped, "--nodes", 1, status=1)["state"], "stopped")

        report = self.merge(status=1)
        for state, job in (("missing", missing), ("damaged", damaged), ("stopped", stopped)):
            self.assertEqual(report[state], [f"work/{job.name}"])
        self.assertFalse((self.folder / "whole.lgp").exists())

        results = self.run_in_parallel(jobs)
        self.assertEqual({result["state"] for result in results}, {"proved"})
        self.assertEqual(sum(not result["repeated"] for result in results), 3)
        self.assert_merges("black")

    def test_jobs_are_named_after_their_moves(self):
        jobs = self.split("--moves", FORK, "--winner", "black", "--nodes", 1, "--count", 2)
        self.assertEqual([job.stem for job in jobs], [f"{FORK_NAME}-d7c8", f"{FORK_NAME}-d7e8"])

    def test_a_refuted_job_sends_the_next_split_another_way(self):
        wrong = ("--moves", "d3", "--winner", "black", "--steer", "e6")
        jobs = self.split(*wrong, "--nodes", 1, "--count", 2)
        (bishop_to_h6,) = (job for job in jobs if "/4p2B/" in job.read_text())
        self.assertEqual(self.run_job(bishop_to_h6)["state"], "refuted")
        self.assertEqual(self.merge(status=1)["refuted"], [f"work/{bishop_to_h6.name}"])
        self.assertEqual(self.split("--nodes", 1000000, "--time", 100), [])
        self.assertEqual(self.merge(status=0)["move"], "g7g5")

    def test_a_folder_holds_one_search(self):
        self.split(*OPENING, "--winner", "black", "--nodes", 1, "--count", 2)
        refusal = self.largesse("jobs", "split", "work", "--moves", "Nc3", status=1)
        self.assertIn("another search", refusal.stderr)

    def test_the_sample_folders_merge(self):
        for sample in ("jobs", "jobs-2"):
            with self.subTest(sample):
                shutil.rmtree(self.folder / "work", ignore_errors=True)
                shutil.copytree(SAMPLES / sample, self.folder / "work")
                while jobs := self.answer("jobs", "next", "work", *SMALL)["jobs"]:
                    self.assertIn(self.run_job(jobs[0])["state"], ("proved", "refuted"))
                self.assert_merges("black")

    def test_the_first_versions_jobs_gain_their_moves_and_keep_their_work(self):
        shutil.copytree(SAMPLES / "jobs", self.folder / "work")
        begun = min((self.folder / "work").glob("*.job"))
        self.assertEqual(self.run_job(begun, "--nodes", 1, status=1)["state"], "stopped")
        self.assertIn("jobs split", self.largesse("status", "work", status=1).stderr)
        jobs = self.split("--nodes", 1, "--count", 2)
        self.assertEqual((len(jobs), jobs[0]), (2, begun))
        self.assertEqual(len(self.answer("status", "work")["tree"]["children"]), 2)
        for job in jobs:
            self.assertEqual(self.run_job(job)["state"], "proved")
        self.assert_merges("black")

    def test_a_plan_cannot_name_a_file_elsewhere(self):
        self.split("--moves", FORK, "--winner", "black", "--nodes", 1, "--count", 2)
        plan = self.folder / "work" / "plan.json"
        plan.write_text(plan.read_text().replace(f"{FORK_NAME}-d7c8", "../a"))
        self.assertIn("plan.json: a name", self.largesse("jobs", "next", "work", status=1).stderr)

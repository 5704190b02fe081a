"""Rounds of `jobs next`, with nobody watching. The built-in book has nothing of suicide."""

import json

from support import ProgramTest

SMALL = ("--threads", 1, "--hash", 64)
FORK = "e4 b5 Bxb5 Nf6 Bxd7 Nxe4"


class RoundsTest(ProgramTest):
    def split(self, moves, *args, rules=("--variant", "suicide")):
        position = (*rules, "--moves", moves, "--winner", "black")
        self.answer("jobs", "split", "work", *SMALL, *position, "--nodes", 1, "--count", 2, *args)

    def next(self, count=1, nodes=50):
        limits = ("--count", count, "--nodes", nodes)
        return self.answer("jobs", "next", "work", *SMALL, *limits)["jobs"]

    def run_job(self, job, nodes, *args):
        process = self.start("jobs", "run", job, *SMALL, "--nodes", nodes, "--json", *args)
        return json.loads(process.communicate(timeout=120)[0])["state"]

    def finish(self, nodes, count=1):
        for _ in range(30):
            jobs = self.next(count)
            if not jobs:
                return self.answer("jobs", "merge", "work", *SMALL)
            for job in jobs:
                self.run_job(job, nodes)
        return self.fail("the rounds do not end")

    def files(self, pattern):
        return sorted(path.name for path in (self.folder / "work").glob(pattern))

    def children(self, *line):
        return {n["san"]: n for n in self.answer("status", "work", *line)["tree"]["children"]}

    def test_a_hard_job_is_split_and_its_parts_are_joined(self):
        self.split(FORK)
        first = self.next(count=9)
        self.assertEqual(self.next(count=9), first)  # what has not been run is not hard
        (hard,) = (job for job in first if job.endswith("d7e8.job"))
        (easy,) = (job for job in first if job.endswith("d7c8.job"))
        self.assertEqual(self.run_job(hard, 200), "stopped")
        self.assertEqual(self.run_job(easy, 100000), "proved")
        self.assertEqual(self.next(count=2), [hard, "work/plan.job"])
        *parts, again, root = self.next(count=4)
        self.assertEqual((again, root), (hard, "work/plan.job"))
        self.assertGreater(len(parts), 1)
        self.assertTrue(all(part.startswith(hard.removesuffix(".job") + "-") for part in parts))

        tree = self.children()
        self.assertEqual((tree["Bxc8"]["state"], tree["Bxe8"]["state"]), ("proved", "open"))
        self.assertIn("split", tree["Bxe8"]["note"])
        self.assertGreater(tree["Bxc8"]["work"], 100)
        gaps = self.answer("jobs", "merge", "work", *SMALL, status=1)
        self.assertEqual((gaps["proved"], gaps["missing"]), ([easy], parts))

        while parts := [job for job in self.next() if job not in (hard, root)]:
            for part in parts:
                self.assertNotEqual(self.run_job(part, 1000000), "stopped")
        self.assertTrue(self.finish(1)["verified"])
        self.assertEqual(self.files("e2e4*.checkpoint*"), [])
        self.assertEqual(self.answer("status", "work")["state"], "finished")

    def test_poor_moves_do_not_keep_the_rounds_going_for_ever(self):
        self.split("Nc3 Nh6 h3 Ng4 hxg4 Rg8 Rxh7 f5")
        self.assertEqual(self.finish(4000, count=4)["value"], "loss")

    def test_a_plan_follows_its_search_to_a_better_move_but_not_from_a_given_one(self):
        for given, kept in (((), False), (("--steer", "a6"), True)):
            with self.subTest(given):
                self.setUp()
                self.split("Nf3", "--steer", "a6")
                if not given:
                    self.largesse("steer", "work", "--free", "a6")
                self.next()
                self.assertEqual(self.run_job("work/plan.job", 50000), "stopped")
                self.next()
                self.assertEqual("a6" in self.children(), kept)

    def test_a_plan_stays_until_something_has_run(self):
        self.split("Nf3", "--nodes", 20000, "--count", 20)
        plan = (self.folder / "work" / "plan.json").read_text()
        self.next()
        self.assertEqual((self.folder / "work" / "plan.json").read_text(), plan)

    def test_advice_changes_a_plans_move(self):
        self.split("d3", "--steer", "a6")
        self.largesse("steer", "work", "--to", "h6")
        self.assertTrue(all(job.startswith("work/d2d3-h7h6-") for job in self.next()[:-1]))
        self.assertEqual(list(self.children()), ["h6"])

    def test_a_refuted_job_leads_to_other_moves(self):
        self.split("d3", "--steer", "e6")
        (bishop_to_h6,) = (job for job in self.next() if "-c1h6" in job)
        self.assertEqual(self.run_job(bishop_to_h6, 1000000), "refuted")
        self.assertEqual(self.children("--line", "e6")["Bh6"]["state"], "refuted")
        self.assertFalse([job for job in self.next(nodes=100000) if "-e7e6" in job])
        self.assertEqual(self.finish(100000)["move"], "g7g5")

    def test_machines_share_through_the_folder_and_results_reach_the_library(self):
        self.split(FORK)
        *parts, root = self.next()
        for part in parts:
            self.assertEqual(self.run_job(part, 1000000, "--data", "first"), "proved")
        self.assertEqual(self.run_job(root, 1, "--data", "second"), "proved")
        book = ("book", "--variant", "suicide", "--moves", "e4")
        self.assertEqual(self.answer(*book)["value"], "unknown")
        self.assertEqual(self.next(), [])
        self.assertEqual(self.answer(*book)["value"], "win")

    def test_a_running_job_is_left_to_run(self):
        self.split("b3", rules=())
        job = self.next()[0]
        process = self.start("jobs", "run", job, *SMALL, "--no-tables")
        self.assertIn("nodes", process.stderr.readline())
        self.assertNotIn(job, self.next())
        self.assertEqual(self.run_job(job, 1), "running")
        self.assertEqual(self.answer("status", "work")["state"], "running")

    def test_take_me_needs_no_library(self):
        self.split("e4 b5 Bxb5 Nf6", rules=("--variant", "takeme"))
        self.assertEqual(self.answer("status", "work")["tree"]["state"], "open")
        self.assertTrue(self.finish(20000, count=4)["verified"])

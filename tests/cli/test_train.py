"""Self-play and the trainer, from no network to one that the engine loads."""

import re

from support import ROOT, SAMPLES, ProgramTest

SAMPLE_BYTES = 32


class TrainTest(ProgramTest):
    def selfplay(self, name, samples, *options, status=0):
        quick = ("--nodes", 60, "--threads", 2, "--samples", samples)
        return self.largesse("train", "selfplay", name, *quick, *options, status=status)

    def held_out_error(self, *options):
        said = self.largesse("train", "fit", "--width", 64, *options).stdout
        return float(re.search(r"and ([\d.]+) held out", said)[1])

    def test_training_lowers_the_error_on_unseen_games(self):
        for variant in ("antichess", "chess"):
            with self.subTest(variant):
                self.selfplay(variant, 20000, "--variant", variant, "--network", "none")
                untrained = self.held_out_error("--rate", 0, "--epochs", 1, "0.lgnet", variant)
                trained = self.held_out_error("--threads", 2, "--epochs", 16, "1.lgnet", variant)
                self.assertLess(trained, 0.9 * untrained)
                # Going on from the saved file starts where training ended, so quantising kept it.
                again = ("--from", "1.lgnet", "--rate", 0, "--epochs", 1, "2.lgnet", variant)
                self.assertAlmostEqual(self.held_out_error(*again), trained, delta=0.1 * trained)

    def test_a_generation_follows_the_last(self):
        small = ("--samples", 300, "--nodes", 60, "--epochs", 1, "--width", 64, "nets")
        self.assertIn("Generation 1", self.largesse("train", "generation", *small).stdout)
        said = self.largesse("train", "generation", *small).stdout
        self.assertIn("Generation 2", said)
        self.assertGreaterEqual(int(re.search(r"From (\d+) samples", said)[1]), 600)
        names = sorted(path.name for path in (self.folder / "nets").iterdir())
        self.assertEqual(names, ["1.lgnet", "1.samples", "2.lgnet", "2.samples"])

    def test_self_play_resumes_after_a_cut_write(self):
        self.selfplay("a", 100)
        path = self.folder / "a"
        whole = path.read_bytes()
        path.write_bytes(whole + b"cut")
        self.selfplay("a", len(whole) // SAMPLE_BYTES + 100)
        longer = path.read_bytes()
        self.assertTrue(longer.startswith(whole))
        self.assertGreater(len(longer), len(whole))
        self.assertEqual(len(longer) % SAMPLE_BYTES, 0)
        self.held_out_error("a.lgnet", "a")

    def test_the_wrong_file_is_refused_and_left_alone(self):
        (self.folder / "notes").write_text("my notes " * 20)
        self.assertIn("not a file of samples", self.selfplay("notes", 10, status=1).stderr)
        self.assertEqual((self.folder / "notes").read_text(), "my notes " * 20)
        self.selfplay("a", 100)
        self.assertIn(
            "another variant", self.selfplay("a", 10, "--variant", "chess", status=1).stderr
        )
        with (self.folder / "a").open("ab") as file:
            file.write(b"\xff" * SAMPLE_BYTES)
        self.assertIn("is damaged", self.largesse("train", "fit", "x", "a", status=1).stderr)

    def test_a_network_does_not_go_on_with_the_other_game(self):
        chess = next((ROOT / "data/networks").glob("chess-*"))
        fit = ("train", "fit", "x.lgnet", SAMPLES / "version1.samples", "--from", chess)
        self.assertIn("cannot share a network", self.largesse(*fit, status=1).stderr)

    def test_a_network_with_one_bucket_is_given_four_and_judges_as_before(self):
        (small,) = (ROOT / "data/networks").glob("levels-*")
        unchanged = ("--from", small, "--rate", 0, "--epochs", 1)
        self.largesse("train", "fit", "x.lgnet", SAMPLES / "version1.samples", *unchanged)
        self.assertGreater((self.folder / "x.lgnet").stat().st_size, 3 * small.stat().st_size)
        for fen in (
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR",
            "1n2k3/pp4pp/8/8/8/8/PP4PP/3RK3",
        ):
            search = ("analyse", "--fen", f"{fen} w - - 0 1", "--no-book", "--threads", 1)
            before, after = (
                self.answer(*search, "--depth", 7, "--network", network)
                for network in (small, "x.lgnet")
            )
            self.assertEqual((after["score"], after["nodes"]), (before["score"], before["nodes"]))

    def test_a_network_may_keep_to_one_bucket(self):
        (small,) = (ROOT / "data/networks").glob("levels-*")
        (large,) = (ROOT / "data/networks").glob("antichess-*")
        fit = ("train", "fit", "x.lgnet", SAMPLES / "version1.samples", "--one-bucket", "--from")
        self.largesse(*fit, small, "--rate", 0, "--epochs", 1)
        self.assertEqual((self.folder / "x.lgnet").read_bytes(), small.read_bytes())
        self.assertIn("one with four", self.largesse(*fit, large, status=1).stderr)

    def test_samples_of_version_1_are_read(self):
        said = self.largesse("train", "fit", "x.lgnet", SAMPLES / "version1.samples").stdout
        self.assertIn("From 64 samples", said)

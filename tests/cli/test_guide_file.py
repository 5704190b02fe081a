"""The guide's file: damage is refused, and what a later release wrote is left alone."""

import lzma
import random

from support import ROOT, SAMPLES, ProgramTest

SOLVE = ("solve", "--moves", "d4", "--no-book", "--no-tables", "--hash", 16, "--guide", "a.guide")
FIRST_VERSION = lzma.decompress((SAMPLES / "solver-1.guide.xz").read_bytes())
BUILT_IN = (ROOT / "data/solver.guide").read_bytes()


def overwritten(guide, at, part):
    return guide[:at] + part + guide[at + len(part) :]


class GuideFileTest(ProgramTest):
    def refusal(self, guide):
        (self.folder / "a.guide").write_bytes(guide)
        return self.largesse(*SOLVE, status=1).stderr

    def test_an_overwritten_or_cut_guide_is_refused(self):
        size = 199 * 1024
        parts = (bytes(size), b"\xff" * size, b"notes " * 100, random.Random(1).randbytes(size))
        for guide in (FIRST_VERSION, BUILT_IN):
            for damaged in (guide[:-1], *(overwritten(guide, 5001, part) for part in parts)):
                self.assertRegex(self.refusal(damaged), "a.guide .* damaged")

    def test_the_checksum_finds_one_changed_bit(self):
        damaged = overwritten(BUILT_IN, 50000, bytes([BUILT_IN[50000] ^ 1]))
        self.assertIn("cut or damaged", self.refusal(damaged))

    def test_a_later_version_is_named_and_left_alone(self):
        later = overwritten(BUILT_IN, 8, b"\x07")
        self.assertIn("version 7", self.refusal(later))
        said = self.largesse("guide", "a.guide", "--lessons", 1, status=1).stderr
        self.assertIn("left alone", said)
        self.assertEqual((self.folder / "a.guide").read_bytes(), later)

    def test_training_carries_a_guide_of_version_1_over(self):
        (self.folder / "old.guide").write_bytes(FIRST_VERSION)
        self.largesse("guide", "a.guide", "--from", "old.guide", "--rate", 0, "--lessons", 1)
        old, new = (self.answer(*SOLVE[:-1], f, "--threads", 1) for f in ("old.guide", "a.guide"))
        self.assertEqual(new["nodes"], old["nodes"])

"""The signatures of the searches: on one thread, their counts of nodes are the same everywhere.

A change that is meant to alter a search or a network changes them here, and its commit says so.
"""

import lzma

from support import SAMPLES, TORNGREN, ProgramTest

ALONE = ("--threads", 1, "--hash", 16, "--no-book")
ENGINE = (
    (("--moves", "e3 b5", "--depth", 12), ("f1b5", 93, 985403)),
    (("--moves", "g3", "--nodes", 200000), ("g7g6", 22, 186005)),
    (("--variant", "takeme", "--depth", 9), ("b2b3", -24, 223980)),
    (("--variant", "codrus", "--depth", 9), ("g2g3", 14, 111282)),
    (("--variant", "chess", "--moves", "e4 c5", "--depth", 13), ("g1f3", 11, 57582)),
    (("--odds", "queen", "--nodes", 100000), ("d2d4", -972, 100000)),
)
SOLVER = (
    (("--moves", "d4"), ("e7e5", 49, 416)),
    (("--moves", "e4"), ("b7b5", 116, 973)),
    (("--moves", "d3"), ("g7g5", 129, 773)),
    (("--fen", TORNGREN), ("h2h3", 118, 3870)),
    (("--moves", "e3 d6", "--guide", "mobility"), ("d1g4", 16, 1655)),
)


class SignatureTest(ProgramTest):
    def search(self, *args):
        answer = self.answer("analyse", *ALONE, *args)
        return answer["move"], answer["score"], answer["nodes"]

    def solve(self, *args):
        answer = self.answer("solve", *ALONE, "--no-tables", *args)
        return answer["move"], answer["proof_size"], answer["nodes"]

    def unpack(self, name):
        (self.folder / name).write_bytes(lzma.decompress((SAMPLES / f"{name}.xz").read_bytes()))
        return name

    def test_bench(self):
        lines = self.answers("bench", "--only", "search", "--search-depth", 10)
        nodes = {line["variant"]: line["nodes"] for line in lines}
        self.assertEqual(nodes, {"antichess": 1502417, "chess": 112282})

    def test_the_engine(self):
        for args, signature in ENGINE:
            with self.subTest(args):
                self.assertEqual(self.search(*args), signature)

    def test_the_solver(self):
        for args, signature in SOLVER:
            with self.subTest(args):
                self.assertEqual(self.solve(*args), signature)

    def test_an_antichess_network_of_version_1_judges_as_it_did(self):
        network = ("--network", self.unpack("antichess-1.lgnet"))
        self.assertEqual(self.search(*network, "--depth", 7), ("d2d3", 82, 50181))

    def test_a_chess_network_of_version_2_judges_as_it_did(self):
        network = ("--variant", "chess", "--network", self.unpack("chess-2.lgnet"))
        self.assertEqual(self.search(*network, "--depth", 7), ("e2e3", 98, 1639))

    def test_a_guide_of_version_1_guesses_as_it_did(self):
        guide = ("--guide", self.unpack("solver-1.guide"))
        self.assertEqual(self.solve(*guide, "--moves", "e3 d6"), ("f1a6", 32, 124515))

"""docs/book-lines.md says just what the book holds."""

import re

from support import ROOT, ProgramTest

PAGE = (ROOT / "docs" / "book-lines.md").read_text(encoding="utf-8")


def rows(heading):
    """The cells of the first table under a heading."""
    section = PAGE.split(f"## {heading}\n")[1].split("\n## ")[0]
    table = re.search(r"(^\|.*\n)+", section, re.MULTILINE)[0]
    lines = re.findall(r"^\|(.*)\|$", table, re.MULTILINE)[2:]
    return [[cell.strip(" `") for cell in line.split("|")] for line in lines]


class BookLinesTest(ProgramTest):
    def moves(self, line):
        return {move["san"]: move for move in self.answer("book", "--moves", line)["moves"]}

    def size_in_parts(self, line):
        files = self.answers("book", "--lines")
        return sum(file["size"] for file in files if file["line"][: len(line)] == line)

    def assert_losing(self, line, table, count):
        listed = {row[0].removeprefix("1."): int(row[2].replace(",", "")) for row in table}
        lost = {
            san: move for san, move in self.moves(" ".join(line)).items() if move["value"] == "loss"
        }
        sizes = {
            san: move["proof_size"] or self.size_in_parts([*line, move["uci"]])
            for san, move in lost.items()
        }
        self.assertEqual(sizes, listed)
        self.assertGreaterEqual(len(listed), count)

    def test_the_losing_first_moves(self):
        self.assert_losing([], rows("First moves that lose"), 9)

    def test_the_losing_replies(self):
        self.assert_losing(["e2e3"], rows("Replies to 1.e3 that lose"), 18)

    def test_the_losing_replies_to_other_first_moves(self):
        table = rows("Replies to 1.b3, 1.g3 and 1.c4 that lose")
        self.assertEqual([row[0] for row in table], ["1.b3", "1.g3", "1.c4"])
        for first, listed in table:
            moves = self.moves(first.removeprefix("1."))
            lost = [san for san, move in moves.items() if move["value"] == "loss"]
            self.assertCountEqual(lost, listed.split())

    def test_the_open_lines(self):
        for line, listed in rows("Open lines"):
            found = [san for san, move in self.moves(line).items() if move["value"] != "loss"]
            self.assertCountEqual(found, listed.split())

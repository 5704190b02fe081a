"""--encoding, in every command that reads a user's PGN or EPD."""

from support import TORNGREN, ProgramTest

GAME = '[White "{}"]\n[Variant "Antichess"]\n\n1. e3 b5 *\n\n'


class EncodingTest(ProgramTest):
    def test_names_come_through(self):
        names = {"windows-1251": "Пётр", "koi8-r": "Пётр", "cp1255": "דן", "shift_jis": "表十"}
        for encoding, name in {**names, "iso-2022-jp": "表十", "utf-16": "😀"}.items():
            with self.subTest(encoding):
                (self.folder / "a.pgn").write_bytes(GAME.format(name).encode(encoding) * 2)
                games = self.answers("pgn", "a.pgn", "--encoding", encoding)
                self.assertEqual([game["tags"]["White"] for game in games], [name, name])

    def test_the_last_letter_of_a_file_is_kept(self):
        (self.folder / "a.epd").write_bytes(f"{TORNGREN} id שש".encode("cp1255"))
        done = self.largesse("position", "a.epd", "--format", "epd", "--encoding", "cp1255")
        self.assertIn("id שש;", done.stdout)

    def test_the_wrong_encoding_is_reported_at_its_line(self):
        text = GAME.format("Ada") + GAME.format("Пётр")
        (self.folder / "a.pgn").write_bytes(text.encode("windows-1251"))
        first, second = self.answers("pgn", "a.pgn", "--encoding", "utf-8", status=1)
        self.assertEqual(first["tags"]["White"], "Ada")
        self.assertEqual(second["error"], "a.pgn, line 6: the text is not in the given encoding")

    def test_an_unknown_encoding_is_a_wrong_command_line(self):
        done = self.largesse("pgn", "-", "--encoding", "klingon", status=2)
        self.assertIn('no encoding "klingon"', done.stderr)

    def test_every_reader_of_files_obeys_it(self):
        for name in ("a.pgn", "a.epd"):
            (self.folder / name).write_bytes(b"\xff\n")
        commands = [
            "position a.epd",
            "tables probe a.epd",
            "match self self --openings a.epd",
            "match self self --openings a.pgn",
            "review a.pgn",
            "puzzles a.pgn",
            "study a.pgn",
            "play --load a.pgn",
            "solve --steer-file a.pgn",
            "jobs split work --winner black --steer-file a.pgn",
        ]
        for command in commands:
            with self.subTest(command):
                done = self.largesse(*command.split(), "--encoding", "utf-8", status=1)
                self.assertIn("line 1: the text is not in the given encoding", done.stderr)

"""The framework, and the commands `position` and `perft`."""

import re
import xml.etree.ElementTree as ET

from support import TORNGREN, ProgramTest


class CommandLineTest(ProgramTest):
    def offers(self, *words):
        return self.largesse("complete", "--", *words).stdout.split()

    def commands(self, *path):
        """Every command that runs, as a list of words."""
        names = [word for word in self.offers(*path, "") if not word.startswith("-")]
        return [leaf for name in names for leaf in self.commands(*path, name)] or [path]

    def test_every_command_has_help_with_an_example_and_a_place_in_the_manual(self):
        manual = self.largesse("manual").stdout
        commands = self.commands()
        self.assertIn(("pgn",), commands)
        for words in commands:
            with self.subTest(words):
                title = " ".join(("largesse", *words))
                page = self.largesse(*words, "--help").stdout
                self.assertIn(f"Example:\n  {title}", page)
                self.assertIn(f'.SS "{title} ', manual)
                options = re.findall(r"(?m)^  (--[\w-]+)", page)
                self.assertEqual(options, self.offers(*words, "--"))

    def test_completion_offers_choices_and_leaves_files_to_the_shell(self):
        self.assertEqual(self.offers("position", "--variant", "c"), ["codrus", "chess"])
        self.assertEqual(self.offers("pgn", ""), [])

    def test_completion_goes_on_after_an_equals_sign(self):
        self.assertEqual(self.offers("position", "--variant=su"), ["--variant=suicide"])
        self.assertEqual(self.offers("position", "--variant", "=", "su"), ["suicide"])
        self.assertEqual(self.offers("position", "--giver", "="), ["white", "black"])
        self.assertEqual(self.offers("position", "--giver=white", "--sv"), ["--svg"])

    def test_every_choice_that_is_offered_is_understood(self):
        for option, field in (("--odds", "fen"), ("--lang", "moves")):
            choices = self.offers("position", option, "")
            seen = {str(self.answer("position", option, choice)[field]) for choice in choices}
            self.assertEqual(len(seen), len(choices))

    def test_a_choice_means_the_same_in_any_case(self):
        timed = self.answer(
            "bench", "--only=PERFT", "--variant", "Chess", "--path", "Portable", "--depth", 2
        )
        self.assertEqual((timed["path"], timed["nodes"]), ("portable", 400))
        self.assertEqual(self.answer("study", "--fen", TORNGREN, "--aim", "Draw")["aim"], "draw")

    def test_the_engine_knows_a_closed_output_for_what_it_is(self):
        process = self.start()
        process.stdout.close()
        process.stdin.write("uci\n")
        process.stdin.close()
        self.assertIn("the output was closed", process.stderr.read())

    def test_a_wrong_command_line_says_what_is_wrong(self):
        for words, message in (
            ("positio", "there is no command 'positio'"),
            ("position --colour red", "there is no option --colour"),
            ("position --fen", "--fen needs a value"),
            ("position --json=1", "--json takes no value"),
            ("position --variant atomic", "is not one of: antichess"),
            ("position --odds rook --variant suicide", "rook odds are given in chess, not in suic"),
            ("position --odds lone-king --variant chess", "given in antichess, not in chess"),
            ("position --odds rook --shuffle 1", "only one of"),
            ("position --shuffle 960", "from 0 to 959"),
            ("position a b", "'b' was not expected"),
            ("position a --moves e3", "no other position"),
            ("perft", "DEPTH is missing"),
            ("perft -1", "from 0 to 100"),
            ("perft 2x", "not a whole number"),
            ("perft 2 --threads 99999999999999999999", "from 1 to 256"),
        ):
            with self.subTest(words):
                done = self.largesse(*words.split(), status=2)
                self.assertIn(message, done.stderr)
                self.assertEqual(done.stdout, "")


class PositionTest(ProgramTest):
    def test_a_bad_line_leaves_an_error_in_its_place(self):
        good = "8/8/8/8/8/8/p7/2B5 w - - dtz 2;\n"
        answers = self.answers("position", "-", stdin=f"{good}8/8/9\n{good}", status=1)
        self.assertEqual([len(answer) for answer in answers], [5, 1, 5])
        self.assertIn("standard input, line 2: FEN", answers[1]["error"])

    def test_a_shuffled_start(self):
        fen = self.largesse("position", "--shuffle=0", "--format", "fen").stdout
        self.assertEqual(fen, "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w - - 0 1\n")

    def test_a_diagram_puts_each_man_on_its_square(self):
        def men(*options):
            self.largesse(
                "position", "--fen", "7q/8/8/8/8/8/8/N7 w - -", "--svg", "a.svg", *options
            )
            groups = ET.parse(self.folder / "a.svg").iterfind(".//*[@class]")
            return {group.get("class"): group.get("transform") for group in groups}

        low, high = "translate(24 360)", "translate(360 24)"
        self.assertEqual(men(), {"white knight": low, "black queen": high})
        self.assertEqual(men("--flip"), {"white knight": high, "black queen": low})


class PerftTest(ProgramTest):
    def test_threads_and_a_hash_table_change_no_count(self):
        plain = self.largesse("perft", 6, "--divide").stdout
        *moves, total = plain.splitlines()
        self.assertEqual(total, "46264162")
        self.assertEqual(sum(int(line.split()[1]) for line in moves), 46264162)
        helped = self.largesse("perft", 6, "--divide", "--threads", 3, "--hash", 1).stdout
        self.assertEqual(helped, plain)

    def test_the_shallowest_depths(self):
        self.assertEqual(self.largesse("perft", 0).stdout, "1\n")
        self.assertEqual(self.largesse("perft", 1, "--moves", "e3 b5").stdout, "1\n")
        self.assertEqual(
            self.largesse("perft", 9, "--fen", "8/8/8/8/8/5p2/8/8 w - -").stdout, "0\n"
        )

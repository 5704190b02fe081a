import io

import chess.pgn
from support import SAMPLES, ProgramTest

GAME = '[White "Anna"]\n[FEN "8/7P/8/8/8/8/p7/8 b - - 0 5"]\n\n5... a1=R 6. h8=Q Rb1 *\n'


class PuzzlesTest(ProgramTest):
    def test_a_missed_win_becomes_a_puzzle(self):
        (puzzle,) = self.answers("puzzles", "-", "--missed", stdin=GAME + GAME)
        self.assertEqual(
            (puzzle["fen"], puzzle["solutions"]), ("8/7P/8/8/8/8/8/r7 w - - 0 6", ["h7h8b"])
        )
        self.assertLessEqual({"underpromotion", "quiet", "endgame"}, set(puzzle["themes"]))
        text = self.largesse("puzzles", "-", "--missed", stdin=GAME).stdout
        game = chess.pgn.read_game(io.StringIO(text))
        self.assertEqual((game.headers["White"], game.end().board().result()), ("Anna", "1-0"))

    def test_self_play_puzzles_agree_with_the_study_checker(self):
        puzzles = self.answers("puzzles", "--self-play", "12", "--nodes", "2000")
        # With fewer men, the study checker would build every four-man table.
        puzzles = [p for p in puzzles if sum(map(str.isalpha, p["fen"].split()[0])) > 7]
        self.assertGreater(len(puzzles), 0)
        for puzzle in puzzles[:2]:
            study = self.answer("study", "--fen", puzzle["fen"], "--time", "0.5")
            self.assertLessEqual(set(study["keys"]), set(puzzle["solutions"]))
            for attempt in study["tries"]:
                self.assertTrue(
                    attempt["uci"] not in puzzle["solutions"] or attempt["value"] == "unknown"
                )

    def test_each_of_the_thousand_is_proved_afresh(self):
        text = self.largesse("puzzles", "--built-in").stdout
        proved = self.answers("puzzles", "--verify", "-", stdin=text, timeout=600)
        self.assertEqual(len({puzzle["fen"] for puzzle in proved}), 1000)
        self.assertEqual({puzzle["grade"] for puzzle in proved}, {1, 2, 3, 4, 5})

    def test_false_puzzles_are_refused(self):
        sample = (SAMPLES / "puzzle-1.pgn").read_text()
        self.assertEqual(
            self.answer("puzzles", "--verify", "-", stdin=sample)["solutions"], ["h7h8b"]
        )
        faults = {
            "h7h8q is not proved to win": sample.replace("h8=B", "h8=B (6. h8=Q)"),
            "to miss the win": sample.split("6. h8")[0].replace("/r7", "/n7") + "6. h8=Q *",
            "stops short": sample.split("6. h8")[0] + "6. h8=B *",
            "version 2": sample.replace('PuzzleVersion "1"', 'PuzzleVersion "2"'),
        }
        for words, text in faults.items():
            self.assertIn(
                words, self.answer("puzzles", "--verify", "-", stdin=text, status=1)["error"]
            )

    def test_chess_is_passed_over(self):
        done = self.largesse("puzzles", "-", stdin='[Variant "Standard"]\n\n1. e4 d5 2. e5 *\n')
        self.assertEqual((done.stdout, done.stderr), ("", "No puzzles were found.\n"))

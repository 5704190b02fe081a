"""The levels in whole games, against each other and against the yardsticks."""

import collections
import re
import shlex

from support import PROGRAM, ROOT, ProgramTest, shared

OWN = shlex.quote(PROGRAM)
BEGINNER = f"{OWN} engine --beginner"
SETUP = ("--limit=nodes=1000000", "--plies=0", "--set=Hash=1", "--set=TableMen=0", "--set=Seed=1")


class LevelTest(ProgramTest):
    def score(self, level, opponent, games, *args):
        """A level's score against another level or a command."""
        other = (OWN, f"--set2=Level={opponent}") if isinstance(opponent, int) else (opponent,)
        result = self.answer(
            "match", OWN, *other, f"--set1=Level={level}", f"--games={games}", *SETUP, *args
        )
        return result["score"]


class Antichess(LevelTest):
    def test_a_beginner_holds_level_1_but_not_level_2(self):
        self.assertLessEqual(self.score(1, BEGINNER, 100), 0.5)
        self.assertGreater(self.score(2, BEGINNER, 30), 0.55)

    def test_the_low_levels_differ_in_the_other_variants(self):
        for variant in ("giveaway", "suicide", "codrus"):
            with self.subTest(variant):
                self.assertGreater(self.score(4, 1, 12, f"--variant={variant}"), 0.7)

    def test_the_beginner_makes_the_choices_of_take_me(self):
        players = (f"{OWN} engine --take-me", f"{BEGINNER} --take-me")
        self.answer("match", *players, "--variant=takeme", "--games=10", *SETUP, "--set1=Level=3",
                    "--pgn=games.pgn")  # fmt: skip
        games = self.answers("pgn", "games.pgn")
        self.assertEqual([game["result"] != "*" for game in games], [True] * 10)

    def test_the_openings_are_counted_from_the_public_games(self):
        counts = collections.Counter()
        for game in self.answers("pgn", shared("data/lichess-antichess.pgn")):
            counts.update(tuple(game["moves"][:n]) for n in range(1, len(game["moves"][:12]) + 1))
        line, stored = [], {}
        text = (ROOT / "data/antichess-openings.inc").read_text()
        for ply, move, games in re.findall(r'{(\d+), "(\w+)", (\d+),', text):
            line[int(ply) :] = [move]
            stored[tuple(line)] = int(games)
        self.assertEqual(stored, {line: games for line, games in counts.items() if games > 1})

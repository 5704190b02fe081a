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


class Chess(LevelTest):
    def test_a_beginner_holds_level_1_when_given_a_queen(self):
        self.assertLessEqual(self.score(1, BEGINNER, 40, "--odds=queen"), 0.5)
        self.assertGreater(self.score(3, BEGINNER, 6, "--odds=queen"), 0.7)

    def test_the_gaps_hold_from_starts_that_the_model_never_saw(self):
        self.assertGreater(self.score(6, 2, 4, "--variant=chess", "--shuffle=5"), 0.7)
        self.assertGreater(self.score(7, 2, 4, "--odds=queen"), 0.7)

    def test_low_levels_mate_a_lone_king(self):
        for army in ("3QK3", "R3K3"):
            for level in (1, 4):
                self.score(level, level, 4, "--variant=chess", "--pgn=games.pgn",
                           f"--fen=8/8/8/4k3/8/8/8/{army} w - -")  # fmt: skip
        results = [game["result"] for game in self.answers("pgn", "games.pgn")]
        self.assertGreaterEqual(results.count("1-0"), 13, results)

    def test_a_person_plays_from_a_network_file(self):
        (network,) = (ROOT / "data/networks").glob("people-*.lgnet")
        person = f"{OWN} engine --person 1800 --people {shlex.quote(str(network))}"
        self.assertLess(self.score(1, person, 4, "--variant=chess"), 0.3)

    def test_a_person_is_refused_what_makes_no_sense(self):
        for args, status, reason in (
            (("--person=1500", "--people=absent.lgnet"), 1, "absent.lgnet"),
            (("--people=absent.lgnet",), 2, "need the rating"),
            (("--person=1500", "--beginner"), 2, "different players"),
            (("--person=100",), 2, "800"),
        ):
            self.assertIn(reason, self.largesse("engine", *args, status=status).stderr)


class Comparison(ProgramTest):
    def compare(self, *games):
        tags = '[WhiteElo "1420"]\n[BlackElo "1880"]\n'
        (self.folder / "games.pgn").write_text("\n".join(tags + game for game in games))
        return {row["level"]: row for row in self.answers("levels", "games.pgn")}

    def test_it_counts_a_blunder_and_a_missed_mate_for_the_right_player(self):
        idling = "Nf3 Nf6 Ng1 Ng8 Nc3 Nc6 Nb1 Nb8 e4 e5"
        rows = self.compare(f"\n{idling} Bc4 Nc6 Qh5 Nf6 Qf3 *\n")
        self.assertEqual({level: row["positions"] for level, row in rows.items()}, {5: 3, 7: 2})
        self.assertEqual([rows[level]["people"]["blunders"] for level in (5, 7)], [1, 1])
        self.assertEqual([rows[level]["mate_chances"] for level in (5, 7)], [[1, 0], [0, 0]])
        self.assertEqual(rows[5]["people"]["missed_mates"], [1, 0])
        self.assertRegex(self.largesse("levels", "games.pgn").stdout, r"blunders, % +33.3 ")

    def test_it_plays_out_the_endings_that_people_finished(self):
        start = '[FEN "7k/8/5K2/8/8/8/6P1/1Q5n w - - 0 1"]\n\n'
        moves = "g3 Kg8 Qc1 Kh8 Qd1 Kg8 Qe1 Nxg3 Qxg3+ Kh8"
        self.assertEqual(
            self.endings(f"{start}{moves} {end} *\n" for end in ("Qg7#", "Qg6", "Qg1")),
            (1, 1, 0, 2),
        )

    def endings(self, games):
        row = self.compare(*games)[5]
        kinds = ("mates", "stalemates", "other_draws")
        return (*(row["people"][kind] for kind in kinds), sum(row["engine"][k] for k in kinds))

    def test_games_without_ratings_are_no_use(self):
        (self.folder / "games.pgn").write_text("1. e4 e5 *\n")
        self.assertIn("rated near a level", self.largesse("levels", "games.pgn", status=1).stderr)

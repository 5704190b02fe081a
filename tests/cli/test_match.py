"""`largesse match`, with Largesse itself and with engines that misbehave."""

import json
import os
import shlex
import shutil
import signal
import sys
import time
from pathlib import Path

import chess
import chess.pgn
from support import PROGRAM, SAMPLES, ProgramTest

OWN = shlex.quote(PROGRAM)
QUICK = ("--limit", "nodes=200", "--balance", 0, "--set", "TableMen=0")
PAIR = ("--games", 2, "--plies", 0, "--set1", "TableMen=0", "--limit", "nodes=200")


def mock(fault="none"):
    return shlex.join([sys.executable, str(Path(__file__).with_name("mock_engine.py")), fault])


class MatchTest(ProgramTest):
    def match(self, *args, **options):
        return self.answer("match", *args, "--pgn", "games.pgn", **options)

    def games(self):
        with (self.folder / "games.pgn").open(encoding="utf-8") as stream:
            games = list(iter(lambda: chess.pgn.read_game(stream), None))
        self.assertEqual([game.errors for game in games], [[]] * len(games))
        return sorted(games, key=lambda game: float(game.headers["Round"]))

    def wait_for(self, name, text):
        path = self.folder / name
        deadline = time.monotonic() + 60
        while not (path.exists() and text in path.read_text()):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.005)


class Tuning(MatchTest):
    def tune(self, *options, status=0):
        level = ("--tune", "Level=3,2,1,9", "--rate", 0.05)
        return self.largesse("match", OWN, OWN, *QUICK, *level, "--json", *options, status=status)

    def test_an_option_that_matters_climbs_and_resumes_where_it_stood(self):
        options = ("--games", 60, "--resume", "tune.match", "--log", "log")
        tuned = json.loads(self.tune(*options).stdout)["tuned"]
        self.assertGreater(tuned["Level"], 5)
        said = (self.folder / "log").read_text().splitlines()
        levels = [int(line.split()[-1]) for line in said if "setoption name Level" in line]
        self.assertEqual((len(levels), sorted(levels[:2]), max(levels)), (60, [1, 6], 9))
        self.assertEqual(json.loads(self.tune(*options).stdout)["tuned"], tuned)
        self.assertIn("games or rate", self.tune(*options[2:], "--games", 80, status=1).stderr)

    def test_refusals(self):
        for options, cause, status in (
            (("--tune", "Hash=16,2"), "NAME=START,NUDGE,LEAST,MOST", 2),
            (("--tune", "Hash=16,2,1,8"), "within its range", 2),
            (("--set1", "level=4"), "set twice", 2),
            (("--sprt", "0,5"), "does not go with", 2),
            (("--tune", "Luck=1,1,0,2"), 'no option "Luck"', 1),
        ):
            self.assertIn(cause, self.tune(*options, status=status).stderr)


class FairPlay(MatchTest):
    def test_each_opening_is_played_with_both_colours(self):
        names = ("--name1", "one", "--name2", "two", "--set2", "Level=2")
        result = self.match(OWN, OWN, *QUICK, *names, "--games", 11, "--concurrency", 3)
        games = self.games()
        self.assertEqual([game.headers["White"] for game in games], ["one", "two"] * 6)
        openings = [tuple(game.mainline_moves())[:8] for game in games]
        self.assertEqual(openings[::2], openings[1::2])
        self.assertEqual(len(set(openings)), 6)

        points = []
        for number, game in enumerate(games):
            outcome = game.end().board().outcome(claim_draw=True)
            self.assertEqual(game.headers["Result"], outcome.result())
            points.append(1 if outcome.winner is None else 2 * (outcome.winner != number % 2))
        sums = [a + b for a, b in zip(points[::2], points[1::2], strict=True)]
        self.assertEqual(result["pairs"], [sums.count(total) for total in range(5)])
        self.assertEqual(result["wins"], points.count(2))
        self.assertAlmostEqual(result["score"], sum(points) / 24)

    def test_openings_come_from_epd_or_pgn(self):
        fens = ["8/8/p7/8/8/8/7P/8 w - - 0 1", "8/p7/8/8/8/8/7P/8 b - - 0 1"]
        (self.folder / "two.epd").write_text("\r\n".join(fens))
        (self.folder / "one.pgn").write_text("1. e3 b5 2. Bxb5 *")
        common = (OWN, OWN, "--limit", "nodes=200", "--set", "TableMen=0", "--seed", 0)
        self.match(*common, "--games", 6, "--openings", "two.epd")
        self.assertEqual([game.board().fen() for game in self.games()[::2]], [*fens, fens[0]])
        (self.folder / "games.pgn").unlink()
        self.match(*common, "--games", 2, "--openings", "one.pgn")
        self.assertEqual(list(self.games()[1].mainline())[2].san(), "Bxb5")

    def test_the_first_engine_gives_the_odds_to_an_old_xboard_engine(self):
        odds = ("--odds", "rook", "--xboard2", "--limit2", "depth=1", "--max-moves", 10)
        result = self.match(OWN, mock(), *PAIR, *odds)
        self.assertEqual(result["engines"][1]["illegal_moves"] + result["engines"][1]["crashes"], 0)
        first, second = self.games()
        self.assertEqual(first.headers["Black"], "Old Mock")
        self.assertIsNone(first.board().piece_at(chess.A1))
        self.assertEqual(second.headers["White"], "Old Mock")
        self.assertIsNone(second.board().piece_at(chess.A8))

    def test_xboard_and_uci_meet_under_other_rules(self):
        self.match(OWN, OWN, *QUICK, "--xboard1", "--games", 2, "--stalemate", "joint")
        for game in self.games():
            self.assertEqual(game.headers["Termination"], "normal")
            self.assertEqual(game.headers["Stalemate"], "joint")

    def test_the_owner_picks_the_capturer_in_take_me(self):
        # Either rook can take on a1, and the pawn promotes as it does so.
        engine = f"{OWN} engine --take-me"
        start = ("--variant", "takeme", "--fen", "r7/7p/8/8/8/8/1p6/N6r b - - 0 1")
        self.match(engine, engine, *PAIR, *start, "--log", "log")
        said = [line.split(maxsplit=3) for line in (self.folder / "log").read_text().splitlines()]
        mover, owner = [line for line in said if line[3].startswith("go ")][:2]
        self.assertIn("capturer", owner[3])
        self.assertNotEqual(mover[1], owner[1])
        picked = [line[3] for line in said if line[3].startswith("bestmove")][1].split()[1]
        self.assertEqual(self.answers("pgn", "games.pgn")[0]["moves"][0][:4], picked[:4])

    def test_a_sequential_test_ends_the_match(self):
        result = self.match(OWN, mock(), *PAIR, "--plies", 2, "--games", 400, "--sprt", "0,150")
        self.assertEqual(result["sprt"]["verdict"], "passed")
        self.assertLess(result["games"], 100)
        self.assertEqual(result["engines"][1]["nps"], 2000)

    def test_a_search_too_short_to_time_is_left_out_of_the_speed(self):
        options = ("--games", 2, "--plies", 0, "--max-moves", 3, "--limit", "depth=1")
        result = self.match(mock("instant"), mock(), *options)
        self.assertEqual([engine["nps"] for engine in result["engines"]], [2000, 2000])

    def test_a_win_is_adjudicated_only_when_both_agree(self):
        options = ("--games", 2, "--plies", 0, "--adjudicate", "--max-moves", 3)
        agreed = self.match(mock("white-wins"), mock("white-wins"), *options, "--limit", "depth=1")
        self.assertEqual((agreed["wins"], agreed["losses"], agreed["adjudicated"]), (1, 1, 2))
        self.assertEqual(self.games()[0].headers["Result"], "1-0")
        disputed = self.match(mock("boast"), mock("boast"), *options, "--limit", "depth=1")
        self.assertEqual(disputed["draws"], 2)


class Faults(MatchTest):
    def test_each_fault_loses_one_game_and_the_match_goes_on(self):
        for fault, field, limit in [
            ("crash", "crashes", ()),
            ("illegal", "illegal_moves", ()),
            ("hang", "time_losses", ("--limit2", "0.1")),
            ("babble", "time_losses", ("--limit2", "0.1")),
        ]:
            with self.subTest(fault):
                result = self.match(OWN, mock(fault), *PAIR, *limit)
                self.assertEqual(result["wins"], 2)
                self.assertEqual(result["engines"][1][field], 2)
                self.assertEqual(result["engines"][0][field], 0)
        self.assertEqual(len(self.games()), 8)

    def test_an_engine_with_no_clock_may_not_hang(self):
        result = self.match(OWN, mock("hang"), *PAIR, "--limit1", "600,nodes=9", "--patience", 0.1)
        self.assertEqual(result["engines"][1]["hangs"], 2)

    def test_an_xboard_engine_may_resign(self):
        options = ("--variant", "chess", "--xboard2", "--limit2", "depth=1")
        self.assertEqual(self.match(OWN, mock("resign"), *PAIR, *options)["wins"], 2)

    def test_a_wrong_set_up_is_refused(self):
        (self.folder / "over.epd").write_text("8/8/8/8/8/8/8/k7 w - -\n")
        for args, status, message in [
            (("./absent",), 1, './absent: it ended before it said "uciok"'),
            ((OWN, "--set2", "Hsah=1"), 1, 'no option "Hsah"'),
            ((OWN, "--set2", "EvalFile=absent.net"), 1, "absent.net"),
            ((OWN, "--variant", "takeme"), 1, "does not play takeme"),
            ((OWN, "--openings", "over.epd"), 1, "over.epd, opening 1: the game is already over"),
            ((OWN, "--pgn", "absent/games.pgn"), 1, "cannot write absent/games.pgn"),
            ((OWN, "--limit1", "fast"), 2, "--limit1: 'fast' is not a limit"),
            ((OWN, "--sprt", "5,0"), 2, "--sprt"),
        ]:
            with self.subTest(message):
                done = self.largesse("match", OWN, *args, "--games", 2, status=status)
                self.assertIn(message, done.stderr)

    def test_a_suspended_game_is_replayed(self):
        limits = ("--limit2", "1", "--log", "log", "--json")
        match = self.start("match", OWN, mock("hang"), *PAIR, *limits)
        self.wait_for("log", "wtime")
        match.send_signal(signal.SIGCONT)
        self.assertEqual(json.loads(match.communicate()[0])["games"], 2)
        self.assertEqual((self.folder / "log").read_text().count("ucinewgame"), 2 * 3)


class Resuming(MatchTest):
    def test_an_interrupted_match_ends_as_an_unbroken_one(self):
        args = (OWN, OWN, *QUICK, "--set2", "Hash=1", "--seed", 5, "--variant", "giveaway")
        first = self.start("match", *args, "--games", 9999, "--resume", "m", "--pgn", "games.pgn")
        self.wait_for("m", '"pair":1')
        self.assertIn(
            "another match", self.largesse("match", *args, "--resume", "m", status=1).stderr
        )
        first.send_signal(signal.SIGINT)
        self.assertIn("the same command resumes", first.communicate()[1])
        self.assertEqual(first.returncode, 130)

        with (self.folder / "m").open("a") as journal:
            journal.write('{"pair":')
        games = len(self.games()) + 4
        resumed = self.match(*args, "--games", games, "--resume", "m", "--concurrency", 2)
        self.assertEqual(len({game.headers["Round"] for game in self.games()}), games)
        self.assertEqual(len(self.games()), games)
        self.assertEqual(resumed["pairs"], self.match(*args, "--games", games)["pairs"])

    def test_a_stored_match_opens_and_no_other_is_mixed_with_it(self):
        shutil.copy(SAMPLES / "version1.match", self.folder / "m")
        self.env["PATH"] = f"{Path(PROGRAM).parent}{os.pathsep}{self.env['PATH']}"
        args = ("match", "largesse", "largesse", "--set2", "Level=1", "--resume", "m")
        self.assertEqual(self.answer(*args, "--limit", "nodes=200", "--games", 6)["wins"], 6)
        self.assertEqual(self.answer(*args, "--limit", "nodes=200", "--games", 8)["games"], 8)
        refused = self.largesse(*args, "--limit", "nodes=300", status=1)
        self.assertIn("m, line 1: that match differs from this one in its limits", refused.stderr)

    def test_another_file_is_left_alone(self):
        for text in ["notes", '{"largesse-match":2,"setup":{}}\n']:
            (self.folder / "m").write_text(text)
            self.assertIn(
                "m, line 1", self.largesse("match", OWN, OWN, "--resume", "m", status=1).stderr
            )
            self.assertEqual((self.folder / "m").read_text(), text)

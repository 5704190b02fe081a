"""`odds fair`, and the calibration behind it."""

import json
import shutil
import xml.etree.ElementTree as ET

from support import PROGRAM, ROOT, SAMPLES, ProgramTest

SHIPPED = ROOT / "data" / "calibration"


class FairOdds(ProgramTest):
    def fair(self, *args):
        return self.answer("odds", "fair", *args)

    def test_names_a_start_that_is_near_even(self):
        fair = self.fair(1800, 1100)
        start = self.answer("position", "--odds", fair["odds"], "--giver", fair["giver"])
        self.assertEqual(fair["fen"], start["fen"])
        self.assertEqual(fair["expected"], min(fair["rungs"].values(), key=lambda x: abs(x - 0.5)))
        self.assertAlmostEqual(fair["expected"], 0.5, delta=0.15)
        self.assertEqual(self.fair(1100, 1800)["fen"], fair["fen"])
        self.assertEqual(self.fair(1800, 1100, "--giver", "black")["giver"], "black")

    def test_equals_play_an_even_game(self):
        fair = self.fair(1500, 1500)
        self.assertEqual((fair["odds"], fair["giver"], fair["expected"]), (None, None, 0.5))
        self.assertEqual(fair["fen"], self.answer("position", "--variant", "chess")["fen"])

    def test_the_same_gap_needs_more_odds_lower_down(self):
        low, high = self.fair(1100, 600), self.fair(2300, 1800)
        rungs = list(low["rungs"])
        self.assertGreater(rungs.index(low["odds"]), rungs.index(high["odds"]))

    def test_a_pairs_own_games_move_the_rung(self):
        fair = self.fair(1100, 1800)
        rungs = list(fair["rungs"])
        for results, direction in [("WWWWWW", 1), ("LLLLLL", -1)]:
            refined = self.fair(1100, 1800, "--played", f"{fair['odds']}:{results}")
            moved = rungs.index(refined["odds"]) - rungs.index(fair["odds"])
            self.assertGreater(moved * direction, 0)

    def test_refusals(self):
        for args in [("strong", 1), (1, 9999), (1,), (2, 1, "--played", "rook:WX")]:
            self.largesse("odds", "fair", *args, status=2)
        wrong_game = self.largesse("odds", "fair", 2, 1, "--played", "lone-king:W", status=2)
        self.assertIn("given in antichess, not in chess", wrong_game.stderr)

    def test_each_rung_of_a_ladder_is_fair_at_its_worth(self):
        for variant, count in [("chess", 11), ("antichess", 7)]:
            rungs = self.answers("odds", "ladder", "--variant", variant, "--receiver", 600)
            self.assertEqual(len(rungs), count)
            for rung in rungs[:7]:
                fair = self.fair(600 + rung["worth"], 600, "--variant", variant)
                self.assertEqual((fair["odds"], fair["fen"]), (rung["odds"], rung["fen"]))


class AntichessAtOdds(ProgramTest):
    def test_no_start_is_a_quick_forced_win(self):
        for rung in self.answers("odds", "ladder", "--variant", "antichess"):
            for giver in ["white", "black"]:
                start = ["--odds", rung["odds"], "--giver", giver]
                self.assertEqual(self.answer("solve", *start, "--nodes", 50000)["value"], "unknown")

    def test_equals_start_as_usual(self):
        fair = self.answer("odds", "fair", 900, 900, "--variant", "antichess")
        self.assertEqual((fair["odds"], fair["fen"]), (None, self.answer("position")["fen"]))

    def test_a_match_is_recorded_as_antichess_with_its_odds(self):
        engines = [PROGRAM, PROGRAM, "--set1", "Level=3", "--set2", "Level=1"]
        terms = ["--odds", "four-pawns", "--games", 2, "--limit", "nodes=1000"]
        self.largesse("match", *engines, *terms, "--pgn", "games.pgn")
        text = (self.folder / "games.pgn").read_text()
        self.assertEqual(text.count('[Variant "Antichess"]'), 2)
        self.assertIn('[Odds "white gives four-pawns"]', text)
        self.assertIn('[Odds "black gives four-pawns"]', text)


class Calibration(ProgramTest):
    def test_the_shipped_model_is_the_fit_of_the_shipped_games(self):
        shutil.copy(SHIPPED / "games.json", self.folder)
        self.largesse("calibrate", ".", "--effort", 0)
        for name in ["odds.inc", "antichess-odds.inc"]:
            self.assertEqual((self.folder / name).read_text(), (SHIPPED / name).read_text())
        labels = {element.text for element in ET.parse(self.folder / "odds.svg").iter()}
        self.assertLessEqual({"pawn", "knight", "queen"}, labels)

    def test_plays_only_the_games_that_are_missing(self):
        stored = self.folder / "games.json"
        shutil.copy(SAMPLES / "calibration-1.json", stored)
        before = json.loads(stored.read_text())["rows"]
        self.largesse("calibrate", ".", "--effort", 0.001, "--only", "antichess", "--only", "odds")
        after = json.loads(stored.read_text())["rows"]
        self.assertEqual([row for row in after if row in before], before)
        added = [row for row in after if row not in before]
        self.assertEqual({tuple(row[:3]) for row in added}, {("antichess", 2, 1), ("odds", 2, 1)})
        self.assertEqual(sum(sum(row[5:]) for row in added), 4)

    def test_antichess_plays_every_rung_as_each_colour(self):
        stored = self.folder / "games.json"
        shutil.copy(SAMPLES / "calibration-2.json", stored)
        before = json.loads(stored.read_text())["rows"]
        self.largesse("calibrate", ".", "--effort", 0.001, "--only", "antichess-odds")
        after = json.loads(stored.read_text())["rows"]
        self.assertEqual([row for row in after if row in before], before)
        added = [row for row in after if row not in before]
        self.assertEqual({tuple(row[:3]) for row in added}, {("antichess-odds", 2, 1)})
        self.assertEqual(len({tuple(row[3:5]) for row in added}), 14)

    def test_rated_games_check_the_model_but_for_skipped_years(self):
        shutil.copy(SHIPPED / "games.json", self.folder)
        moves = "e3 h6 Ba6 Nxa6 a3 h5 a4 g6 b3 g5 c3 f6 d3 f5 h3 e6 Ra2 d6 Rb2 c6 Rc2 b6 Rd2 Rb8"
        years = [(2020, "0-1")] * 30 + [(2020, "1-0")] * 10 + [(2021, "1-0")] * 50
        games = "".join(
            f'[Date "{year}.01.01"]\n[WhiteElo "1500"]\n[BlackElo "1500"]\n\n{moves} {result}\n\n'
            for year, result in years
        )
        (self.folder / "rated.pgn").write_text(games)
        check = ["calibrate", ".", "--effort", 0, "--rated", "rated.pgn", "--skip-year", 2021]
        self.assertRegex(self.largesse(*check).stdout, r"knight +1500 +40 +191 ±")
        self.assertEqual((self.folder / "odds.svg").read_text().count("<circle"), 1)
        (self.folder / "rated.pgn").write_text("1. e5 *")
        self.assertIn("rated.pgn, line 1", self.largesse(*check, status=1).stderr)

    def test_a_missing_reference_or_a_damaged_file_is_named(self):
        absent = self.largesse(
            "calibrate", ".", "--reference", "./absent", "--only", "reference", status=1
        )
        self.assertIn("./absent: it ended", absent.stderr)
        (self.folder / "games.json").write_text('{"largesse-calibration": 1, "rows": [[1]]}')
        self.assertIn("row 1", self.largesse("calibrate", ".", status=1).stderr)
        row = ["odds", 2, 1, "lone-king", "white", 1, 0, 0]
        stored = json.dumps({"largesse-calibration": 2, "rows": [row]})
        (self.folder / "games.json").write_text(stored)
        self.assertIn("row 1", self.largesse("calibrate", ".", status=1).stderr)

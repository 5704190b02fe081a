"""`odds fair`, and the calibration behind it."""

import json
import shutil
import xml.etree.ElementTree as ET

from support import ROOT, SAMPLES, ProgramTest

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


class Calibration(ProgramTest):
    def test_the_shipped_model_is_the_fit_of_the_shipped_games(self):
        shutil.copy(SHIPPED / "games.json", self.folder)
        self.largesse("calibrate", ".", "--effort", 0)
        self.assertEqual((self.folder / "odds.inc").read_text(), (SHIPPED / "odds.inc").read_text())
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

    def test_a_missing_reference_or_a_damaged_file_is_named(self):
        absent = self.largesse(
            "calibrate", ".", "--reference", "./absent", "--only", "reference", status=1
        )
        self.assertIn("./absent: it ended", absent.stderr)
        (self.folder / "games.json").write_text('{"largesse-calibration": 1, "rows": [[1]]}')
        self.assertIn("row 1", self.largesse("calibrate", ".", status=1).stderr)

"""The routes for proving as one browses, for endings and for files of puzzles."""

from support import SAMPLES
from table_support import LAN, TableTest


class WorkbenchTest(TableTest):
    def setUp(self):
        super().setUp()
        self.serve(*LAN)

    def ask(self, route, **fields):
        return self.host.post(route, {"variant": "antichess", **fields})

    def test_what_is_proved_in_browsing_joins_the_library(self):
        moves = "e2e3 b7b6 a2a4"
        self.assertEqual(self.answer("book", "--moves", moves + " d7d5")["value"], "unknown")
        self.guest.post("prove", {"variant": "antichess", "moves": moves, "time_ms": 500})
        self.assertEqual(self.answer("book", "--moves", moves + " d7d5")["value"], "unknown")
        found = {
            move["san"]: move for move in self.ask("prove", moves=moves, time_ms=2000)["moves"]
        }
        self.assertEqual([found[san]["value"] for san in ("d5", "d6", "Nc6")], ["loss"] * 3)
        self.assertEqual((found["e6"]["value"], type(found["e6"]["score"])), ("unknown", int))
        self.assertEqual(self.answer("book", "--moves", moves + " d7d5")["value"], "win")

    def test_statistics_are_those_of_the_command(self):
        ours = self.ask("tables/stats", **{"class": "NvN", "first": 250})
        theirs = self.answer("tables", "stats", "NvN", "--all")
        self.assertEqual(
            (ours["wins"], ours["zugzwangs"]), (theirs["wins"], theirs["zugzwangs"][250:])
        )
        body = {"variant": "antichess", "class": "KKKvKK"}
        self.assertIn(
            "at most 4 men", self.host.send("POST", "/api/tables/stats", body).body["error"]
        )

    def test_the_trainer_sets_what_was_asked_for_and_defends_longest(self):
        for name, aim, value in (("RvK", "win", "win"), ("NNvK", "hold", "draw")):
            fens = {
                self.ask("tables/exercise", aim=aim, seed=n, **{"class": name})["fen"]
                for n in range(5)
            }
            self.assertGreater(len(fens), 3)
            self.assertEqual({self.ask("tables/probe", fen=fen)["value"] for fen in fens}, {value})
        self.assertIsNone(self.ask("tables/exercise", aim="hold", **{"class": "RvK"})["fen"])
        probe = self.ask("tables/probe", fen="8/8/8/8/5k2/8/8/3R4 b - -")
        lengths = {move["uci"]: -move["dtm"] for move in probe["moves"]}
        self.assertEqual(lengths[probe["stubborn"]], max(lengths.values()))

    def test_files_of_puzzles_and_of_exercises_are_read(self):
        text = b"\n".join(
            (SAMPLES / name).read_bytes() for name in ("puzzle-1.pgn", "exercises-1.pgn")
        )
        found = self.host.post("puzzles/file", text + b"\n1. e3 *")
        self.assertEqual([puzzle["aim"] for puzzle in found["puzzles"]], ["win", "hold", "win"])
        self.assertEqual(found["failed"], 1)

    def test_an_attempt_to_hold_is_wrong_only_by_a_proof(self):
        verdicts = [
            self.ask("attempt", move=move, aim="hold")["verdict"] for move in ("e2e4", "e2e3")
        ]
        self.assertEqual(verdicts, ["wrong", "unknown"])

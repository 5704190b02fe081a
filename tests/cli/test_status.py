"""`largesse status` and `steer`, and what a long search keeps beside its checkpoint."""

import json
import shutil
import sqlite3
import time
from contextlib import closing

from support import SAMPLES, ProgramTest
from table_support import LAN, TableTest

SOLVE = ("solve", "--threads", 1, "--no-tables")
# Far too hard to end in a test.
HARD = ("--moves", "b3", "--winner", "white", "--checkpoint", "search", "--no-book")
# Black wins, in some tens of thousands of nodes.
WON = ("--moves", "Nc3 Nh6 h3", "--stalemate", "fewer")


def child(node, san):
    (found,) = (each for each in node["children"] if each["san"] == san)
    return found


def leads_by_far(node, san):
    most = node["children"][0]
    return most["san"] == san and most["work"] > 0.7 * node["work"]


class StatusTest(ProgramTest):
    def until(self, search, condition):
        patience = time.monotonic() + 120
        while search.poll() is None and time.monotonic() < patience:
            if (self.folder / "search.d" / "status.json").exists():
                status = self.answer("status", "search")
                if condition(status):
                    return status
            time.sleep(0.2)
        search.kill()
        self.fail(search.stderr.read())

    def test_a_running_search_is_shown_steered_killed_and_resumed(self):
        search = self.start(*SOLVE, *HARD, "--hash", 16, "--save-every", 0.01)
        status = self.until(search, lambda status: status["tree"]["children"])
        self.assertEqual((status["state"], status["name"]), ("running", "1. b3"))
        self.assertEqual(len(status["tree"]["children"]), 20)
        self.assertIn("Still searching", self.largesse("status", "search").stdout)

        others = (each for each in status["tree"]["children"] if "current" not in each)
        idle = max(others, key=lambda each: each.get("left", 0))
        self.largesse("steer", "search", "--to", idle["san"])
        status = self.until(search, lambda status: status["line"][0] == idle["uci"])
        search.kill()
        search.wait()
        (self.folder / "search.123-456.part").write_text("what a kill leaves")
        killed = self.answer("status", "search")
        self.assertEqual(killed["state"], "stopped")

        self.assertEqual(self.largesse(*SOLVE, *HARD, "--nodes", 1000).stderr, "")
        resumed = self.answer("status", "search")
        self.assertGreater(resumed["tree"]["work"], status["tree"]["work"] / 2)
        self.assertGreater(resumed["nodes"], killed["nodes"])
        self.assertEqual(child(resumed["tree"], idle["san"])["advice"], "steer")
        self.assertEqual(list(self.folder.glob("*.part")), [])

    def test_wins_that_memory_forgets_are_stored(self):
        search = (*SOLVE, "--moves", "Nc3", "--no-book", "--checkpoint", "search", "--hash", 1)
        stored = 0
        while not stored:
            self.assertEqual(self.answer(*search, "--nodes", 1_000_000)["value"], "unknown")
            stored = self.answer("status", "search")["stored_wins"]
        (path,) = self.folder.glob("search.d/*.sqlite*")
        with closing(sqlite3.connect(path)) as store:
            self.assertGreater(store.execute("SELECT count(*) FROM wins").fetchone()[0], stored / 2)

    def test_a_search_in_the_data_folder_is_named_by_its_position(self):
        self.assertIn("no search in", self.largesse("status").stdout)
        self.largesse(*SOLVE, *WON, "--nodes", 2000)
        (listed,) = self.answers("status")
        self.assertEqual((listed["name"], listed["state"]), ("1. Nc3 Nh6 2. h3", "stopped"))
        self.assertEqual(self.answer("status", listed["path"]), self.answer("status", *WON))
        self.largesse(*SOLVE, *WON)
        self.assertEqual(self.answers("status"), [])
        self.assertEqual(list(self.data.rglob("*.d")), [])
        self.assertIn("no search at", self.largesse("status", *WON, status=1).stderr)

    def test_a_win_is_proved_only_once_it_is_verified(self):
        search = (*SOLVE, *WON, "--checkpoint", "search")
        self.largesse(*search, "--nodes", 3000)
        self.assertNotIn("proved", self.largesse("status", "search", "--all").stdout)
        size = self.answer(*search)["proof_size"]
        status = self.answer("status", "search")
        self.assertEqual(status["attacker"], "black")
        self.assertEqual((status["state"], status["estimate"]), ("finished", None))
        self.assertEqual((status["tree"]["state"], status["tree"]["size"]), ("proved", size))

    def test_the_estimate_falls_with_the_proof_number(self):
        shutil.copytree(SAMPLES / "search-1", self.folder, dirs_exist_ok=True)
        path = self.folder / "search.d" / "status.json"
        for left, nodes, seconds, rising in ((4000, 8000, 80, True), (1000, 2000, 20, False)):
            root = [-1, None, "open", 8000, left, True]
            told = {"nodes": 8000, "seconds": 80, "peak": 4000, "branches": [root]}
            path.write_text(json.dumps(json.loads(path.read_text()) | told))
            expected = {"positions": left, "nodes": nodes, "seconds": seconds, "rising": rising}
            self.assertEqual(self.answer("status", "search")["estimate"], expected)
        self.assertIn(
            "very roughly 2.0k nodes more, or 20 s", self.largesse("status", "search").stdout
        )
        self.largesse(*SOLVE, *HARD, "--nodes", 1)
        self.assertGreaterEqual(self.answer("status", "search")["tree"]["peak"], 4000)

    def test_advice_is_replaced_and_taken_back(self):
        def advice():
            tree = self.answer("status", "search")["tree"]
            return {each["san"]: each["advice"] for each in tree["children"] if "advice" in each}

        self.largesse(*SOLVE, *HARD, "--nodes", 3000)
        self.largesse("steer", "search", "--to", "a6", "--aside", "h6", "--aside", "1... g6")
        self.assertEqual(advice(), {"a6": "steer", "h6": "aside", "g6": "aside"})
        self.assertRegex(self.largesse("status", "search").stdout, r"1\.\.\. h6 +\(set aside\)")
        self.largesse("steer", "search", "--to", "h6", "--free", "g6")
        self.assertEqual(advice(), {"h6": "steer"})

    def test_the_engine_turns_a_search_to_its_own_move(self):
        # The guide alone takes far longer to settle on 1.e3 than the engine does.
        start = ("--winner", "white", "--checkpoint", "search", "--no-book", "--hash", 16)
        search = self.start(*SOLVE, *start, "--advise", 100_000)
        self.until(search, lambda status: status["tree"]["children"])
        self.until(search, lambda status: leads_by_far(status["tree"], "e3"))
        search.kill()
        search.wait()

    def test_the_engines_advice_needs_a_winner_and_a_checkpoint(self):
        advised = (*SOLVE, *WON, "--advise", 1000)
        self.assertIn("--winner", self.largesse(*advised, status=2).stderr)
        unkept = (*advised, "--winner", "black", "--no-book")
        self.assertIn("--checkpoint", self.largesse(*unkept, status=2).stderr)
        self.assertEqual(self.answer(*unkept, "--checkpoint", "search")["value"], "win")

    def test_refusals_name_their_cause(self):
        self.largesse(*SOLVE, *HARD, "--nodes", 3000)
        shutil.copy(self.folder / "search", self.folder / "copy")
        for args, cause in (
            (("status", "copy"), "no status yet"),
            (("status", "search", "--line", "e4"), "--line: 1... e4"),
            (("status", "search", "--line", "a6 a3 a5 h3 h6 h4"), "little work"),
            (("status", "search", "--moves", "e3"), "by its path or by its position"),
            (("steer", "search", "--to", "a6 Ke2"), "--to: 2. Ke2"),
            (("steer", "search", "--aside", ""), "must end in the move"),
        ):
            with self.subTest(args):
                self.assertIn(cause, self.largesse(*args, status=1).stderr)
        self.largesse("steer", "search", status=2)

    def test_damaged_files_cost_no_search(self):
        self.largesse(*SOLVE, *HARD, "--nodes", 3000)
        annex = self.folder / "search.d"
        for name in ("status.json", "advice.json", "wins-antichess-win.sqlite"):
            (annex / name).write_text("damaged " * 100)
        self.assertIn("status.json is cut", self.largesse("status", "search", status=1).stderr)
        done = self.largesse(*SOLVE, *HARD, "--nodes", 3000)
        self.assertRegex(done.stderr, r"(?s)sqlite: file is not a database.*takes no advice")
        (annex / "advice.json").unlink()
        self.assertEqual(self.largesse(*SOLVE, *HARD, "--nodes", 3000).stderr, "")
        self.assertEqual(self.answer("status", "search")["state"], "stopped")

    def test_the_samples_open_and_later_ones_are_left_alone(self):
        shutil.copytree(SAMPLES / "search-1", self.folder, dirs_exist_ok=True)
        status = self.answer("status", "search")
        self.assertEqual(child(status["tree"], "h6")["advice"], "aside")
        self.assertEqual(self.largesse(*SOLVE, *HARD, "--nodes", 1).stderr, "")
        self.assertEqual(self.answer("status", "search")["stored_wins"], 100)

        annex = self.folder / "search.d"
        with closing(sqlite3.connect(annex / "wins-antichess-win.sqlite")) as store:
            store.execute("PRAGMA user_version = 2")
        for name in ("status", "advice"):
            (annex / f"{name}.json").write_text(json.dumps({f"largesse-{name}": 2}))
        before = {path: path.read_bytes() for path in annex.iterdir()}
        done = self.largesse(*SOLVE, *HARD, "--hash", 1, "--nodes", 3000)
        self.assertEqual(done.stderr.count("later Largesse"), 3)
        self.largesse("steer", "search", "--to", "a6", status=1)
        self.assertEqual({path: path.read_bytes() for path in annex.iterdir()}, before)


class RoutesTest(TableTest):
    def test_only_the_host_reaches_only_the_watched_searches(self):
        (self.folder / "watched").mkdir()
        for checkpoint in ("watched/search", "other"):
            self.largesse(*SOLVE, *HARD, "--checkpoint", checkpoint, "--nodes", 3000)
        self.serve(*LAN, "--watch", "watched", "--watch", "later")
        listed, later = self.host.get("searches")["searches"]
        self.assertEqual([listed], self.answers("status", "watched"))
        self.assertIn("no search at later", later["error"])

        advice = {"path": "watched/search", "moves": "h7h6", "advice": "aside"}
        status = self.host.post("search/advice", advice)
        self.assertEqual(child(status["tree"], "h6")["advice"], "aside")
        self.assertEqual(status, self.answer("status", "watched/search"))
        for client, change, refusal in (
            (self.guest, {}, (403, "host-only")),
            (self.host, {"path": "other"}, (404, "no-such-search")),
            (self.host, {"moves": "e2e4"}, (400, "bad-input")),
            (self.host, {"advice": "resign"}, (400, "bad-input")),
        ):
            self.assert_refused(
                client.send("POST", "/api/search/advice", advice | change), *refusal
            )
        self.assert_refused(self.guest.send("GET", "/api/searches"), 403, "host-only")

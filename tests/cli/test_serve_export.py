"""Exports, backups and plain copies bring the table back whole, and add nothing twice."""

import io
import os
import random
import re
import shutil
import signal
import time

import chess.pgn
from support import SAMPLES
from table_support import FOOLS_MATE, Game, TableTest, computer, human

NOTED = '[White "Åse"]\n[Black "Bo"]\n[Date "1999.12.31"]\n\n1. e4 {a note} e5 1-0\n\n'


def play_an_evening(test):
    """Every way to end a game, and to leave one standing. The samples hold these games."""
    host = test.host
    pair = {"white": human("Åse", rating=1500), "black": human("Bo", hints=True)}
    early = host.game(odds="queen", **pair)
    for _ in range(2):
        twin = host.game(odds="rook", **pair)
        twin.play("e2e4")
        twin.act("black", "resignation")
    twin.agree("white", "rematch")
    early.agree("black", "draw")
    mate = host.game(variant="chess", white=human("åse"), black=human("D'Arcy \"]"))
    mate.play(FOOLS_MATE)
    mate.act("white", "offers", offer="rematch", odds="knight")
    flag = host.game(moves="e3 e6", white=human("Bo", time=1), black=human("Åse"))
    flag.act("white", "clock")
    test.until(flag, lambda state: state["reason"] == "time")
    host.game(fen="8/8/8/8/8/8/8/k7 w - -", **pair)
    host.game(white=human("Bo"), black=computer(3), variant="suicide", stalemate="draw")
    choice = host.game(variant="takeme", fen="7k/8/8/3p4/4P3/2N5/8/8 w - -", seating="facing")
    choice.play("e4d5")
    clocked = host.game(white=human("Cy", time=600, increment=5), black=human("Bo", time=900))
    clocked.play("e2e3 e7e6 a2a3")
    host.post("import", NOTED.encode())
    return clocked


class ExportCase(TableTest):
    def setUp(self):
        super().setUp()
        self.env["TZ"] = "UTC0"

    def serve_sample(self, name):
        self.data.mkdir()
        shutil.copy(SAMPLES / name, self.data / "games.sqlite")
        self.serve()

    def games(self):
        return self.host.get("games")["games"]

    def everything(self):
        states = [self.host.get(f"games/{game['id']}") for game in self.games()]
        records = [self.host.get(f"games/{game['id']}/pgn") for game in states]
        return states, records, self.host.get("ladder"), self.host.get("pair?a=%C3%A5se&b=bo")

    def delete(self, games):
        for game in games:
            self.host.ask("DELETE", f"games/{game['id']}")

    def download(self, path):
        return self.host.send("GET", f"/api/{path}").raw

    def assert_imports(self, file, imported=0, updated=0, known=0, failed=0):
        done = self.host.post("import", file)
        errors = done.pop("errors")
        self.assertEqual(done.pop("warnings"), [])
        expected = {"imported": imported, "updated": updated, "known": known, "failed": failed}
        self.assertEqual(done, expected, errors)
        return errors


class ExportTest(ExportCase):
    def test_an_export_or_a_backup_brings_everything_back(self):
        self.serve()
        clocked = play_an_evening(self)
        clocked.agree("white", "pause")
        self.assert_imports(NOTED.encode() * 2, imported=1, known=1)
        before = self.everything()
        for path in ("backup", "export", "export?lang=it"):
            with self.subTest(path):
                file = self.download(path)
                self.assert_imports(file, known=12)
                self.delete(self.games())
                self.assert_imports(file, imported=12)
                self.assert_imports(file, known=12)
                after = self.everything()
                after[0][0]["id"] = before[0][0]["id"]  # the second of two identical imports
                self.assertEqual(after, before)
                attempt = clocked.attempt("black", "presence")
                self.assertEqual(attempt.status, 200 if path == "backup" else 403)
        clocked.seats = self.host.post(f"{clocked.path}/seats", {"recover": True})["seats"]
        self.assertEqual(clocked.play("f8a3")["clock"]["running"], "white")

    def test_random_games_outlive_an_export(self):
        self.serve()
        chance = random.Random(14)
        for variant in ("antichess", "giveaway", "suicide", "takeme", "codrus", "chess"):
            clock = {"time": chance.randint(600, 86400), "increment": chance.randint(0, 99)}
            game = self.host.game(variant=variant, white=human("A", **clock), black=human("B"))
            state = game.state()
            for _ in range(chance.randrange(40)):
                moves = state.get("pending", {}).get("moves") or [m["uci"] for m in state["moves"]]
                if state["result"] == "*":
                    state = game.play(chance.choice(moves))
        self.stop()  # which stops the clocks
        self.serve()
        before, file = self.everything(), self.download("export")
        self.delete(self.games())
        self.assert_imports(file, imported=6)
        self.assertEqual(self.everything(), before)

    def test_either_of_two_identical_imports_comes_back(self):
        self.serve()
        self.assert_imports(NOTED.encode() * 2, imported=2)
        for file in (self.download("backup"), self.download("export")):
            for index in (0, 1):
                self.delete([self.games()[index]])
                self.assert_imports(file, imported=1, known=1)

    def test_an_export_has_no_secrets_and_suits_other_programs(self):
        self.serve_sample("games-2.sqlite")
        text = self.host.get("export")
        for game in self.games():
            seats = self.host.post(f"games/{game['id']}/seats", {"recover": True})["seats"]
            self.assertFalse([secret for secret in seats.values() if secret in text])
        self.assertLessEqual(max(map(len, text.splitlines())), 255)
        stream = io.StringIO(self.host.get("export?variant=chess"))
        read = list(iter(lambda: chess.pgn.read_game(stream), None))
        self.assertEqual([game.errors for game in read], [[]] * 6)

    def test_the_samples_of_this_version_agree(self):
        self.serve_sample("games-2.sqlite")
        stored = self.everything()
        self.assertEqual(stored[3]["next"], {"odds": "queen", "giver": 0})
        self.delete(self.games())
        self.assert_imports((SAMPLES / "export-1.pgn").read_bytes(), imported=11)
        self.assertEqual(self.everything(), stored)

    def test_any_part_of_an_export_comes_back_alone(self):
        self.serve_sample("games-2.sqlite")
        file, before = self.download("export"), self.host.get("ladder")
        for game in self.games():
            self.delete([game])
            self.assert_imports(file, imported=1, known=10)
            self.assertEqual(self.games()[0], game)
        self.assertEqual(self.host.get("ladder"), before)

    def test_a_game_is_brought_forward_but_never_back(self):
        self.serve()
        game = self.host.game()
        game.play("e2e3")
        older = self.download("backup")
        game.play("e7e6")
        newer = self.download("export")
        self.assert_imports(older, known=1)
        self.delete(self.games())
        self.assert_imports(older, imported=1)
        events = self.watch(game)
        self.assert_imports(newer, updated=1)
        self.assertEqual([next(events)["plies"] for _ in range(2)], [1, 2])
        self.assertEqual(game.play("a2a3")["plies"], 3)

        self.delete(self.games())
        self.assert_imports(older, imported=1)
        game.play("a7a6")
        self.assert_imports(newer, known=1)
        self.assertEqual(game.state()["history"], ["e2e3", "a7a6"])

    def test_a_record_that_was_edited_comes_in_as_a_copy_that_does_not_count(self):
        self.serve()
        game = self.host.game(white=human("Ada"), black=human("Bo"))
        game.play("e2e3")
        game.act("black", "resignation")
        file = self.download("export")
        edited = file.replace(b"1. e3", b"1. e3 {Best.}") + file.replace(b"1. e3", b"1. g3")
        self.assert_imports(edited, imported=2)
        file = self.download("export")
        self.delete(self.games())
        self.assert_imports(file, imported=3)
        self.assertEqual([game["imported"] for game in self.games()], [True, True, False])
        self.assertIn("Best.", self.host.get("export"))

    def test_tags_that_cannot_be_trusted_are_reported(self):
        self.serve()
        self.host.game()
        file = self.download("export")
        self.delete(self.games())
        for old, new, words in (
            (b"'format':1", b"'format':2", "later Largesse"),
            (b"{'format'", b"'format'", "damaged"),
            (b"'id':'", b"'id':'/", "damaged"),
            (b"'level':0", b"'level':99", "damaged"),
            (b"[64,64]", b"[12,64]", "damaged"),
            (b"[LargesseProgress", b"[Lost", "damaged"),
        ):
            (error,) = self.assert_imports(file.replace(old, new), failed=1)
            self.assertRegex(error, f"line 1: .*{words}")

    def test_a_damaged_row_is_reported_blocks_nothing_and_can_be_mended(self):
        self.serve_sample("games-2.sqlite")
        good, before = self.download("export"), self.games()
        self.sql("UPDATE games SET progress = '{' WHERE id = ?", before[3]["id"])
        self.assertEqual(self.host.get("games")["damaged"], [before[3]["id"]])
        self.assertIn(before[3]["id"], self.assert_imports(self.download("backup"), 0, 0, 10, 1)[0])
        self.sql("UPDATE games SET record = '1. e5' WHERE imported")
        text = self.host.get("export")
        left_out = re.findall(r"(?m)^% Left out: the game (\w+)", text)
        self.assertEqual(left_out, [before[3]["id"], before[0]["id"]])
        self.assert_imports(text.encode(), known=9)
        self.assert_imports(good, updated=2, known=9)
        self.assertEqual(self.download("export"), good)

    def test_a_damaged_page_of_the_file_costs_only_its_own_games(self):
        self.serve()
        self.assert_imports(b"".join(b'[Round "%d"]\n\n*\n\n' % n for n in range(60)), imported=60)
        self.stop()
        path = self.data / "games.sqlite"
        pages = bytearray(path.read_bytes())
        size = int.from_bytes(pages[16:18], "big")
        start = pages.index(b'[Round "30"]') // size * size
        lost = set(re.findall(rb'Round "(\d+)"', pages[start : start + size]))
        pages[start : start + size] = b"\xff" * size
        path.write_bytes(pages)
        self.serve()
        file = self.download("export")
        self.assertIn(b"% Left out: some games", file)
        kept = [b"%d" % n for n in range(60) if b"%d" % n not in lost]
        self.assertCountEqual(re.findall(rb'Round "(\d+)"', file), kept)


class FirstReleaseTest(ExportCase):
    """The first release stored games-1-evening.sqlite, and exported it as export-0.pgn.

    Its import of that file into an empty table left games-1-imported.sqlite.
    """

    FILE = (SAMPLES / "export-0.pgn").read_bytes()

    def told(self):
        untold = ("id", "created", "seating")
        games = [{k: v for k, v in game.items() if k not in untold} for game in self.games()]
        for game in games:
            del game["black"]["hints"], game["white"]["hints"]
        return games, self.host.get("ladder"), self.host.get("pair?a=%C3%A5se&b=bo")

    def test_its_spellings_of_a_name_become_one_player(self):
        self.serve_sample("games-1-evening.sqlite")
        ladder = {row["name"]: row["games"] for row in self.host.get("ladder")["players"]}
        self.assertEqual(ladder, {"Åse": 5, "Bo": 4, "D'Arcy \"]": 1})

    def test_its_export_brings_back_all_that_it_tells(self):
        self.serve_sample("games-1-evening.sqlite")
        before, later_export = self.told(), self.download("export")
        self.assert_imports(self.FILE, known=11)
        self.delete(self.games())
        self.assert_imports(self.FILE, imported=11)
        self.assertEqual(self.told(), before)
        for file in (self.FILE, later_export, (SAMPLES / "games-1-evening.sqlite").read_bytes()):
            self.assert_imports(file, known=11)

        path = f"games/{self.games()[1]['id']}"
        clocked = Game(self.host, {**self.host.get(path), **self.host.post(f"{path}/seats", {})})
        self.assertEqual(clocked.state()["clock"]["white"] // 1000, 604)
        clocked.play("f8a3")
        self.assert_imports(self.FILE, known=11)

    def test_any_part_of_its_export_comes_back_alone(self):
        self.serve_sample("games-1-evening.sqlite")
        for game in self.games():
            self.delete([game])
            self.assert_imports(self.FILE, imported=1, known=10)
            self.assertEqual(self.games()[0]["fen"], game["fen"])

    def test_a_game_in_play_does_not_pass_for_a_longer_one(self):
        self.serve()
        short, long = self.host.game(), self.host.game()
        long.play("e2e3")
        file = b"".join(self.download(f"{game.path}/pgn") for game in (short, long))
        self.delete([short.state()])
        self.assert_imports(file, imported=1, known=1)
        self.assertEqual([game["plies"] for game in self.games()], [0, 1])
        self.delete(self.games())
        fresh = self.host.game()
        self.assert_imports(file, imported=1, known=1)
        self.assertEqual(fresh.state()["plies"], 0)

    def test_the_copies_that_its_import_made_give_way_to_the_games(self):
        self.serve_sample("games-1-imported.sqlite")
        copies = self.download("export")
        self.delete(self.games())
        self.assert_imports(copies, imported=10)
        self.assertEqual(self.host.get("ladder")["players"], [])
        self.assert_imports(self.FILE, imported=1, updated=9, known=1)
        self.assertEqual([game["imported"] for game in self.games()].count(True), 1)
        self.assertEqual(self.host.get("pair?a=%C3%A5se&b=bo")["wins"], [3, 0])


class CopyTest(ExportCase):
    def history_in(self, file, game):
        """What a table of its own makes of that file alone."""
        folder = self.folder / "elsewhere"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        shutil.copy(file, folder / "games.sqlite")
        first = self.server, self.host.port
        self.serve("--data", folder)
        history = game.state()["history"]
        self.crash()
        self.server, self.host.port = first
        return history

    def test_a_closed_terminal_closes_the_table(self):
        self.serve()
        game = self.host.game()
        game.play("e2e3")
        for _ in range(2):
            self.server.send_signal(signal.SIGHUP)
        self.assertEqual(self.server.wait(60), 0)
        self.assertEqual(self.history_in(self.data / "games.sqlite", game), ["e2e3"])

    def test_nohup_keeps_it_open(self):
        self.serve(preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
        game = self.host.game()
        self.server.send_signal(signal.SIGHUP)
        game.play("e2e3")
        self.wait_for_an_empty_journal()
        self.assertEqual(game.play("e7e6")["plies"], 2)

    def wait_for_an_empty_journal(self):
        deadline = time.monotonic() + 60
        while (self.data / "games.sqlite-wal").stat().st_size:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)

    def test_the_file_alone_is_whole_once_the_table_is_quiet(self):
        self.serve()
        game = self.host.game()
        game.play("e2e3")
        self.wait_for_an_empty_journal()
        self.crash()
        self.assertEqual(self.history_in(self.data / "games.sqlite", game), ["e2e3"])

    def test_a_backup_has_the_last_move_while_serving_and_after_a_crash(self):
        self.serve()
        game, copy = self.host.game(), self.folder / "copy.sqlite"
        game.play("e2e3")
        self.largesse("backup", copy)
        self.assertEqual(self.history_in(copy, game), ["e2e3"])
        game.play("e7e6")
        self.crash()
        self.largesse("backup", copy)
        self.assertEqual(self.history_in(copy, game), ["e2e3", "e7e6"])
        self.assertEqual(copy.stat().st_mode & 0o077, 0)

    def test_a_backup_that_cannot_be_made_or_read_says_why(self):
        self.assertIn("games.sqlite", self.largesse("backup", "copy", status=1).stderr)
        self.assertEqual(os.listdir(self.folder), [])
        self.serve_sample("games-2.sqlite")
        own = self.data / "games.sqlite"
        self.assertIn("own file", self.largesse("backup", own, status=1).stderr)
        self.assertIn("no/copy", self.largesse("backup", "no/copy", status=1).stderr)
        whole = self.download("backup")
        later = whole[:60] + (99).to_bytes(4, "big") + whole[64:]
        for file, words in ((whole[:5000], "malformed"), (later, "later Largesse")):
            response = self.host.send("POST", "/api/import", file)
            self.assert_refused(response, 400, "bad-input")
            self.assertIn(words, response.body["error"])

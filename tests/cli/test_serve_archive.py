"""Past games, players, and the store that keeps them."""

import resource
import shutil
import sqlite3
import threading
from contextlib import closing
from http.client import HTTPException
from urllib.parse import urlencode

from support import SAMPLES, shared, skip_aloud
from table_support import FOOLS_MATE, Game, TableTest, human

ANNOTATED = '[White "Åse"]\n[Black "Bo"]\n[Date "1999.12.31"]\n\n1. e4 {a note} e5 (1... c5) 1-0\n'


class ArchiveTest(TableTest):
    def setUp(self):
        super().setUp()
        self.serve()

    def listed(self, query=""):
        return [game["id"] for game in self.host.get(f"games?{query}")["games"]]

    def finish(self, winner, loser, **terms):
        game = self.host.game(white=human(winner), black=human(loser), **terms)
        game.act("black", "resignation")
        return game

    def test_filters_and_pages(self):
        old = self.finish("Ada", "Bo", variant="chess")
        playing = [self.host.game(white=human("Cy")).id for _ in range(21)]
        self.assertEqual(self.listed("player=AD"), [old.id])
        self.assertEqual(self.listed("variant=chess&status=finished"), [old.id])
        self.assertEqual(self.listed("player=%25"), [])
        first = self.host.get("games?status=playing")
        self.assertEqual([game["id"] for game in first["games"]], playing[:0:-1])
        self.assertEqual(self.listed(f"status=playing&before={first['next']}"), playing[:1])

    def test_a_deleted_game_is_gone(self):
        game = self.host.game()
        self.host.ask("DELETE", game.path)
        for method in ("GET", "DELETE"):
            self.assert_refused(self.host.send(method, f"/api/{game.path}"), 404, "no-such-game")

    def test_an_odds_game_exports_with_the_tags_that_others_need(self):
        game = self.host.game(
            odds="knight", white=human("Ada", time=60), black=human(time=300, increment=2)
        )
        game.play(FOOLS_MATE)
        text = self.host.get(f"{game.path}/pgn")
        expected = {
            "Variant": "From Position",
            "SetUp": "1",
            "FEN": game.state()["start"],
            "Result": "0-1",
            "WhiteTimeControl": "60+0",
            "BlackTimeControl": "300+2",
        }
        for name, value in expected.items():
            self.assertIn(f'[{name} "{value}"]', text)
        self.assertIn("[%clk 0:05:00]", text)
        self.assertIn("Dh4#", self.host.get(f"{game.path}/pgn?lang=no"))

    def test_names_stay_text(self):
        name = "x\"] \\ <b>'); DROP TABLE games;--"
        game = self.finish(f" {name}\n", "Bo")
        self.assertEqual(game.state()["white"]["name"], name)
        self.assertEqual(self.host.get("ladder")["players"][0]["name"], name)
        self.assertEqual(
            self.answer("pgn", "-", stdin=self.host.get("export"))["tags"]["White"], name
        )

    def test_an_import_keeps_notes_reports_bad_games_and_adds_nothing_twice(self):
        file = ('[White "Bad"]\n\n1. e5 *\n\n' + ANNOTATED).encode("latin-1")
        done = self.host.post("import", file)
        self.assertEqual((done["imported"], done["failed"]), (1, 1))
        self.assertIn("line 3", done["errors"][0])
        self.assertEqual(self.host.post("import", file)["known"], 1)
        (game,) = self.host.get("games")["games"]
        self.assertEqual((game["white"]["name"], game["result"]), ("Åse", "1-0"))
        self.assertRegex(self.host.get("export"), r"e4 \{ ?a note ?\}.*c5")
        self.assertEqual(self.host.get("ladder")["players"], [])

    def test_an_import_warns_of_a_result_that_contradicts_the_moves(self):
        done = self.host.post("import", b'[Result "1-0"]\n\n1. e4 0-1\n')
        self.assertEqual(done["imported"], 1)
        self.assertIn("Result tag", done["warnings"][0])

    def test_public_games_come_out_as_they_went_in(self):
        for name in ("lichess-antichess.pgn", "philidor-odds.pgn"):
            self.assertEqual(
                self.host.post("import", shared(f"data/{name}").read_bytes())["failed"], 0
            )
        original = self.largesse("pgn", shared("data/lichess-antichess.pgn")).stdout
        self.assertEqual(self.host.get("export?variant=antichess"), original)

    def test_the_suggested_odds_follow_the_results(self):
        def suggestion():
            return self.host.get("pair?a=Ada&b=bo")["next"]

        self.finish("Ada", "Bo", variant="antichess")
        self.assertIsNone(suggestion())
        self.finish("Ada", "Bo", odds="knight")
        self.assertEqual(suggestion(), {"odds": "rook", "giver": 0})
        self.finish("Bo", "Ada", odds="pawn", giver="black")
        self.assertEqual(suggestion(), {"odds": "none", "giver": None})
        self.finish("Bo", "Ada", variant="chess")
        self.assertEqual(suggestion(), {"odds": "pawn", "giver": 1})
        self.host.game(odds="queen", white=human("Ada"), black=human("Bo")).agree("white", "draw")
        pair = self.host.get("pair?a=Ada&b=Bo")
        self.assertEqual((pair["wins"], pair["draws"], pair["next"]["odds"]), ([2, 2], 1, "queen"))

    def test_antichess_has_its_own_odds_advice_and_ranks(self):
        def suggestion():
            return self.host.get("pair?a=Ada&b=Bo&variant=antichess")["next"]

        self.finish("Ada", "Bo", odds="queen")
        self.finish("Bo", "Ada", shuffle=7)
        self.assertIsNone(suggestion())
        self.assertIsNone(self.finish("Bo", "Ada", variant="antichess").state()["odds"])
        self.assertEqual(suggestion(), {"odds": "no-rooks", "giver": 1})
        ranks = self.host.get("ladder?variant=antichess")["players"]
        self.assertEqual([(r["name"], r["needs"]) for r in ranks][1], ("Ada", "no-rooks"))
        self.assertEqual(self.host.get("ladder")["players"][0]["name"], "Ada")

        game = self.finish("Bo", "Ada", odds="lone-king", stalemate="fewer")
        self.assertEqual(suggestion(), {"odds": "lone-king", "giver": 1})
        game.act("white", "offers", offer="rematch")
        offer = game.state()["offer"]
        terms = [offer[key] for key in ("variant", "stalemate", "odds", "giver")]
        self.assertEqual(terms, ["antichess", "fewer", "lone-king", "black"])

        players = [human("Cy", rating=900), human("Di", rating=1900)]
        fair = self.host.post("odds", {"players": players, "variant": "antichess"})
        expected = self.answer("odds", "fair", 1900, 900, "--variant", "antichess")
        self.assertEqual((fair["odds"], fair["giver"]), (expected["odds"], 1))
        for terms in [
            {"variant": "chess", "odds": "lone-king"},
            {"variant": "takeme", "odds": "rook"},
        ]:
            self.assert_refused(self.host.send("POST", "/api/games", terms), 400, "bad-input")

    def test_the_suggested_odds_follow_the_game_that_ended_last(self):
        early = self.host.game(odds="queen", white=human("Ada"), black=human("Bo"))
        late = self.finish("Ada", "Bo", odds="knight")
        early.act("black", "resignation")
        late.act("white", "offers", offer="rematch")
        self.assertEqual(self.host.get("pair?a=Ada&b=Bo")["next"]["odds"], "queen-and-knight")

    def test_a_game_that_was_over_from_the_start_does_not_count(self):
        game = self.host.game(fen="8/8/8/8/8/8/8/k7 w - -", white=human("Ada"), black=human("Bo"))
        self.assertEqual(game.act("white", "offers", offer="rematch")["result"], "1-0")
        self.assertEqual(self.host.get("pair?a=Ada&b=Bo")["wins"], [0, 0])
        self.assertEqual(self.host.get("ladder")["players"], [])

    def test_a_name_is_one_player_however_it_is_typed(self):
        spellings = [
            "åse o’hara",
            "A\u030ase  O'Hara\u00a0",
            "\u3000ÅSE O'HARA\u200b",
            "Åse O'Hara ",
        ]
        games = [self.finish(name, "Strauß").id for name in spellings]
        self.finish("Ase O'Hara", "STRAUSS")
        self.finish(spellings[0], spellings[1])
        ladder = [(row["name"], row["games"]) for row in self.host.get("ladder")["players"]]
        self.assertEqual(ladder, [("Åse O'Hara", 4), ("Ase O'Hara", 1), ("STRAUSS", 5)])
        for name in spellings:
            pair = self.host.get("pair?" + urlencode({"a": name, "b": " strauss"}))
            self.assertEqual(pair["wins"], [4, 0])
        for part in (*spellings, "ÅS", "åse "):
            self.assertEqual(self.listed(urlencode({"player": part}))[:0:-1], games)

    def test_fair_odds_are_the_commands_until_the_pairs_games_refine_them(self):
        players = [human("Bo", rating=1100), human("Ada", rating=1800)]
        fair = self.host.post("odds", {"players": players})
        expected = self.answer("odds", "fair", 1800, 1100)
        self.assertEqual((fair["odds"], fair["giver"]), (expected["odds"], 1))
        self.assertAlmostEqual(fair["expected"], expected["expected"], places=2)
        for _ in range(20):
            self.finish("Bo", "Ada", odds="pawn", giver="black")
        refined = self.host.post("odds", {"players": players, "color": "black"})
        self.assertEqual((refined["games"], refined["giver"]), (20, 0))
        self.assertGreater(*refined["ratings"])
        earlier = self.host.post("odds", {"players": players, "before": 1})
        self.assertEqual((earlier["games"], earlier["ratings"]), (0, [1100, 1800]))
        self.assert_refused(
            self.host.send("POST", "/api/odds", {"players": [human()]}), 400, "bad-input"
        )

    def test_the_ladder_adds_odds_up_between_players_who_never_met(self):
        self.finish("Bo", "Cy", odds="pawn-and-two")
        self.finish("Ada", "Bo", odds="rook")
        self.finish("Di", "Ed", variant="antichess")
        self.finish("Ada", "ada", variant="chess")
        players = self.host.get("ladder")["players"]
        self.assertEqual([row["name"] for row in players], ["Ada", "Bo", "Cy", "Di", "Ed"])
        needs = [row["needs"] for row in players]
        self.assertEqual(needs[:2] + needs[3:], ["none", "two-knights", None, None])
        # test_session.c has the sum, which moves with the model of odds.
        rungs = [rung["odds"] for rung in self.host.get("table")["ladder"]]
        self.assertGreater(rungs.index(needs[2]), rungs.index("two-knights"))


class DurabilityTest(TableTest):
    def test_no_acknowledged_move_is_lost_to_kill_9(self):
        self.serve()
        acknowledged = {}
        enough = threading.Event()

        def play():
            try:
                while True:
                    game = self.host.game(variant="chess")
                    for move in ("g1f3 g8f6 f3g1 f6g8 " * 2).split():
                        acknowledged[game.id] = game.play(move)["history"]
                    if len(acknowledged) >= 40:
                        enough.set()
            except (OSError, HTTPException):
                return

        players = [threading.Thread(target=play) for _ in range(8)]
        for player in players:
            player.start()
        self.assertTrue(enough.wait(120))
        self.crash()
        for player in players:
            player.join()
        self.serve()
        for game, history in acknowledged.items():
            self.assertEqual(self.host.get(f"games/{game}")["history"][: len(history)], history)

    def test_a_full_disk_is_reported_and_harms_nothing(self):
        if not hasattr(resource, "prlimit"):
            skip_aloud("this system cannot limit a running process's files")
        self.serve()
        game = self.host.game(white=human(time=600))
        game.play("e2e3 e7e6")
        _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(self.server.pid, resource.RLIMIT_FSIZE, (0, most))
        self.assert_refused(game.attempt("white", "moves", move="a2a3"), 424, "disk-full")
        self.assert_refused(self.host.send("POST", "/api/games", {}), 424, "disk-full")
        self.assert_refused(self.host.send("POST", "/api/import", b"1. e4 *"), 424, "disk-full")
        state = game.state()
        self.assertEqual((state["plies"], state["clock"]["paused"]), (2, True))

        resource.prlimit(self.server.pid, resource.RLIMIT_FSIZE, (most, most))
        game.play("a2a4")
        self.crash()
        self.serve()
        self.assertEqual(game.state()["history"], ["e2e3", "e7e6", "a2a4"])
        self.assertEqual(len(self.host.get("games")["games"]), 1)

    def test_games_beyond_those_kept_in_memory_go_on(self):
        self.serve()
        first = self.host.game(white=human(time=600))
        first.play("e2e3 e7e6")
        for _ in range(1024):
            self.host.game()
        self.assertTrue(first.state()["clock"]["paused"])
        self.assertEqual(first.play("a2a3")["plies"], 3)

    def test_a_move_overwrites_nothing_that_another_program_stored(self):
        self.serve()
        game = self.host.game()
        self.sql("UPDATE games SET version = 7")
        self.assert_refused(game.attempt("white", "moves", move="a2a3"), 409, "changed")
        self.assertEqual(game.state()["version"], 7)

    def test_a_store_of_version_1_opens_whole(self):
        self.data.mkdir()
        shutil.copy(SAMPLES / "games-1.sqlite", self.data / "games.sqlite")
        self.serve()
        imported, playing, finished = self.host.get("games")["games"]
        self.assertIn("a note", self.host.get(f"games/{imported['id']}/pgn"))
        self.assertEqual(self.host.get("games?player=%C3%A5se")["games"], [imported])
        self.assertEqual(self.host.post("import", ANNOTATED.encode())["known"], 1)
        self.assertEqual(self.host.get("pair?a=ada&b=bo")["wins"], [0, 1])
        state = self.host.get(f"games/{finished['id']}")
        self.assertEqual((state["reason"], state["odds"]), ("checkmate", "knight"))
        self.assertEqual((state["offer"]["odds"], state["black"]["increment"]), ("pawn", 2))
        seats = self.host.post(f"games/{playing['id']}/seats", {})["seats"]
        state = Game(self.host, {"id": playing["id"], "seats": seats}).act(
            "black", "moves", move="c3d5"
        )
        self.assertEqual(state["history"], ["c3d5"])

    def test_a_store_that_cannot_be_used_is_left_alone(self):
        self.data.mkdir()
        path = self.data / "games.sqlite"
        with closing(sqlite3.connect(path)) as later:
            later.execute("PRAGMA user_version = 999")
        self.assertIn("later Largesse", self.largesse("serve", "--port", 0, status=1).stderr)
        path.write_text("a shopping list, and no database at all")
        self.assertIn("not a database", self.largesse("serve", "--port", 0, status=1).stderr)
        self.assertEqual(path.read_text(), "a shopping list, and no database at all")
        self.assertIn(
            str(path), self.largesse("serve", "--port", 0, "--data", path, status=1).stderr
        )

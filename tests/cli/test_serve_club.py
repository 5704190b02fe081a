"""The club's routes: results, the roster, phones, and what is kept of it all."""

import json
import shutil
from types import SimpleNamespace

from support import ROOT
from table_support import FOOLS_MATE, LAN, Game, TableTest, human

SAMPLES = ROOT / "tests" / "samples"
ELSEWHERE = b'[White "Ada"]\n[Black "Bo"]\n[Date "2020.02.02"]\n\n1. e4 {a note} e5 1-0\n'


class ClubTest(TableTest):
    def result(self, white, black, result="1-0", **start):
        body = {"white": white, "black": black, "result": result, **(start or {"variant": "chess"})}
        return self.host.post("results", body)["id"]

    def amend(self, game, **changes):
        return self.host.ask("PATCH", f"games/{game}", changes)

    def wins(self, a="Ada", b="Bo"):
        return self.host.get(f"pair?a={a}&b={b}")["wins"]

    def join(self, name):
        phone = self.guest.post("phones", {"name": name})
        self.host.post("phones/answers", {"code": phone["code"], "accept": True})
        return phone

    def place(self, phone):
        return self.guest.post("phones/place", {"ticket": phone["ticket"]})

    def tournament(self, *players, **terms):
        """Its path, once the first round is paired."""
        terms = {"name": 'Høst "5B"', "players": players, **terms}
        path = f"tournaments/{self.host.post('tournaments', terms)['id']}"
        self.host.post(f"{path}/rounds", {})
        return path

    def start_afresh(self):
        self.stop()
        shutil.rmtree(self.data)
        self.serve(*LAN)

    def everything(self, path):
        return [self.host.get(route) for route in ("players", "club", "ladder", path)]

    def test_a_result_counts_like_any_game_and_can_be_corrected(self):
        self.serve()
        game = self.result("Ada", "Bo", odds="rook", giver="white")
        state = self.host.get(f"games/{game}")
        self.assertEqual((state["history"], state["result"], state["odds"]), ([], "1-0", "rook"))
        self.assertEqual(
            self.host.get("pair?a=Ada&b=Bo")["next"], {"odds": "two-knights", "giver": 0}
        )
        self.assertEqual(
            self.host.post("import", self.host.get(f"games/{game}/pgn").encode())["known"], 1
        )
        before = self.host.get("export").encode()
        self.amend(game, result="0-1", odds="queen", giver="black")
        self.assertEqual(
            self.host.get("pair?a=Ada&b=Bo")["next"], {"odds": "queen-and-knight", "giver": 1}
        )
        after = self.host.get("export").encode()
        self.assertEqual(self.host.post("import", before)["known"], 1)
        self.assertEqual(self.wins(), [0, 1])
        self.start_afresh()
        self.host.post("import", before)
        self.assertEqual(self.host.post("import", after)["updated"], 1)
        self.assertEqual(self.wins(), [0, 1])

    def test_the_host_can_overrule_a_played_game_and_take_that_back(self):
        self.serve()
        game = self.host.game(variant="chess", white=human("Ada"), black=human("Bo"))
        game.play(FOOLS_MATE)
        self.amend(game.id, result="1-0")
        exported = self.host.get("export").encode()
        self.assertEqual(self.amend(game.id, result="*")["reason"], "checkmate")
        self.assertEqual(self.wins(), [0, 1])
        self.assert_refused(
            self.host.send("PATCH", f"/api/{game.path}", {"odds": "rook"}), 409, "has-moves"
        )
        self.start_afresh()
        self.assertEqual(self.host.post("import", exported)["imported"], 1)
        self.assertEqual(self.wins(), [1, 0])

    def test_pairings_have_the_odds_of_odds_fair(self):
        self.serve()
        self.assertEqual(self.host.post("pairings", {"players": []}), {"pairings": [], "bye": None})
        [even] = self.host.post("pairings", {"players": ["X", "Y"], "variant": "chess"})["pairings"]
        self.assertEqual((even["odds"], even["giver"]), (None, None))
        for variant, rating in ("chess", 1070), ("chess", 1600), ("antichess", 1500):
            self.host.post("players", {"players": [{"name": "Ada", "rating": rating}]})
            [pair] = self.host.post("pairings", {"players": ["Bo", "ada"], "variant": variant})[
                "pairings"
            ]
            fair = json.loads(
                self.largesse("odds", "fair", rating, 1000, "--variant", variant, "--json").stdout
            )
            self.assertEqual((pair["odds"], pair["giver"]), (fair["odds"], fair["giver"]))
            self.assertEqual(pair[fair["giver"]], "ada")

    def test_bad_requests_name_their_fault_and_change_nothing(self):
        self.serve()
        played = {"white": "Ada", "black": "Bo", "result": "1-0"}
        for route, body, status, code, words in (
            ("results", {**played, "result": "*"}, 400, "bad-input", "result"),
            ("results", {**played, "black": " ADA"}, 400, "same-player", "two"),
            ("results", {**played, "white": "\u200b"}, 400, "no-name", "white"),
            ("results", {**played, "odds": "bishop"}, 400, "bad-input", "bishop"),
            ("pairings", {"players": ["Ada", "ada"]}, 400, "same-player", "ada"),
            ("pairings", {"players": "Ada"}, 400, "bad-input", "list"),
            ("pairings", {"players": [f"P{n}" for n in range(201)]}, 413, "too-large", "200"),
            ("players", {"players": ["Ada", "a" * 41]}, 400, "long-name", "player 2"),
            ("players", {"players": ["Ada", 7]}, 400, "bad-input", "player 2"),
            ("players", {"players": ["Largesse level 3"]}, 400, "computer-name", "level 3"),
            ("renamings", {"from": "Ada", "to": "Bo"}, 404, "no-such-player", "Ada"),
            (
                "tournaments",
                {"name": "A", "players": ["Ada"], "system": "cup"},
                400,
                "bad-input",
                "swiss",
            ),
            ("tournaments/roster/rounds", {}, 404, "no-such-tournament", "tournament"),
        ):
            with self.subTest(route=route, code=code):
                response = self.host.send("POST", f"/api/{route}", body)
                self.assert_refused(response, status, code)
                self.assertIn(words, response.body["error"])
        self.assertEqual(self.host.get("export"), "")

    def test_results_follow_a_renaming_a_merge_and_an_older_export(self):
        self.serve()
        self.host.post("players", {"players": ["Ada", "Bo"]})
        self.result("Ada", "Bo")
        slip = self.result("Adda", "Bo")
        path = self.tournament("Ada", "Bo", "Liv")
        older = self.host.get("export").encode()
        self.assertEqual(self.host.get("players")["others"], [{"name": "Adda", "games": 1}])
        merge = {"from": "Adda", "to": "ada"}
        self.assert_refused(self.host.send("POST", "/api/renamings", merge), 409, "name-taken")
        self.host.post("renamings", {**merge, "merge": True})
        self.host.post("renamings", {"from": "Ada", "to": "Åda"})
        self.assertEqual(self.wins("%C3%85da"), [2, 0])
        self.assertIn("Åda", [player["name"] for player in self.host.get(path)["players"]])
        renamed, newer = self.everything(path), self.host.get("export").encode()
        self.host.ask("DELETE", f"games/{slip}")
        self.assertEqual(self.host.post("import", older)["imported"], 1)
        self.assertEqual(self.everything(path), renamed)
        self.start_afresh()
        for exported in older, newer:
            self.host.post("import", exported)
        self.assertEqual(self.everything(path), renamed)

    def test_one_who_retires_keeps_their_games_and_is_paired_no_more(self):
        self.serve()
        path = self.tournament("Ada", "Bo")
        self.amend(self.host.get(path)["pairings"][0]["game"], result="1/2-1/2")
        self.host.ask("PATCH", "player", {"name": "bo", "retired": True})
        ladder = self.host.get("ladder")
        self.assertEqual(
            ([each["name"] for each in ladder["players"]], ladder["roster"]), (["Ada"], ["Ada"])
        )
        self.assertEqual(self.host.get("player?name=Bo")["games"], 1)
        self.assert_refused(
            self.host.send("POST", f"/api/{path}/rounds", {}), 409, "nobody-to-pair"
        )

    def test_an_imported_game_counts_when_the_host_says_so(self):
        self.serve()
        self.host.post("import", ELSEWHERE)
        self.assertEqual(self.wins(), [0, 0])
        self.assertEqual(self.host.post("import?count=true", ELSEWHERE)["updated"], 1)
        self.host.post("renamings", {"from": "Bo", "to": "Liv"})
        exported = self.host.get("export?player=Ada").encode()
        self.start_afresh()
        self.host.post("import", exported)
        self.assertEqual(self.wins(b="Liv"), [1, 0])
        self.assertEqual(self.host.post("import", ELSEWHERE)["known"], 1)
        self.amend(self.host.get("games")["games"][0]["id"], counted=False)
        self.assertEqual(self.wins(b="Liv"), [0, 0])
        self.assertNotIn("counted", self.host.get("export"))

    def test_guests_run_nothing_and_see_no_secret(self):
        self.serve(*LAN)
        phones = [self.join(name) for name in ("Ada", "Bo")]
        path = self.tournament("Ada", "Bo")
        pairing = self.place(phones[0])["pairing"]
        for line in (
            *("POST results", "POST pairings", f"PATCH games/{pairing['game']}", "GET players"),
            *("POST players", "PATCH player", "DELETE player", "POST renamings", "GET phones"),
            *("POST phones/answers", "POST tournaments", f"PATCH {path}", f"DELETE {path}"),
            *(f"POST {path}/players", f"POST {path}/rounds", f"DELETE {path}/rounds"),
        ):
            method, route = line.split()
            self.assert_refused(self.guest.send(method, f"/api/{route}"), 403, "host-only")
        public = [
            self.guest.get(route) for route in ("club", path, f"{path}/pgn", "player?name=Ada")
        ]
        for secret in pairing["seat"], phones[0]["ticket"]:
            self.assertNotIn(
                secret, json.dumps([public, self.host.get("export"), self.host.get("phones")])
            )

    def test_a_seat_moves_to_another_phone_only_when_the_host_admits_it(self):
        self.serve(*LAN)
        phones = {name: self.join(name) for name in ("Ada", "Bo")}
        path = self.tournament("Ada", "Bo")
        [pairing] = self.host.get(path)["pairings"]
        old, name = phones[pairing["white"]], pairing["white"]
        seat = self.place(old)["pairing"]["seat"]
        game = Game(self.guest, {"id": pairing["game"], "seats": {"white": seat}})
        new = self.guest.post("phones", {"name": name.upper()})
        self.assertEqual(self.place(new), {"name": name, "code": new["code"], "admitted": False})
        self.assert_refused(game.attempt("white", "offers", offer="hints"), 403, "no-hints")
        self.host.post("phones/answers", {"code": new["code"], "accept": True})
        self.assert_refused(game.attempt("white", "moves", move="e4"), 403, "not-your-seat")
        self.assert_refused(self.guest.send("POST", "/api/phones/place", old), 404, "no-such-phone")
        game.seats = {
            color: self.place(phone)["pairing"]["seat"]
            for color, phone in (("white", new), ("black", phones[pairing["black"]]))
        }
        events = self.watch(SimpleNamespace(client=self.guest, path=path))
        self.assertEqual(next(events), {"changed": True})
        game.play(FOOLS_MATE)
        self.assertEqual([next(events)["board"]["last"] for _ in range(4)], FOOLS_MATE.split())
        self.assert_refused(game.attempt("white", "offers", offer="takeback"), 409, "no-takeback")

    def test_a_club_in_mid_round_outlives_a_crash_a_backup_and_an_export(self):
        self.serve(*LAN)
        phones = [self.join(name) for name in ("Ada", "Bo", "Liv", "Eli")]
        path = self.tournament("Ada", "Bo", "Liv", "Eli", system="round-robin")
        self.amend(self.host.get(path)["pairings"][0]["game"], result="1-0")
        before, places = self.everything(path), [self.place(phone) for phone in phones]
        backup, exported = self.host.send("GET", "/api/backup").raw, self.host.get("export")
        self.assertEqual(
            self.host.post("import", self.host.get(f"{path}/pgn").encode())["known"], 2
        )
        self.assertNotIn("club", self.host.post("import", exported.encode()))
        self.crash()
        self.serve(*LAN)
        self.assertEqual(
            (self.everything(path), [self.place(each) for each in phones]), (before, places)
        )
        for file in exported.replace("\n", "\r\n").encode("utf-16"), backup:
            self.start_afresh()
            self.assertEqual(self.host.post("import", file)["failed"], 0)
            self.assertEqual(self.everything(path), before)
        self.assertEqual([self.place(phone) for phone in phones], places)

    def test_a_result_entered_elsewhere_reaches_its_pairing(self):
        self.serve()
        path = self.tournament("Ada", "Bo")
        paired = self.host.get("export").encode()
        self.amend(self.host.get(path)["pairings"][0]["game"], result="0-1", odds="rook")
        played = self.host.get("export").encode()
        self.start_afresh()
        self.host.post("import", paired)
        self.host.post("renamings", {"from": "Bo", "to": "Liv"})
        self.assertEqual(self.host.post("import", played)["updated"], 1)
        [pairing] = self.host.get(path)["pairings"]
        self.assertEqual((pairing["result"], pairing["odds"]), ("0-1", "rook"))
        self.assertEqual(sum(self.wins(b="Liv")), 1)

    def test_a_damaged_document_is_named_and_mended_and_a_later_one_left_alone(self):
        self.serve()
        path = self.tournament("Ada", "Bo")
        before, exported = self.everything(path), self.host.get("export").encode()
        self.sql("UPDATE documents SET body = '{'")
        for route in "club", path:
            self.assert_refused(self.host.send("GET", f"/api/{route}"), 424, "club-damaged")
        self.assertEqual(self.host.get("ladder"), {"players": []})
        self.assertIn("% Left out: some of the club", self.host.get("export"))
        self.host.post("import", exported)
        self.assertEqual(self.everything(path), before)
        self.sql("""UPDATE documents SET body = '{"format":2}'""")
        self.assertIn("later Largesse", self.host.post("import", exported)["errors"][0])
        for route in "club", path:
            self.assert_refused(self.host.send("GET", f"/api/{route}"), 424, "club-later")

    def test_earlier_databases_open_whole_and_take_a_club(self):
        for sample in "games-1-evening.sqlite", "games-2.sqlite":
            with self.subTest(sample):
                self.data.mkdir()
                shutil.copy(SAMPLES / sample, self.data / "games.sqlite")
                self.serve()
                self.assertEqual(self.host.get("club"), {"names": [], "tournaments": []})
                ladder = self.host.get("ladder")["players"]
                self.assertEqual(self.host.get("games")["damaged"], [])
                first = next(each for each in ladder if not each["name"].startswith("Largesse"))
                self.host.post("renamings", {"from": first["name"], "to": "Renamed"})
                first["name"] = "Renamed"
                self.assertCountEqual(self.host.get("ladder")["players"], ladder)
                self.assertEqual(self.host.get(self.tournament("Renamed", "New"))["round"], 1)
                self.stop()
                shutil.rmtree(self.data)

    def test_the_first_stored_club_opens_whole(self):
        self.serve()
        for sample in "games-3.sqlite", "export-club-1.pgn":
            with self.subTest(sample):
                self.start_afresh()
                self.assertEqual(
                    self.host.post("import", (SAMPLES / sample).read_bytes())["failed"], 0
                )
                club = self.host.get("club")
                self.assertEqual(club["names"], ["Ada", "Bo", "Åse"])
                event = self.host.get(f"tournaments/{club['tournaments'][0]['id']}")
                self.assertEqual(
                    [each["result"] for each in event["pairings"]], ["1-0", "*", "*", "*"]
                )
                self.assertEqual(sum(each["points"] for each in event["players"]), 3)
                self.assertEqual(len(self.host.get("phones")["phones"]), sample.endswith("sqlite"))

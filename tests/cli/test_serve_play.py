"""Playing through the routes: moves, Take Me, offers, clocks and the computer."""

import json
import random
import time

from table_support import FOOLS_MATE, LAN, Game, TableTest, computer, human

TWO_CAPTURERS = "7k/8/8/3p4/4P3/2N5/8/8 w - - 0 1"
A_PAWN_CAN_PROMOTE = "3r3k/2P5/8/8/8/8/8/3R4 w - - 0 1"


class ServedTest(TableTest):
    def setUp(self):
        super().setUp()
        self.serve()


class MovesTest(ServedTest):
    def test_the_state_has_the_fields_of_the_position_command_and_no_secret(self):
        game = self.host.game(variant="antichess")
        state = game.play("e2e3 b7b5")
        expected = self.answer("position", "--moves", "e3 b5")
        self.assertEqual({name: state[name] for name in expected}, expected)
        self.assertEqual((state["history"], state["victims"]), (["e2e3", "b7b5"], ["b5"]))
        self.assertEqual(state, game.state())
        seen = [
            state,
            next(self.watch(game)),
            self.host.get("games"),
            self.host.get(f"{game.path}/pgn"),
        ]
        for secret in game.seats.values():
            self.assertNotIn(secret, json.dumps(seen))

    def test_only_the_holder_of_the_seat_to_move_moves(self):
        game, other = self.host.game(), self.host.game()
        self.assert_refused(game.attempt("black", "moves", move="e2e3"), 409, "not-your-turn")
        for seat in ("", other.seats["white"], game.seats["white"][:-1], None):
            refused = game.attempt("white", "moves", move="e2e3", seat=seat)
            self.assert_refused(refused, 403, "not-your-seat")
        self.assertEqual(game.state()["history"], [])

    def test_the_computers_seat_has_no_secret(self):
        game = self.host.game(black=computer())
        self.assertEqual(list(game.seats), ["white"])
        self.assert_refused(game.attempt("white", "resignation", seat=""), 403, "not-your-seat")

    def test_a_refused_move_says_why(self):
        game = self.host.game()
        for move in ("e2e5", "0000", "--", "", "é"):
            self.assert_refused(game.attempt("white", "moves", move=move), 400, "illegal-move")
        game.play("e2e3 b7b5")
        refused = game.attempt("white", "moves", move="a2a3")
        self.assert_refused(refused, 400, "must-capture")
        self.assertIn("Bxb5", refused.body["error"])

    def test_typed_moves_use_the_players_letters(self):
        game = self.host.game(variant="chess")
        game.act("white", "moves", move="Sf3", lang="no")
        state = game.act("black", "moves", move="Cc6", lang="it")
        self.assertEqual(state["history"], ["g1f3", "b8c6"])

    def test_a_finished_game_takes_no_move(self):
        game = self.host.game(variant="chess")
        state = game.play("g1f3 g8f6 f3g1 f6g8 " * 2)
        self.assertEqual((state["result"], state["reason"]), ("1/2-1/2", "repetition"))
        self.assert_refused(game.attempt("white", "moves", move="e2e4"), 409, "game-over")

    def test_starts_are_those_of_the_command_line(self):
        for terms in ({"odds": "rook", "giver": "black"}, {"odds": "pawn-and-two"}, {"shuffle": 7}):
            words = [word for name, value in terms.items() for word in (f"--{name}", value)]
            self.assertEqual(
                self.host.game(**terms).state()["fen"], self.answer("position", *words)["fen"]
            )

    def test_bad_terms_are_refused(self):
        for terms, code in (
            ({"variant": "shogi"}, "bad-input"),
            ({"variant": 3}, "bad-input"),
            ({"variant": "antichess", "odds": "rook"}, "bad-input"),
            ({"odds": "rook", "shuffle": 1}, "bad-input"),
            ({"white": "Ada"}, "bad-input"),
            ({"white": {"kind": "robot"}}, "bad-input"),
            ({"black": computer(11)}, "bad-input"),
            ({"black": human(increment=2)}, "bad-input"),
            ({"white": human("å" * 41)}, "long-name"),
            ({"fen": "8/8"}, "bad-fen"),
            ({"fen": "P7/8/8/8/8/8/8/7k w - -"}, "pawn-on-back-rank"),
            ({"variant": "chess", "fen": "8/8/8/8/8/8/8/7K w - -"}, "missing-king"),
            ({"variant": "chess", "fen": "k6R/8/8/8/8/8/8/7K w - -"}, "opposite-check"),
        ):
            with self.subTest(terms):
                self.assert_refused(self.host.send("POST", "/api/games", terms), 400, code)
        self.assertEqual(self.host.get("games")["games"], [])

    def test_each_change_is_one_event_and_a_late_watcher_catches_up(self):
        game = self.host.game()
        events = self.watch(game)
        game.play("e2e3 b7b5 f1b5")
        self.assertEqual([next(events)["plies"] for _ in range(4)], [0, 1, 2, 3])
        self.assertEqual(next(self.watch(game)), game.state())
        self.host.ask("DELETE", game.path)
        self.assertEqual(list(events), [{"id": game.id, "deleted": True}])


class TakeMeTest(ServedTest):
    def test_the_owner_picks_the_capturer(self):
        game = self.host.game(variant="takeme", fen=TWO_CAPTURERS)
        state = game.act("white", "moves", move="e4d5")
        self.assertEqual((state["pending"]["victim"], state["pending"]["chooser"]), ("d5", "black"))
        self.assertCountEqual(state["pending"]["moves"], ["e4d5", "c3d5"])
        self.assertEqual(state["history"], [])
        self.assert_refused(game.attempt("white", "moves", move="e4d5"), 409, "not-your-turn")
        self.assert_refused(game.attempt("black", "moves", move="h8h7"), 400, "not-a-choice")
        self.crash()
        self.serve()
        state = game.act("black", "moves", move="c3d5")
        self.assertEqual((state["history"], state["turn"]), (["c3d5"], "black"))
        self.assertNotIn("pending", state)

    def test_the_promotion_goes_back_to_the_mover(self):
        for choice in ("c7d8q", "c7d8"):
            game = self.host.game(variant="takeme", fen=A_PAWN_CAN_PROMOTE)
            pending = game.play(f"d1d8 {choice}")["pending"]
            self.assertEqual(pending["chooser"], "white")
            self.assertCountEqual(pending["moves"], ["c7d8" + piece for piece in "qrbnk"])
            self.assert_refused(game.attempt("white", "moves", move="d1d8"), 400, "not-a-choice")
            self.assertEqual(game.play("c7d8k")["history"], ["c7d8k"])

    def test_a_pawn_taken_directly_or_in_passing_is_one_victim(self):
        game = self.host.game(variant="takeme", fen="7k/8/8/3pP3/8/2N5/8/8 w - d6 0 1")
        pending = game.play("e5d6")["pending"]
        self.assertEqual((pending["victim"], sorted(pending["moves"])), ("d5", ["c3d5", "e5d6"]))

    def test_the_computer_chooses_as_owner_and_waits_as_mover(self):
        game = self.host.game(variant="takeme", fen=TWO_CAPTURERS, black=computer())
        game.act("white", "moves", move="e4d5")
        self.assertIn(self.until(game, lambda s: s["plies"] == 2)["history"][0], ["e4d5", "c3d5"])

        game = self.host.game(variant="takeme", fen=A_PAWN_CAN_PROMOTE, white=computer())
        self.assertEqual(self.until(game, lambda s: "pending" in s)["pending"]["chooser"], "black")
        game.act("black", "moves", move="c7d8")
        self.assertRegex(self.until(game, lambda s: s["plies"] == 1)["history"][0], "^c7d8[qrbnk]$")


class OffersTest(ServedTest):
    def test_resigning(self):
        state = self.host.game().act("black", "resignation")
        self.assertEqual((state["result"], state["reason"]), ("1-0", "resignation"))

    def test_a_draw_needs_the_other_player(self):
        game = self.host.game()
        game.act("white", "offers", offer="draw")
        self.assert_refused(game.attempt("white", "answers", accept=True), 409, "no-offer")
        self.assertEqual(game.act("black", "answers", accept=False)["declined"], "draw")
        game.act("white", "offers", offer="draw")
        self.assertEqual(game.play("e2e3")["offer"], {"kind": "draw", "by": "white"})
        self.assertIsNone(game.play("e7e6")["offer"])
        state = game.agree("black", "draw")
        self.assertEqual((state["result"], state["reason"]), ("1/2-1/2", "agreement"))

    def test_a_takeback_returns_to_before_the_askers_last_move(self):
        game = self.host.game(variant="chess")
        self.assert_refused(game.attempt("white", "offers", offer="takeback"), 409, "no-takeback")
        game.play(FOOLS_MATE)
        state = game.agree("white", "takeback")
        self.assertEqual((state["history"], state["result"]), (["f2f3", "e7e5"], "*"))
        self.assertEqual(game.agree("black", "takeback")["history"], ["f2f3"])

    def test_hints_need_consent(self):
        game = self.host.game(variant="chess", moves="f3 e5 g4")
        self.assert_refused(game.attempt("black", "hints"), 403, "no-hints")
        game.agree("black", "hints")
        game.act("black", "hints")
        self.assertEqual(self.until(game, lambda state: state["hint"])["hint"], "d8h4")
        self.assertIsNone(game.play("a7a6")["hint"])
        self.assert_refused(game.attempt("white", "hints"), 403, "no-hints")

    def test_players_take_their_seats_clocks_and_odds_to_a_rematch(self):
        game = self.host.game(odds="rook", white=human("Ada", time=60), black=human("Bo", time=600))
        self.assert_refused(game.attempt("white", "offers", offer="rematch"), 409, "no-rematch")
        game.act("black", "resignation")
        rematch = game.agree("black", "rematch")["rematch"]
        seats = {"white": game.seats["black"], "black": game.seats["white"]}
        state = Game(self.host, {"id": rematch["id"], "seats": seats}).play("e2e4")
        self.assertEqual(
            (state["odds"], state["giver"], state["black"]["name"]), ("rook", "black", "Ada")
        )
        self.assertEqual((state["clock"]["white"], state["clock"]["black"]), (600000, 60000))
        self.assert_refused(game.attempt("white", "offers", offer="rematch"), 409, "no-rematch")

    def test_the_computer_gives_a_move_back_but_no_early_draw(self):
        game = self.host.game(variant="chess", black=computer())
        game.play("e2e4")
        self.until(game, lambda state: state["plies"] == 2)
        self.assertEqual(game.act("white", "offers", offer="draw")["declined"], "draw")
        self.assertEqual(game.act("white", "offers", offer="takeback")["history"], [])


class ClocksTest(ServedTest):
    def test_a_flag_falls_with_nobody_asking(self):
        game = self.host.game(white=human(time=1))
        game.play("e2e3 e7e6")
        state = self.until(game, lambda state: state["result"] != "*")
        self.assertEqual(
            (state["result"], state["reason"], state["clock"]["white"]), ("0-1", "time", 0)
        )
        self.assertIn('[Termination "time forfeit"]', self.host.get(f"{game.path}/pgn"))

    def test_a_restart_stops_the_clock_until_a_player_is_back(self):
        game = self.host.game(white=human(time=600), black=human(time=600))
        game.play("e2e3 e7e6")
        time.sleep(0.05)
        self.stop()
        self.serve()
        clock = game.state()["clock"]
        self.assertEqual((clock["running"], clock["paused"]), (None, True))
        self.assertLess(clock["white"], 600000)

        self.assertEqual(game.act("white", "clock")["clock"]["running"], "white")
        self.crash()
        self.serve()
        self.assertEqual(game.state()["clock"], clock)


class BadConnectionTest(ServedTest):
    def test_a_late_copy_of_a_move_is_not_played_in_the_same_position_again(self):
        game = self.host.game()
        move = {"move": "e2e3", "version": game.state()["version"]}
        game.act("white", "moves", **move)
        self.assert_refused(game.attempt("white", "moves", **move), 409, "changed")
        game.agree("white", "takeback")
        self.assert_refused(game.attempt("white", "moves", **move), 409, "changed")
        self.assertEqual(game.state()["history"], [])

    def test_only_coming_and_going_are_changes(self):
        game = self.host.game()
        states = self.watch(game)
        first = next(states)
        self.assertEqual(game.act("white", "presence"), first)
        game.act("white", "presence", here=False)
        game.act("white", "presence")
        self.assertEqual([next(states)["away"] for _ in range(2)], [["white"], []])

    def test_a_script_still_loses_on_time_to_the_computer(self):
        game = self.host.game(variant="chess", moves="e4 e5", white=human(time=1), black=computer())
        game.play("g1f3")
        while (state := game.state())["result"] == "*":
            time.sleep(0.05)
        self.assertEqual((state["reason"], state["away"]), ("time", []))

    def test_an_agreed_pause_outlasts_a_restart_and_the_players_return(self):
        game = self.host.game(white=human(time=600), black=human(time=600))
        game.play("e2e3 e7e6")
        clock = game.agree("black", "pause")["clock"]
        self.assertEqual((clock["running"], clock["agreed"]), (None, True))
        self.crash()
        self.serve()
        self.assertEqual(game.act("white", "presence")["clock"], clock)
        self.assertEqual(game.act("black", "clock")["clock"]["running"], "white")

    def test_only_the_host_recovers_seats(self):
        self.stop()
        self.serve(*LAN)
        game = self.guest.game()
        path = f"{game.path}/seats"
        self.assertEqual(self.host.post(path, {"recover": True})["seats"], game.seats)
        refused = self.guest.send("POST", f"/api/{path}", {"recover": True})
        self.assert_refused(refused, 403, "host-only")


class ComputerTest(ServedTest):
    def test_random_play_against_it_ends_in_every_variant(self):
        dice = random.Random(5)
        for variant in ("antichess", "giveaway", "suicide", "takeme", "codrus"):
            game = self.host.game(variant=variant, black=computer())
            for state in self.watch(game):
                pending = state.get("pending")
                if state["result"] != "*":
                    break
                if (pending["chooser"] if pending else state["turn"]) == "white":
                    moves = (
                        pending["moves"] if pending else [move["uci"] for move in state["moves"]]
                    )
                    game.act("white", "moves", move=dice.choice(moves))
            record = self.answer("pgn", "-", stdin=self.host.get(f"{game.path}/pgn"))
            for ours, theirs in (
                ("history", "moves"),
                ("result", "result"),
                ("variant", "variant"),
            ):
                self.assertEqual(state[ours], record[theirs])

    def test_it_goes_on_after_a_crash(self):
        game = self.host.game(variant="chess", white=computer(10, time=3))
        self.crash()
        self.serve()
        self.assertEqual(self.until(game, lambda state: state["plies"])["turn"], "black")

    def test_people_move_while_every_search_waits(self):
        thinking = [self.host.game(variant="chess", white=computer(10)) for _ in range(80)]
        self.assertEqual(self.host.game().play("e2e3 e7e6")["plies"], 2)
        self.assertEqual(thinking[-1].state()["plies"], 0)
        self.stop()

import io
import signal

import chess.pgn
from support import TORNGREN, ProgramTest

KNIGHT_ODDS = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1"


def record(moves, **tags):
    tags = {"Variant": "Antichess", **tags}
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves} *\n\n"


class ReviewTest(ProgramTest):
    def reviews(self, pgn, *options, **settings):
        return self.answers("review", "-", "--time", "0.1", *options, stdin=pgn, **settings)

    def test_the_losing_move_and_its_refutation(self):
        (review,) = self.reviews(record("1. e4 b5 2. Bxb5"))
        first, *rest = review["plies"]
        self.assertEqual(
            (first["before"], first["after"], first["mark"]), ("unknown", "loss", "losing")
        )
        self.assertNotEqual(first["best"], "e2e4")
        self.assertGreater(len(first["refutation"]), 20)
        self.assertEqual(
            [(ply["before"], ply["after"]) for ply in rest], [("win",) * 2, ("loss",) * 2]
        )
        self.assertEqual(review["losing_ply"], 0)

    def test_proofs_and_evaluations_are_kept_apart(self):
        (review,) = self.reviews(record("1. e3 c5"))  # both far out of reach
        for ply in review["plies"]:
            self.assertEqual(
                (ply["after"], ply["mark"], ply["white"]["proved"]), ("unknown", None, False)
            )
            self.assertIsInstance(ply["white"]["centipawns"], int)
            self.assertTrue(0 < ply["white"]["expected"] < 1)
        (review,) = self.reviews(record("1. e4"))
        self.assertEqual(
            review["plies"][0]["white"], {"proved": True, "expected": 0, "centipawns": None}
        )

    def test_wins_that_are_thrown_back_or_missed(self):
        thrown = record("1. h4 a5 2. h5 a4", FEN=TORNGREN)
        missed = record("6. h8=K Kb1", FEN="8/7P/8/8/8/8/8/k7 w - - 0 6")
        first, second = (review["plies"][0] for review in self.reviews(thrown + missed))
        self.assertEqual(
            (first["mark"], first["best"], first["line"][0]), ("returned-win", "h2h3", "h2h3")
        )
        self.assertEqual(
            (second["mark"], second["after"], second["best"]), ("missed-win", "draw", "h7h8r")
        )

    def test_annotated_pgn_is_read_by_python_chess(self):
        pgn = record("1. h4 {Why wait?} a5 2. h5 a4", FEN=TORNGREN, White="Anna")
        game = chess.pgn.read_game(io.StringIO(self.largesse("review", "-", stdin=pgn).stdout))
        played, better = game.variations
        self.assertEqual((game.errors, game.headers["White"]), ([], "Anna"))
        self.assertEqual(played.nags, {chess.pgn.NAG_BLUNDER})
        self.assertRegex(played.comment, r"Why wait\?\s+Proved")
        self.assertEqual(better.end().board().result(), "1-0")

    def test_each_mistake_of_one_player_becomes_an_exercise(self):
        games = record("1. e4 a6", White="Anna", Black="Bo")
        games += record("1. h4 a5 2. h5 a4", FEN=TORNGREN, White="Bo", Black="Anna")
        found = {}
        for player in ("anna", "BO"):
            text = self.largesse(
                "review", "-", "--time", "0.2", "--exercises", "--player", player, stdin=games
            ).stdout
            stream = io.StringIO(text)
            exercises = list(iter(lambda stream=stream: chess.pgn.read_game(stream), None))
            found[player] = [(game.headers["Aim"], game.board().turn) for game in exercises]
        self.assertEqual(found["anna"], [("hold", chess.WHITE)])
        self.assertEqual(found["BO"], [("win", chess.BLACK), ("win", chess.WHITE)])

    def saved(self, pgn):
        return self.largesse("review", "-", "--time", "0.1", stdin=pgn).stdout

    def test_a_resigned_game_has_its_refutation(self):
        for moves in ("1. h4", "1. h4 a5", "1. h4 a5 2. h5"):
            game = chess.pgn.read_game(io.StringIO(self.saved(record(moves, FEN=TORNGREN))))
            played, *others = game.end().parent.variations
            (proof,) = (other for other in others if other.move == played.move)
            self.assertEqual((game.errors, proof.end().board().result()), ([], "0-1"))
            self.assertEqual(
                game.end().ply(), len([word for word in moves.split() if word[0] > "9"])
            )

    def test_a_resigned_chess_game_shows_what_was_coming(self):
        self.assertIn("Qh4#", self.saved(record("1. f3 e5 2. g4", Variant="Standard")))

    def test_a_second_review_replaces_the_first_and_keeps_the_players_words(self):
        notes = "{[%eval 0.18] [%clk 0:03:00] Hm.}"
        games = (
            record(f"{{Round one.}} 1. e3 {notes} c5"),
            record(f"{{Round one.}} 1. e4 {notes} b5"),
            record(f"{{Round one.}} 1. h4 {notes} a5", FEN=TORNGREN),
            record(f"{{Round one.}} 6. h8=K {notes}", FEN="8/7P/8/8/8/8/8/k7 w - - 0 6"),
            record(f"{{Round one.}} 1. f3 {notes} e5 2. g4 Qh4#", Variant="Standard"),
        )
        twice = io.StringIO(self.saved(self.saved("".join(games))))
        for _ in games:
            game = chess.pgn.read_game(twice)
            self.assertRegex(game.comment, r"^Round one\.")
            self.assertRegex(game.next().comment, r"^\[%clk 0:03:00\]\s+Hm\.")
            for node in (game, *game.mainline()):
                for word in (
                    "%eval",
                    "Proved",
                    "force",
                    "falls",
                    "judged",
                    "Whether",
                    "starts",
                    "find",
                ):
                    self.assertLessEqual(node.comment.count(word), 1, node.comment)

    def test_a_saved_review_keeps_within_79_columns(self):
        notes = "{[%clk 0:03:00] [%emt 0:00:01] [%csl Ga1,Gb2,Gc3] [%cal Ga1a2,Gb1b2,Gc1c2]}"
        saved = self.saved(record(f"1. e3 {notes} c5 {notes} 2. b4 {notes}"))
        self.assertLessEqual(max(map(len, saved.splitlines())), 79)

    def test_games_stay_in_order_around_a_bad_one(self):
        games = record("1. e3 b6") + record("1. e5") + record("1. h3", FEN=TORNGREN)
        slow, bad, quick = self.reviews(games, "--threads", "3", status=1)
        self.assertEqual((slow["plies"][0]["uci"], quick["plies"][0]["uci"]), ("e2e3", "h2h3"))
        self.assertIn("line 7", bad["error"])
        self.assertEqual(self.reviews(games, "--skip", "2"), [quick])

    def test_ctrl_c_says_how_to_resume(self):
        (self.folder / "games.pgn").write_text(record("1. h3", FEN=TORNGREN) + record("1. e3 b6"))
        process = self.start("review", "games.pgn", "--json", "--time", "1000", "--threads", "1")
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(60), 130)
        self.assertIn("--skip 1", process.stderr.read())

    def test_lines_that_a_player_keeps_losing(self):
        games = 2 * record("1. e4 b5", White="Anna") + record("1. d4 e5", White="Anna")
        games += 2 * record("1. d3", White="Bo")
        (habit,) = self.reviews(games, "--openings", "--player", "anna")
        self.assertEqual((habit["san"], habit["games"], habit["punished"]), ("1. e4", 2, 2))
        self.assertEqual(len(self.reviews(games, "--openings")), 2)

    def test_the_coach_reads_a_named_encoding_and_puts_variant_before_the_event(self):
        text = f'[Event "Suicide club"]\n[White "Иван"]\n[FEN "{TORNGREN}"]\n\n1. h3 a5 *\n'
        (self.folder / "club.pgn").write_bytes(text.encode("cp1251"))
        options = ("club.pgn", "--encoding", "windows-1251", "--variant", "antichess")
        for command in ("review", "puzzles", "study"):
            written = self.largesse(command, *options).stdout
            self.assertIn('[White "Иван"]', written, command)
            self.assertIn('[Variant "Antichess"]', written, command)

    def test_a_player_is_the_same_however_the_name_is_typed(self):
        games = "".join(record("1. e4 b5", White=name) for name in ("Åse", "åse", "A\u030ase "))
        for options in ((), ("--player", "ÅSE")):
            (habit,) = self.reviews(games, "--openings", *options)
            self.assertEqual((habit["player"], habit["games"]), ("Åse", 3))

    def test_an_unknown_player_is_refused_and_the_known_ones_are_named(self):
        games = 2 * record("1. e4 b5", White="Anna", Black="Bo")
        options = ("--openings", "--player", "Ana")
        done = self.largesse("review", "-", *options, stdin=games, status=1)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, r'named "Ana"\n.*Anna, Bo\n')
        (answer,) = self.reviews(games, *options, status=1)
        self.assertIn("Ana", answer["error"])
        self.assertEqual(self.reviews(games, "--openings", "--player", "Bo"), [])

    def test_giving_odds_is_not_a_lost_game(self):
        moves = "1. e4 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5"
        (fair,) = self.reviews(
            record(moves, Variant="From Position", FEN=KNIGHT_ODDS), "--time", "0.3"
        )
        self.assertAlmostEqual(fair["white"]["expected"], 0.5, delta=0.02)
        self.assertTrue(fair["ratings"]["assumed"])
        self.assertEqual(fair["plies"][4]["mark"], "blunder")
        self.assertEqual({ply["after"] for ply in fair["plies"]}, {"unknown"})

    def test_a_missed_move_has_its_difficulty_in_json_and_pgn(self):
        pgn = record("1. e4 d5 2. Qf3 dxe4 3. Qxf7+ Kd7", Variant="Standard", BlackElo=1200)
        (review,) = self.reviews(pgn)
        self.assertNotIn("better", review["plies"][0])
        better = review["plies"][5]["better"]
        self.assertEqual(
            (better["san"], better["line"][0], better["difficulty"], better["rating"]),
            ("Kxf7", "e8f7", "easy", 1200),
        )
        played, shown = (
            chess.pgn.read_game(io.StringIO(self.saved(pgn))).end().parent.variations[:2]
        )
        self.assertRegex(" ".join(played.comment.split()), r"easy to find: about \d+% .* 1200")
        self.assertEqual(shown.san(), "Kxf7")

    def test_a_game_at_the_advised_odds_starts_from_the_advised_score(self):
        for strong, weak in ((1800, 1100), (1800, 1400), (2400, 700)):
            advice = self.answer("odds", "fair", strong, weak)
            gives_white = advice["giver"] == "white"
            white, black = (strong, weak) if gives_white else (weak, strong)
            tags = {"Variant": "From Position", "WhiteElo": white, "BlackElo": black}
            (review,) = self.reviews(record("", FEN=advice["fen"], **tags), "--time", "0.01")
            self.assertAlmostEqual(
                abs(gives_white - review["white"]["expected"]), advice["expected"], delta=0.002
            )

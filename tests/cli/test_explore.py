"""The explorer, as a command and over HTTP, against python-chess."""

import io
import time
from collections import Counter, defaultdict

import chess.pgn
import chess.variant
from support import shared
from table_support import TableTest

GAMES = "".join(
    f'[Variant "Antichess"]\n[White "{white}"]\n[Black "{black}"]\n[Date "2025.01.0{day}"]\n'
    f'[Site "https://example.org/{day}"]\n\n{moves}\n\n'
    for day, (white, black, moves) in enumerate(
        [
            ("Åse", "Bo", "1. e3 c5 2. g3 g6 3. Bh3 1-0"),
            ("Bo", "ÅSE", "1. g3 c5 2. e3 g6 3. Bh3 0-1"),
            ("Åse", "Cy", "1. g3 g6 2. e3 c5 3. Ba6 1/2-1/2"),
            ("Åse", "Bo", "1. Nh3 Nh6 2. Ng1 Ng8 3. Nh3 *"),
            ("Cy", "Åse", "1. e4 b5 0-1"),
        ],
        1,
    )
)
FIELDS = {"1-0": "white", "1/2-1/2": "draws", "0-1": "black"}


def tallies_of(text):
    """By position and move, how many games there were and how they ended."""
    tallies = defaultdict(lambda: defaultdict(Counter))
    stream = io.StringIO(text)
    while game := chess.pgn.read_game(stream):
        board, played = game.board(), set()
        for move in game.mainline_moves():
            played.add((board.epd(), move.uci()))
            board.push(move)
        for position, move in played:
            tallies[position][move].update(["games", FIELDS[game.headers["Result"]]])
    return tallies


def counts(moves):
    return {uci: [tally[name] for name in ("games", *FIELDS.values())] for uci, tally in moves}


def counts_in(answer):
    return counts((move["uci"], move) for move in answer["moves"])


class CommandTest(TableTest):
    def explore(self, *options, text=GAMES):
        return self.answer("explore", "-", "--nodes", 0, *options, stdin=text)

    def test_games_that_transpose_count_together(self):
        answer = self.explore("--moves", "e3 g6 g3 c5")
        self.assertEqual(counts_in(answer), {"f1h3": [2, 1, 0, 1], "f1a6": [1, 0, 1, 0]})
        links = [game["link"] for game in answer["moves"][0]["latest"]]
        self.assertEqual(links, ["https://example.org/2", "https://example.org/1"])

    def test_a_game_that_repeats_a_move_counts_once(self):
        answer = self.explore()
        self.assertEqual((answer["games"], counts_in(answer)["g1h3"]), (5, [1, 0, 0, 0]))

    def test_by_player_and_colour(self):
        seen = [
            self.explore("--player", "åse", *color)["games"]
            for color in ((), ("--as", "white"), ("--as", "black"))
        ]
        self.assertEqual(seen, [5, 3, 2])
        self.largesse("explore", "-", "--as", "white", status=2)

    def test_a_proof_or_else_an_opinion_stands_beside_each_move(self):
        moves = {m["san"]: m for m in self.answer("explore", "-", stdin=GAMES)["moves"]}
        self.assertEqual((moves["e4"]["value"], moves["e4"]["score"]), ("loss", None))
        self.assertEqual((moves["g3"]["value"], type(moves["g3"]["score"])), ("unknown", int))
        self.assertRegex(self.largesse("explore", "-", stdin=GAMES).stdout, r"e4 .* proved loss")

    def test_a_bad_game_is_named_and_the_rest_count(self):
        done = self.largesse("explore", "-", stdin="1. e5 *\n\n" + GAMES, status=1)
        self.assertRegex(done.stderr, r"line 1\b.*e5")
        self.assertRegex(done.stdout, r"g3 +2 ")

    def test_a_large_file_is_indexed_once_and_again_when_it_or_the_index_changes(self):
        path = self.folder / "games.pgn"

        def games_in(copies):
            if copies:
                path.write_text(GAMES * copies, encoding="utf-8")
                time.sleep(1.1)  # a file of this very second is not indexed
            games = self.answer("explore", path, "--nodes", 0)["games"]
            (index,) = (self.data / "explored").iterdir()
            return games, index, index.stat().st_ino

        games, index, first = games_in(2000)
        self.assertEqual((games, games_in(None)[2]), (10000, first))
        index.write_bytes(index.read_bytes()[:-9])
        self.assertEqual((games_in(None)[0], games_in(2001)[0]), (10000, 10005))

    def test_public_games_agree_with_python_chess(self):
        path = shared("data/lichess-antichess.pgn")
        text = path.read_text(encoding="utf-8")
        tallies = tallies_of(text)
        by_games = sorted(tallies, key=lambda at: -sum(t["games"] for t in tallies[at].values()))
        for position in by_games[:10]:
            answer = self.answer("explore", path, "--nodes", 0, "--fen", position)
            self.assertEqual(counts_in(answer), counts(tallies[position].items()), position)
        self.serve()
        self.host.post("import", text.encode())
        for position in by_games[:500] + by_games[500::50]:
            answer = self.host.post("explore", {"variant": "antichess", "fen": position})
            self.assertEqual(counts_in(answer), counts(tallies[position].items()), position)


def repertoire_of(*lines):
    moves = []
    for line in lines:
        board = chess.variant.AntichessBoard()
        for san in line.split():
            moves.append({"fen": board.fen(), "uci": board.push_san(san).uci()})
    return moves


class RoutesTest(TableTest):
    def setUp(self):
        super().setUp()
        self.serve()
        self.host.post("import", GAMES.encode())

    def ask(self, route, **fields):
        return self.host.post(route, {"variant": "antichess", **fields})

    def test_players_and_their_games(self):
        players = self.ask("explore/players")["players"]
        self.assertEqual([player["games"] for player in players], [5, 3, 2])
        games = self.ask("explore/games", player="cy")["games"]
        self.assertEqual([game["color"] for game in games], ["white", "black"])
        self.assertEqual(self.host.get(f"games/{games[0]['link']}")["history"], ["e2e4", "b7b5"])

    def test_it_follows_games_that_are_added_and_deleted(self):
        self.assertEqual(self.ask("explore")["games"], 5)
        game = self.host.game(variant="antichess")
        game.play("b2b3")
        game.act("black", "resignation")
        self.assertEqual(counts_in(self.ask("explore"))["b2b3"], [1, 1, 0, 0])
        self.host.ask("DELETE", game.path)
        self.assertEqual(self.ask("explore")["games"], 5)

    def test_a_repertoire_is_held_up_against_the_games(self):
        repertoire = repertoire_of("g3 c5 e3 g6 Bh3")
        found = self.ask("repertoire", color="white", player="Åse", repertoire=repertoire)
        self.assertEqual([gap["san"] for gap in found["gaps"]], ["g6"])
        # The first game came in by another order, and the third came back before it left for good.
        self.assertEqual(sorted(way["san"] for way in found["exits"]), ["Ba6", "Nh3", "e3"])
        repertoire[2]["uci"] = "e2e5"
        body = {"variant": "antichess", "color": "white", "repertoire": repertoire}
        self.assertIn("move 3", self.host.send("POST", "/api/repertoire", body).body["error"])

    def test_a_repertoire_is_read_with_its_variations(self):
        found = self.host.post("repertoire/file", b"1. e3 b5 (1... c5 2. Bb5) 2. Bxb5 *\n\n1. e5 *")
        sans = sorted(move["san"] for move in found["moves"])
        self.assertEqual((sans, found["failed"]), (["Bb5", "Bxb5", "b5", "c5", "e3"], 1))
        self.assertIn("line 3", found["errors"][0])

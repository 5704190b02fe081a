"""Real files, and other programs' PGN."""

import io
import os
import random
import shutil
import subprocess

import chess.pgn
from support import ProgramTest, shared, skip_aloud

GAME = '[White "Bjørn €"]\n[Variant "Antichess"]\n\n1. e3 {così} b5 2. Bxb5 *\n\n'


def random_tree(variant, rng):
    game = chess.pgn.Game({"Event": "A night out", "Variant": variant, "Result": "*"})
    nodes = [game]
    while len(nodes) < 60:
        parent = nodes[-1] if rng.random() < 0.8 else rng.choice(nodes)
        moves = [move for move in parent.board().legal_moves if not parent.has_variation(move)]
        if moves:
            comment = rng.choice(["", "", "[%clk 0:01:00]", "100 % (so) good; 1-0 " * 9 + "ø"])
            preface = rng.choice(["", "or"]) if parent.variations else ""
            nags = rng.sample(range(1, 20), rng.randrange(3))
            nodes.append(
                parent.add_variation(
                    rng.choice(moves), comment=comment, starting_comment=preface, nags=nags
                )
            )
    return game


def shape(node):
    notes = (node.comment.split(), node.starting_comment.split(), sorted(node.nags))
    return node.move, notes, [shape(child) for child in node.variations]


def read_all(text):
    stream = io.StringIO(text)
    return list(iter(lambda: chess.pgn.read_game(stream), None))


class ExchangeTest(ProgramTest):
    def test_every_public_game_replays_and_reads_back(self):
        counts = {"fics-suicide": 200, "lichess-antichess": 500, "philidor-odds": 32}
        for name, count in counts.items():
            path = shared(f"data/{name}.pgn")
            games = self.answers("pgn", path)
            self.assertEqual(len(games), count)
            written = self.largesse("pgn", path).stdout
            for game, copy in zip(games, read_all(written), strict=True):
                self.assertEqual(copy.errors, [])
                self.assertEqual([move.uci() for move in copy.mainline_moves()], game["moves"])
            italian = self.largesse("pgn", path, "--to-lang", "it").stdout
            self.assertEqual(self.largesse("pgn", "-", stdin=italian).stdout, written)

    def test_trees_go_to_python_chess_and_back(self):
        rng = random.Random(1)
        games = [random_tree(name, rng) for name in ("Standard", "Antichess", "Giveaway") * 4]
        written = self.largesse("pgn", "-", stdin="\n\n".join(map(str, games))).stdout
        for game, copy in zip(games, read_all(written), strict=True):
            self.assertEqual(shape(copy), shape(game))
            self.assertEqual(copy.headers["Variant"], game.headers["Variant"])

    def test_chess_goes_to_pgn_extract_and_back(self):
        extract = shutil.which("pgn-extract", path=os.environ["PATH"] + ":/usr/games")
        if not extract:
            skip_aloud("pgn-extract is absent")
        rng = random.Random(2)
        odds = '[FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1"] 1. e4 e5 *'
        text = "\n\n".join([*(str(random_tree("Standard", rng)) for _ in range(5)), odds])
        written = self.largesse("pgn", "-", stdin=text).stdout
        for style in ("-Wsan", "-Wxolalg", "-WsanPCATDR"):
            with self.subTest(style):
                done = subprocess.run(
                    [extract, "-s", style],
                    input=written,
                    capture_output=True,
                    encoding="utf-8",
                    check=True,
                )
                self.assertEqual(done.stderr, "")
                self.assertEqual(self.largesse("pgn", "-", stdin=done.stdout).stdout, written)

    def test_every_encoding_and_line_end_reads_alike(self):
        clean = self.largesse("pgn", "-", stdin=GAME * 2).stdout
        self.assertIn("Bjørn €", clean)
        wide = [f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")]
        for encoding in ("utf-8-sig", "cp1252", *wide):
            for line_end in ("\n", "\r\n", "\r"):
                with self.subTest(encoding=encoding, line_end=line_end):
                    saved = GAME.replace("\n", line_end).encode(encoding)
                    (self.folder / "a.pgn").write_bytes(saved * 2)
                    self.assertEqual(self.largesse("pgn", "a.pgn").stdout, clean)

    def test_damaged_wide_text_is_still_read(self):
        saved = GAME.replace("€", "\ud83d").replace("così", "😀").encode("utf-16", "surrogatepass")
        (self.folder / "a.pgn").write_bytes(saved + b"[")
        written = self.largesse("pgn", "a.pgn").stdout
        self.assertIn('"Bjørn \ufffd"', written)
        self.assertIn("{😀}", written)

    def test_a_contradicted_result_is_not_rewritten_silently(self):
        done = self.largesse("pgn", "-", stdin='1. d4 *\n\n[Result "1-0"]\n\n1. e4 0-1')
        self.assertIn("line 3: the Result tag says 1-0, but the moves end with 0-1", done.stderr)

    def test_the_variant_option_beats_the_event(self):
        text = '[Event "Prize Giveaway"] 1. e4 *'
        self.assertEqual(self.answer("pgn", "-", stdin=text)["variant"], "giveaway")
        chosen = self.answer("pgn", "-", "--variant", "chess", stdin=text)
        self.assertEqual(chosen["variant"], "chess")

    def test_options_choose_the_rules(self):
        text = '1. e3 *\n[Variant "Suicide"] *'
        games = self.answers("pgn", "-", "--variant", "codrus", "--stalemate", "joint", stdin=text)
        rules = [(game["variant"], game["stalemate"]) for game in games]
        self.assertEqual(rules, [("codrus", "joint"), ("suicide", "joint")])

    def test_an_unreadable_file_does_not_stop_the_others(self):
        answers = self.answers("pgn", "absent.pgn", ".", "-", stdin=GAME, status=1)
        self.assertIn("cannot open absent.pgn", answers[0]["error"])
        self.assertIn("cannot read .", answers[1]["error"])
        self.assertEqual(len(answers[2]["moves"]), 3)

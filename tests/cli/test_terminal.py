"""`analyse`, `play` and `bench`."""

import contextlib
import os
import pty
import re
import select
import shlex
import signal
import subprocess

import chess
import chess.variant
from support import PROGRAM, ROOT, ProgramTest

# A rook or the pawn can take the knight.
CHOICE = ("--variant", "takeme", "--fen", "r7/7p/8/8/8/8/1p6/N6r b - - 0 1")


class Analyse(ProgramTest):
    def test_gives_a_legal_line(self):
        answer = self.answer("analyse", "--moves", "g3 g6", "--time", 0.05, "--no-book")
        self.assertEqual(answer["move"], answer["line"][0])
        self.assertGreater(answer["nodes"], answer["depth"])
        board = chess.variant.AntichessBoard()
        for move in ["g2g3", "g7g6", *answer["line"]]:
            board.push_uci(move)

    def test_ranks_lines_and_words_a_mate(self):
        args = ("analyse", "--variant", "chess", "--fen", "k7/8/1K6/8/8/8/8/7R w - -", "--depth", 5)
        self.assertRegex(self.largesse(*args).stdout, r"wins in 1 +1\. Rh8#")
        self.assertEqual(
            [line["mate"] for line in self.answer(*args, "--lines", 2)["lines"]], [1, 2]
        )

    def test_a_search_that_is_cut_short_lists_each_move_once(self):
        for nodes in range(1000, 9000, 1000):
            answer = self.answer("analyse", "--odds", "pawn", "--lines", 99, "--nodes", nodes)
            moves = [line["move"] for line in answer["lines"]]
            self.assertEqual((len(moves), len(set(moves)), moves[0]), (19, 19, answer["move"]))

    def test_a_finished_game_has_no_move(self):
        answer = self.answer("analyse", "--fen", "8/8/8/8/8/8/8/k7 w - -")
        self.assertEqual((answer["move"], answer["result"]), (None, "1-0"))
        self.assertGreater(answer["score"], 0)


class Play(ProgramTest):
    def play(self, lines, *args):
        return self.largesse("play", "--time", 0.01, *args, stdin="\n".join(lines)).stdout

    def saved(self):
        return self.answers("pgn", "largesse.pgn")[-1]

    def test_a_game_is_played_to_its_end_by_hints(self):
        for args in [("--variant", "codrus"), ("--odds", "rook", "--side", "black")]:
            game = self.start("play", "--time", 0.002, "--level", 1, *args)
            print("hint", file=game.stdin, flush=True)
            for line in game.stdout:
                if hint := re.match(r"Try (\S+)", line):
                    print(hint[1], "hint", sep="\n", file=game.stdin, flush=True)
                elif line == "The game is over.\n":
                    break
            game.communicate("save\n")
            self.assertNotEqual(self.saved()["result"], "*")
        self.assertEqual(len(self.answers("pgn", "largesse.pgn")), 2)

    def test_refusals_give_the_reason_and_enter_plays_a_forced_move(self):
        output = self.play(["e3", "b5", "a3", "zork", "--", "", "save"], "--side", "both")
        self.assertIn("You must capture: Bxb5", output)
        self.assertIn(" 5  . (p) . ", output)
        self.assertIn("a3: a capture is compulsory: Bxb5", output)
        self.assertIn('"zork" is no move or command', output)
        self.assertEqual(self.saved()["moves"], ["e2e3", "b7b5", "f1b5"])

    def test_a_refusal_names_its_own_reason_while_a_capture_is_compulsory(self):
        fen = "6r1/5P2/8/Pp6/8/5p2/8/4N1N1 w - b6"
        output = self.play(["Nxf3", "fxg8", "a5b5", "Nxg8", "Cxf3"], "--fen", fen, "--side", "both")
        self.assertIn("Nxf3: that is ambiguous: Nexf3 or Ngxf3", output)
        self.assertIn("fxg8: the pawn must promote: fxg8=", output)
        self.assertIn("a5b5: en passant, a pawn lands behind the one that it takes: axb6", output)
        self.assertIn("Nxg8: no white knight can go to g8", output)
        self.assertIn("Cxf3: that piece letter is Italian, not English", output)

    def test_the_computer_takes_a_draw_only_from_move_20_and_when_not_ahead(self):
        output = self.play(["draw"], "--odds", "queen", "--level", 10, "--side", "black")
        self.assertIn("Largesse plays on.", output)

        # Twenty moves with no repetition, after which the giver is still a queen down.
        pawns = " ".join(f"{file}3 {file}6" for file in "abcdefgh")
        pawns += " " + " ".join(f"{file}4 {file}5" for file in "aceg")
        moves = pawns + " Rh2 Rh7 Rg2 Rg7 Ke2 Ke7 Ra2 Ra7 Nc3 Nc6 Bd2 Bd7 Ra1 Ra8 Kf2"
        for giver, side, last, verdict in [
            ("black", "white", " Kf7", "drawn by agreement"),
            ("white", "white", " Kf7", "Largesse plays on."),
            ("white", "black", "", "Largesse plays on."),
        ]:
            start = ("--odds", "queen", "--giver", giver, "--moves", moves + last)
            self.assertIn(verdict, self.play(["draw"], *start, "--side", side))

    def test_undo_takes_back_the_reply_too(self):
        output = self.play(["e3", "undo", "undo", "g3", "resign", "undo", "save"])
        self.assertIn("There is no move of yours to take back.", output)
        self.assertIn("White resigns", output)
        self.assertEqual((self.saved()["moves"][0], len(self.saved()["moves"])), ("g2g3", 2))
        self.assertEqual(self.saved()["tags"]["Result"], "*")

    def test_a_game_resumes_with_its_players(self):
        self.assertIn("--resume", self.play([], "--side", "black", "--level", 2, "--odds", "queen"))
        self.assertIn("You play Black against level 2", self.play(["save"], "--resume"))
        self.assertEqual(len(self.saved()["moves"]), 1)

    def test_left_to_choose_it_gets_easier_after_each_loss_and_remembers(self):
        output = self.play(["resign", "new", "resign"], "--variant", "chess")
        self.assertIn("You lost, so the next game is easier: level 2.", output)
        self.assertIn("You play White against level 2", output)
        self.assertIn("against level 3", self.play(["e3"]))
        self.assertNotIn("next game", self.play(["resign"], "--variant", "chess", "--level", 7))
        output = self.play(["a3"], "--variant", "chess")
        self.assertRegex(output, r"lost 2 in a row, so .*easier: level 1.*\n.*against level 1")
        output = self.play(["resign", "new", "level 4", "resign"], "--resume")
        self.assertRegex(output, r"(?s)lost 3 in a row.*computer giving (\S+) odds.*Black gives \1")
        self.assertEqual(output.count("next game"), 1)

    def test_a_kept_game_of_version_1_goes_on_with_its_streak(self):
        output = self.play([], "--load", ROOT / "tests/samples/terminal-1.pgn")
        self.assertIn("You have lost 2 in a row", output)

    def test_a_rating_picks_the_first_level_and_is_kept(self):
        self.assertIn("against level 6", self.play(["e4"], "--variant", "chess", "--rating", 1650))
        self.play(["save"], "--resume")
        self.assertEqual(self.saved()["tags"]["WhiteElo"], "1650")

    def test_the_owner_picks_the_capturer_and_the_mover_the_piece(self):
        output = self.play(["Rhxa1", "9", "b2", "king", "save"], *CHOICE, "--side", "both")
        self.assertRegex(output, r"(?s)White> b2\nChoose what the pawn becomes:.*Black> king")
        self.assertEqual(self.saved()["moves"], ["b2a1k"])

    def test_commands_work_while_a_choice_is_pending(self):
        lines = ["xa1", "undo", "xa1", "hint", "b2", "undo", "xa1", "h1", "undo", "xa1", "a8"]
        output = self.play([*lines, "save", "new", "history"], *CHOICE, "--side", "both")
        self.assertRegex(output, r"White> hint\nTry \S+xa1\S*\.\n")
        self.assertEqual(self.saved()["moves"], ["a8a1"])
        self.assertIn("No move has been played.", output)

    def test_two_people_agree_a_draw_that_outlasts_the_program(self):
        output = self.play(["e3", "draw", "no", "draw", "yes"], "--side", "both")
        self.assertRegex(output, r"(?s)White plays on\..*drawn by agreement")
        self.assertIn("drawn by agreement", self.play(["undo", "save"], "--resume"))
        self.assertEqual((self.saved()["moves"], self.saved()["result"]), (["e2e3"], "*"))

    def test_a_person_picks_which_of_the_computers_men_captures(self):
        self.play(["a8", "save"], *CHOICE)
        self.assertEqual(self.saved()["moves"], ["a8a1"])

    def test_a_game_goes_on_where_nothing_can_be_kept(self):
        self.data.write_text("not a folder")
        done = self.largesse(
            "play", "--odds", "pawn", "--time", 0.01, stdin="e4\nsave absent/x\nsave"
        )
        self.assertIn('use "save FILE"', done.stderr)
        self.assertIn("Not saved: cannot write absent/x", done.stdout)
        self.assertEqual(len(self.saved()["moves"]), 2)


class AtATerminal(ProgramTest):
    def open(self, *args):
        self.screen, terminal = pty.openpty()
        self.addCleanup(os.close, self.screen)
        self.env.update(TERM="xterm", NO_COLOR="")
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
        # libedit passes a signal on to its whole process group.
        process = self.start(*args, **streams, start_new_session=True)
        os.close(terminal)
        return process

    def expect(self, text):
        seen = b""
        while text not in seen:
            self.assertTrue(select.select([self.screen], [], [], 60)[0], seen)
            seen += os.read(self.screen, 1)

    def test_play_has_colour_and_completion_and_survives_ctrl_c(self):
        game = self.open("play", "--side", "both")
        self.expect(b"\033[48;5;")
        self.expect(b"White> ")
        os.write(self.screen, b"Nc\t\n")
        self.expect(b"White plays 1. Nc3")
        self.expect(b"Black> ")
        # One that comes just before the read begins is heard only with the next.
        while game.poll() is None:
            game.send_signal(signal.SIGINT)
            with contextlib.suppress(subprocess.TimeoutExpired):
                game.wait(1)
        self.assertIn("1. Nc3", self.largesse("play", "--resume", stdin="history").stdout)

    def test_the_engine_says_what_it_is_waiting_for(self):
        self.open()
        self.expect(b"largesse play")


class Bench(ProgramTest):
    SMALL = ("bench", "--depth", 4, "--search-depth", 4)

    def test_every_path_counts_the_same_beside_a_peer(self):
        lines = self.answers(*self.SMALL, "--only", "perft", "--peer", shlex.quote(PROGRAM))
        counts = {(line["variant"], line["nodes"]) for line in lines}
        self.assertEqual(counts, {("antichess", 153299), ("chess", 197281)})
        self.assertIn("portable", {line["path"] for line in lines})
        for line in lines:
            self.assertAlmostEqual(line["ratio"], line["peer_seconds"] / line["seconds"])

    def test_a_peer_that_counts_otherwise_fails(self):
        script = "while read l; do echo uciok; echo readyok; echo 'Nodes searched: 7'; done"
        args = (*self.SMALL, "--variant", "chess", "--peer", shlex.join(["sh", "-c", script]))
        self.assertIn("counts 7", self.largesse(*args, status=1).stderr)

    def test_the_signature_repeats(self):
        runs = [self.answers(*self.SMALL, "--only", "search") for _ in range(2)]
        first, second = ([line["nodes"] for line in run] for run in runs)
        self.assertEqual(first, second)
        self.assertGreater(min(first), 1000)

"""`largesse tables` as people use it, on tables small enough to build in a moment."""

import json
import os
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

import chess.variant
from support import PROGRAM, SAMPLES, TORNGREN, ProgramTest


class TablesTest(ProgramTest):
    def files(self, pattern="*"):
        return {file.name: file for file in (self.data / "tables" / "win").glob(pattern)}

    def start_and_wait_for_four_men(self):
        process = self.start("tables", "build", "KRvNP", "KPvQP", "--threads", 1)
        while not self.files("?????.table"):
            self.assertIsNone(process.poll())
            time.sleep(0.005)
        return process

    def test_a_probe_builds_what_it_needs_and_lists_every_move(self):
        answer = self.answer("tables", "probe", "--fen", TORNGREN)
        self.assertEqual((answer["wdl"], answer["dtz"], answer["move"]), (2, 1, "h2h3"))
        self.assertEqual([(m["san"], m["wdl"]) for m in answer["moves"]], [("h3", 2), ("h4", -2)])
        self.assertEqual((len(self.files("*.table")), len(self.files("*.dtm"))), (21, 21))
        text = self.largesse("tables", "probe", "--fen", TORNGREN).stdout
        self.assertRegex(text, r"White to move: win.*\n +h3 +win.*\n +h4 +loss")

    def test_wdl_ignores_the_clock_and_the_value_does_not(self):
        fen = "8/8/8/8/8/8/8/1n5B b - - {} 1"
        lines = "\n".join(fen.format(clock) for clock in (93, 94))
        answers = self.answers("tables", "probe", "-", stdin=lines)
        seen = [(answer["wdl"], answer["dtz"], answer["value"]) for answer in answers]
        self.assertEqual(seen, [(-2, -7, "loss"), (-2, -7, "draw")])

    def test_without_the_fifty_move_rule_the_clock_counts_for_nothing(self):
        probe = ("tables", "probe", "--fen", "8/8/8/8/8/8/8/1n5B b - - 94 1")
        self.assertEqual(self.answer(*probe, "--fifty-moves", "off")["value"], "loss")
        self.assertIn("fifty-move rule", self.largesse(*probe).stdout)

    def test_the_distance_to_the_end_is_the_length_of_the_best_play(self):
        board = chess.variant.AntichessBoard(TORNGREN)
        distances = []
        while not board.is_game_over():
            answer = self.answer("tables", "probe", "--fen", board.fen())
            distances.append(abs(answer["dtm"]))
            best = next(move for move in answer["moves"] if move["dtm"] == answer["dtm"])
            board.push_uci(best["uci"])
        self.assertEqual((distances, board.result()), (list(range(30, 0, -1)), "1-0"))

    def test_stored_distances_are_read_and_a_damaged_file_is_built_again(self):
        probe = ("tables", "probe", "--fen", "8/8/8/8/5k2/8/8/R7 w - -")
        self.largesse("tables", "build", "KvR")
        stored = Path(shutil.copy(SAMPLES / "KvR-1.dtm", self.data / "tables/win/KvR.dtm"))
        written = stored.stat().st_ino
        self.assertEqual((self.answer(*probe)["dtm"], stored.stat().st_ino), (28, written))
        stored.write_bytes(stored.read_bytes()[:-1])
        self.assertEqual(self.answer(*probe)["dtm"], 28)
        self.assertNotEqual(stored.stat().st_ino, written)

    def test_statistics_list_every_zugzwang_when_asked(self):
        stats = self.answer("tables", "stats", "NvN", "--all")
        self.assertEqual(stats["wins"] + stats["draws"] + stats["losses"], 64 * 63)
        self.assertEqual(len(stats["zugzwangs"]), stats["zugzwang_counts"]["all"])
        lines = "\n".join([stats["longest"]["fen"], *stats["zugzwangs"]])
        longest, *zugzwangs = self.answers("tables", "probe", "-", stdin=lines)
        self.assertEqual(longest["dtm"], stats["longest"]["plies"])
        self.assertEqual({answer["value"] for answer in zugzwangs}, {"loss"})
        self.assertIn("Reciprocal zugzwangs: 256", self.largesse("tables", "stats", "NvN").stdout)
        self.assertIn("KvX", self.largesse("tables", "stats", "KvX", status=2).stderr)

    def test_a_finished_game_has_no_move(self):
        for turn, wdl in (("w", -2), ("b", 2)):
            answer = self.answer("tables", "probe", "--fen", f"8/8/8/8/8/8/8/K7 {turn} - -")
            self.assertEqual((answer["wdl"], answer["dtz"], answer["move"]), (wdl, 0, None))

    def test_refusals_say_why(self):
        castling = ("--variant", "giveaway", "--fen", "4k3/8/8/8/8/8/8/4K2R w K -")
        for args, status, words in (
            (("probe",), 1, "32 men"),
            (("probe", *castling), 1, "castling"),
            (("probe", "--variant", "takeme", "--fen", TORNGREN), 1, "antichess, giveaway"),
            (("build", "--variant", "codrus"), 1, "antichess, giveaway"),
            (("build", "KQRvKQR"), 2, "at most 5 men"),
            (("build", "KXvK"), 2, "no class"),
            (("build", "--men", 6), 2, "--men"),
            (("verify",), 1, "no tables"),
            (("verify", "KvK"), 1, "has not been built"),
        ):
            with self.subTest(args):
                self.assertIn(words, self.largesse("tables", *args, status=status).stderr)

    def test_with_no_data_folder_only_a_probe_works(self):
        self.env = {}
        self.assertEqual(self.answer("tables", "probe", "--fen", TORNGREN)["move"], "h2h3")
        for command in ("build", "list", "verify"):
            self.assertIn("--data", self.largesse("tables", command, status=1).stderr)

    def test_each_rule_has_its_own_tables(self):
        self.assertEqual(self.answer("tables", "build", "--men", 3)["built"], 147)
        self.assertEqual(self.answer("tables", "build", "--men", 3)["built"], 0)
        self.assertEqual(self.answer("tables", "build", "KvK", "--variant", "suicide")["built"], 1)
        counts = [len(answer["built"]) for answer in self.answers("tables", "list")]
        self.assertEqual(counts, [21, 126, 0, 0])

    def test_five_men_with_a_pawn_state_their_cost_first(self):
        estimate = self.answer("tables", "build", "KRPvKP", "--estimate")
        self.assertGreater(estimate["disk_bytes"], 100e6)
        self.assertFalse(self.data.exists())
        process = self.start("tables", "build", "KRPvKP")
        self.assertRegex(process.stderr.readline(), rf"{estimate['missing']} tables.*disk.*memory")

    def test_damage_is_named_and_mended(self):
        self.answer("tables", "build", "--men", 2)
        file = self.files()["PvP.table"]
        whole = file.read_bytes()
        file.write_bytes(whole[:-1])
        self.assertIn(str(file), self.largesse("tables", "probe", "--fen", TORNGREN).stderr)
        self.assertEqual(file.read_bytes(), whole)
        file.write_bytes(whole[:99] + bytes([whole[99] ^ 1]) + whole[100:])
        self.assertEqual(self.answer("tables", "verify", status=1)["failed"], ["PvP"])
        self.assertTrue(self.answer("tables", "verify")["valid"])

    def test_two_processes_build_at_once(self):
        processes = [self.start("tables", "build", "--men", 3, "KRvKN") for _ in range(2)]
        for process in processes:
            self.assertEqual(process.wait(), 0)
            self.assertNotIn("cannot", process.stderr.read())
        self.assertEqual(len(self.files()), 148)
        self.assertEqual(self.answer("tables", "verify", "--samples", 50)["tables"], 148)

    def test_a_killed_build_resumes(self):
        process = self.start_and_wait_for_four_men()
        process.kill()
        process.wait()
        kept = {name: file.stat().st_ino for name, file in self.files("*.table").items()}
        draft = self.data / "tables" / "win" / "KvK.table.1-1.part"
        draft.touch()
        os.utime(draft, (0, 0))
        self.assertGreater(self.answer("tables", "build", "KRvNP")["built"], 0)
        self.assertEqual({name: self.files()[name].stat().st_ino for name in kept}, kept)
        self.assertFalse(draft.exists())
        self.assertTrue(self.answer("tables", "verify", "--samples", 50)["valid"])

    def test_ctrl_c_leaves_only_whole_tables(self):
        process = self.start_and_wait_for_four_men()
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 130)
        self.assertIn("goes on from here", process.stderr.read())
        self.assertEqual(self.files(), self.files("*.table"))

    def check_works_from_memory(self, program=PROGRAM, **options):
        def run(*args):
            command = [program, "tables", *args]
            settings = {"capture_output": True, "text": True, "env": self.env, **options}
            return subprocess.run(command, check=False, **settings)

        probed = run("probe", "--fen", TORNGREN, "--json")
        self.assertEqual((probed.returncode, json.loads(probed.stdout)["move"]), (0, "h2h3"))
        self.assertEqual(probed.stderr.count("memory only"), 1)
        built = run("build", "--men", "4")
        self.assertEqual(built.returncode, 1)
        self.assertIn("cannot be saved", built.stderr)
        self.assertEqual(self.files(), {})

    def test_a_read_only_folder(self):
        self.data.mkdir(0o555)
        self.folder.chmod(0o755)
        unprivileged = {"user": 65534} if os.geteuid() == 0 else {}
        self.check_works_from_memory(shutil.copy(PROGRAM, self.folder), **unprivileged)

    def test_a_full_disk(self):
        self.check_works_from_memory(
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))
        )

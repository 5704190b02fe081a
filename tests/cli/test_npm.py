"""The package of `make npm`, packed and then installed outside the checkout."""

import json
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import chess.engine
import chess.variant
import test_protocols
import test_signature
from support import ROOT, TORNGREN, ProgramTest

INSTALLED = Path()

TYPED = """
import { moves, predict, probe, search, solve, type Value } from "largesse";
const { san } = (await moves({ moves: ["e3", "b5"] })).moves[0];
const { wdl } = await search({ variant: "chess" }, { depth: 1, onProgress: (so) => so.depth });
const { proof_size } = await solve({ moves: "d4" });
const value: Value = (await probe({ fen: "8/8/p7/8/8/8/7P/8 w - -" })).value;
export const all: [string, number, number, string] = [san, wdl[2], proof_size, value];
const { moves: likely } = await predict({ moves: "e4" }, { rating: 900 });
export const chance: number = likely[0].probability;
// @ts-expect-error
await predict({ variant: "antichess" });
// @ts-expect-error
await moves({ variant: "atomic" });
"""


def setUpModule():
    global INSTALLED  # noqa: PLW0603
    INSTALLED = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory(prefix="largesse-")))
    (INSTALLED / "package.json").write_text('{"type": "module"}')
    npm = ["npm", "--silent", "--offline", "--no-audit", "--cache", INSTALLED / "cache"]
    archive = subprocess.check_output([*npm, "pack", ROOT / "build/npm"], cwd=INSTALLED, text=True)
    subprocess.run([*npm, "install", f"./{archive.strip()}"], cwd=INSTALLED, check=True)


class InstalledCommand:
    @property
    def program(self):
        return str(INSTALLED / "node_modules/.bin/largesse")


class Uci(InstalledCommand, ProgramTest):
    def setUp(self):
        super().setUp()
        popen = chess.engine.SimpleEngine.popen_uci
        self.engine = self.enterContext(popen(self.program, env=self.env, timeout=60))

    bot_options = test_protocols.Uci.bot_options
    test_finishes_each_game = test_protocols.Uci.test_finishes_each_game
    test_plays_as_lichess_bot_asks = test_protocols.Uci.test_plays_as_lichess_bot_asks

    def test_answers_and_stops_during_a_search_on_threads(self):
        board = chess.variant.AntichessBoard()
        with self.engine.analysis(board, options={"Threads": 3}) as analysis:
            next(info for info in analysis if info.get("depth", 0) >= 5)
        self.assertIn(analysis.wait().move, board.legal_moves)


class RawInput(InstalledCommand, test_protocols.RawInput):
    def test_is_ready_during_a_search(self):
        engine = self.start()
        print("go infinite\nisready", file=engine.stdin, flush=True)
        said = (line.split()[0] for line in engine.stdout if not line.startswith("info"))
        self.assertEqual(next(said), "readyok")
        print("stop", file=engine.stdin, flush=True)
        self.assertEqual(next(said), "bestmove")

    def test_a_hash_beyond_32_bits_is_refused(self):
        lines = self.talk("setoption name Hash value 4097\ngo depth 1\n")
        self.assertIn("no memory for a hash table of 4097 MB", lines[0])
        self.assertRegex(lines[-1], "bestmove [a-h]")

    def test_misuse_is_named(self):
        self.assertIn("native program", self.largesse("serve", status=2).stderr)
        self.assertIn("--hash must be", self.largesse("--hash", "x", status=2).stderr)


class Api(ProgramTest):
    def node(self, script, *inputs, folder=None):
        """What the script gives to say(). It must end by itself, and warn of nothing."""
        head = 'import * as largesse from "largesse"; const inputs = JSON.parse(process.argv[1]);'
        head += "const say = (value) => console.log(JSON.stringify(value));"
        command = ["node", "--input-type=module", "-e", head + script, json.dumps(inputs)]
        options = {"capture_output": True, "text": True, "timeout": 120}
        done = subprocess.run(
            command, cwd=folder or INSTALLED, env=self.env, check=False, **options
        )
        self.assertEqual((done.returncode, done.stderr if not folder else ""), (0, ""))
        return [json.loads(line) for line in done.stdout.splitlines()]

    def calls(self, *calls, folder=None):
        """The answers to these, all asked at once; an error gives its message."""
        ask = "([name, ...rest]) => largesse[name](...rest).catch((error) => error.message)"
        return self.node(f"say(await Promise.all(inputs.map({ask})))", *calls, folder=folder)[0]

    def like(self, name, args, **options):
        """The call that these arguments of the program amount to."""
        given = {flag[2:]: value for flag, value in zip(args[::2], args[1::2], strict=True)}
        if odds := given.pop("odds", None):
            given |= {"variant": "chess", "fen": self.answer("position", "--odds", odds)["fen"]}
        position = {key: given.pop(key) for key in ("variant", "fen", "moves") if key in given}
        return name, position, {"hash": 16, "book": False, **options, **given}

    def test_the_engine_has_the_native_signatures(self):
        cases, signatures = zip(*test_signature.ENGINE, strict=True)
        answers = self.calls(*(self.like("search", args) for args in cases))
        self.assertEqual(tuple((a["move"], a["score"], a["nodes"]) for a in answers), signatures)

    def test_the_solver_has_the_native_signatures(self):
        guided = [case for case in test_signature.SOLVER if "--guide" not in case[0]]
        answers = self.calls(*(self.like("solve", args, tables=False) for args, _ in guided))
        found = [(a["move"], a["proof_size"], a["nodes"]) for a in answers]
        self.assertEqual(found, [signature for _, signature in guided])

    def test_it_answers_as_the_program_does(self):
        full = ("--moves", "e3 c6", "--nodes", 200000, "--hash", 1)
        alone = ("--threads", 1, "--no-book")
        pairs = [
            (("moves", {"moves": ["e2e3", "b5"]}), ("position", "--moves", "e3 b5")),
            (("probe", {"fen": TORNGREN}), ("tables", "probe", "--fen", TORNGREN)),
            (("search", {"moves": "Nc3"}), ("analyse", "--moves", "Nc3")),
            (("solve", {"moves": "e4"}), ("solve", "--moves", "e4")),
            (("search", {}, {"depth": 4, "lines": 3}), ("analyse", "--depth", 4, "--lines", 3)),
            (self.like("solve", full, tables=False), ("solve", *full, *alone, "--no-tables")),
            (
                ("search", {"variant": "chess", "moves": "f3 e5 g4 Qh4"}),
                ("analyse", "--variant", "chess", "--moves", "f3 e5 g4 Qh4"),
            ),
        ]
        untimed = {"time": 0, "seconds": 0}
        for answer, (_, args) in zip(self.calls(*(call for call, _ in pairs)), pairs, strict=True):
            with self.subTest(args):
                self.assertEqual(answer | untimed, self.answer(*args) | untimed)

    def test_it_predicts_as_the_program_does(self):
        moves = "e4 e5 Qh5 Nc6 Bc4"
        ours = self.calls(("predict", {"moves": moves}, {"rating": 900}))[0]["moves"]
        native = self.answer("predict", "--moves", moves, "--rating", 900)["moves"]
        chances = {move["san"]: move["probability"] for move in native}
        self.assertEqual((len(ours), ours[0]["uci"]), (len(native), native[0]["uci"]))
        for move in ours:
            self.assertAlmostEqual(move["probability"], chances[move["san"]], places=4)

    def test_the_program_verifies_the_tablebases_that_it_keeps(self):
        self.calls(("probe", {"fen": "8/8/p7/8/8/8/7P/1N6 w - -"}))
        files = {path: path.read_bytes() for path in self.data.glob("tables/win/*.table")}
        self.assertIn("NPvP.table", {path.name for path in files})
        self.largesse("tables", "verify", "NPvP")
        self.assertEqual(files, {path: path.read_bytes() for path in files})

    def test_a_signal_stops_the_work(self):
        script = """
            const stop = new AbortController(), { signal } = stop;
            const onProgress = ({ depth }) => depth >= 4 && stop.abort();
            const searching = largesse.search({}, { signal, onProgress, tables: false });
            const solving = largesse.solve({}, { signal, tables: false, hash: 8 });
            say((await searching).depth >= 4);
            say((await solving).value);
            const fen = "8/8/p7/8/8/8/7P/1N6 w - -";
            say(await largesse.probe({ fen }, { signal }).catch((error) => error.name));
            const fail = () => { throw new Error("mine"); };
            const failing = { depth: 999, onProgress: fail, tables: false };
            say(await largesse.search({}, failing).catch((error) => error.message));
        """
        self.assertEqual(self.node(script), [True, "unknown", "AbortError", "mine"])

    def test_bad_input_is_named(self):
        refusals = [
            (("moves", {"moves": "e5"}), "moves: 1. e5"),
            (("moves", {"fen": "9/8 w - -"}), "FEN"),
            (("moves", {"fen": "\0"}), "character"),
            (("moves", {"variant": "atomic"}), "atomic"),
            (("moves", TORNGREN), "must be an object"),
            (("search", {}, {"dept": 3}), '"dept"'),
            (("search", {}, {"hash": 4096}), "hash must be"),
            (("solve", {"variant": "chess"}), "antichess only"),
            (("probe", {}), "up to 4 men"),
            (("predict", {"variant": "antichess"}), "only orthodox chess"),
            (("predict", {}, {"rating": "high"}), "rating must be"),
        ]
        messages = self.calls(*(call for call, _ in refusals))
        for message, (_, expected) in zip(messages, refusals, strict=True):
            self.assertIn(expected, message)

    def test_data_is_read_only_when_it_is_needed(self):
        package = self.folder / "node_modules/largesse"
        unneeded = shutil.ignore_patterns(
            "*.lgp", "solver.*", "*.pgn", "chess-*", "codrus-*", "people-*"
        )
        shutil.copytree(INSTALLED / "node_modules/largesse", package, ignore=unneeded)
        easy = ("search", {}, {"level": 5, "seed": 1, "tables": False})
        hard = ("solve", {"moves": "d4"}, {"tables": False})
        played, refusal = self.calls(easy, hard, folder=self.folder)
        self.assertEqual(played["lines"], self.calls(easy)[0]["lines"])
        self.assertEqual(refusal, "solver.guide could not be loaded")

    def test_typescript_knows_its_types(self):
        (INSTALLED / "typed.ts").write_text(TYPED)
        tsc = [ROOT / "node_modules/.bin/tsc", "--strict", "--noEmit", "--module", "nodenext"]
        done = subprocess.run([*tsc, "typed.ts"], cwd=INSTALLED, capture_output=True, check=False)
        self.assertEqual((done.returncode, done.stdout), (0, b""))

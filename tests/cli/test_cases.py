"""Small inputs with their right answers: each line of tests/cases/*.jsonl is one run."""

import json

from support import ROOT, ProgramTest

CASES = ROOT / "tests" / "cases"

DERIVED = {
    "legal": lambda answer: sorted(move["uci"] for move in answer["moves"]),
    "legal_san": lambda answer: sorted(move["san"] for move in answer["moves"]),
    "legal_count": lambda answer: len(answer["moves"]),
    "plies": lambda answer: len(answer["moves"]),
    "failed": lambda answer: "error" in answer,
}


class CasesTest(ProgramTest):
    def check(self, case):
        args = [CASES / word if word.endswith((".pgn", ".epd")) else word for word in case["run"]]
        answers = self.answers(*args, status=case.get("exit", 0))
        expected = case.get("expect", [])
        expected = expected if isinstance(expected, list) else [expected]
        for answer, fields in zip(answers, expected, strict=True):
            seen = {
                name: DERIVED[name](answer) if name in DERIVED else answer[name] for name in fields
            }
            self.assertEqual(seen, fields)

    def check_file(self, name):
        for line in (CASES / name).read_text(encoding="utf-8").splitlines():
            case = json.loads(line)
            with self.subTest(case["name"]):
                self.check(case)

    def test_rules(self):
        self.check_file("rules.jsonl")

    def test_pgn(self):
        self.check_file("pgn.jsonl")

    def test_reports(self):
        self.check_file("reports.jsonl")

"""Look for the attack that wins an antichess line, by best-first minimax over engine searches.

It grows the tree in the given file, and prints the main line with the rivals of each move.
docs/long-searches.md says how to run it, how to read it, and how to steer the solver by it.
"""

import argparse
import json
import math
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import NamedTuple

import chess.engine
import chess.pgn
from chess.variant import AntichessBoard

VERSION = 1
WON = 1500  # centipawns
# How many centipawns an untried move is granted. The attacker needs only one that works.
ATTACKERS_CURIOSITY, DEFENDERS_CURIOSITY = 60, 22
STEPS_PER_SAVE = 100
RIVALS_SHOWN = 5
LEAST_VISITS_TO_STEER = 6


class Option(NamedTuple):
    uci: str
    score: int  # for the attacker, as all scores are
    visits: int


@dataclass
class Node:
    score: int = 0
    visits: int = 0
    children: dict[str, str] = field(default_factory=dict)  # from a move to its position's EPD
    untried: tuple[str, int] | None = None  # the best of the other moves, and its score


class Tree:
    def __init__(self, attacker: str, nodes: dict[str, Node]) -> None:
        self.attacker = attacker
        self.nodes = nodes

    def sign(self, epd: str) -> int:
        return 1 if epd.split()[1] == self.attacker[0] else -1

    def options(self, epd: str, path: set[str]) -> list[Option]:
        """The mover's best comes first. A move back into the path is a draw."""
        node = self.nodes[epd]
        found = [
            Option(uci, 0 if child in path else self.nodes[child].score, self.nodes[child].visits)
            for uci, child in node.children.items()
        ]
        if node.untried:
            found.append(Option(*node.untried, 0))
        return sorted(found, key=lambda option: -self.sign(epd) * option.score)

    def back_up(self, epd: str, path: set[str]) -> None:
        if options := self.options(epd, path):
            self.nodes[epd].score = options[0].score

    def back_up_all(self, epd: str, path: set[str], done: set[str]) -> None:
        """A step backs up its own path only, which leaves transpositions out of date."""
        path = path | {epd}
        done.add(epd)
        for child in self.nodes[epd].children.values():
            if child not in done:
                self.back_up_all(child, path, done)
        self.back_up(epd, path)

    def evidence(self, epd: str, plies: int = 12) -> int:
        """The visits that a score rests on: few, if a defence has only just brought it down."""
        node = self.nodes[epd]
        if not plies or not node.children:
            return node.visits
        best = self.options(epd, set())[0]
        is_attackers = self.sign(epd) > 0
        if is_attackers and best.visits < 0.8 * node.visits:
            return node.visits
        below = self.evidence(node.children[best.uci], plies - 1) if best.visits else 0
        return min(node.visits, 3 * below if is_attackers else below)

    def choose(self, epd: str, path: set[str]) -> Option:
        node = self.nodes[epd]

        def promise(option: Option) -> float:
            child = node.children.get(option.uci)
            if child in path:
                return 0
            if self.sign(epd) < 0:
                doubt = math.sqrt(math.log(node.visits + 1) / max(option.visits, 0.5))
                return DEFENDERS_CURIOSITY * doubt - option.score
            doubt = math.sqrt(node.visits) / ((self.evidence(child) if child else 0) + 2)
            return ATTACKERS_CURIOSITY * doubt + option.score

        return max(self.options(epd, path), key=promise)


class Grower:
    def __init__(self, tree: Tree, engine: chess.engine.SimpleEngine, nodes: int) -> None:
        self.tree = tree
        self.engine = engine
        self.limit = chess.engine.Limit(nodes=nodes)

    def judge_untried(self, board: AntichessBoard, node: Node) -> None:
        node.untried = None
        if moves := [move for move in board.legal_moves if move.uci() not in node.children]:
            found = self.engine.analyse(board, self.limit, root_moves=moves)
            score = found["score"].relative.score(mate_score=2 * WON) * self.tree.sign(board.epd())
            node.untried = (found["pv"][0].uci(), max(-WON, min(score, WON)))

    def follow(self, board: AntichessBoard, node: Node, uci: str, path: set[str]) -> None:
        board.push_uci(uci)
        node.children[uci] = board.epd()
        if board.epd() not in path:
            self.step(board, path)
        board.pop()

    def step(self, board: AntichessBoard, path: set[str]) -> None:
        """Goes down to a move that is untried, and adds its position."""
        epd = board.epd()
        path = path | {epd}
        node = self.tree.nodes.setdefault(epd, Node())
        moves = list(board.legal_moves)
        if not moves:
            node.score = WON * self.tree.sign(epd)
        elif len(moves) == 1:
            self.follow(board, node, moves[0].uci(), path)
        elif not node.visits:
            self.judge_untried(board, node)
        else:
            option = self.tree.choose(epd, path)
            self.follow(board, node, option.uci, path)
            if not option.visits:
                self.judge_untried(board, node)
        node.visits += 1
        self.tree.back_up(epd, path)


def load(path: Path, attacker: str) -> Tree:
    if not path.exists():
        return Tree(attacker, {})
    stored = json.loads(path.read_bytes())
    if (stored.get("version"), stored.get("attacker")) != (VERSION, attacker):
        sys.exit(f"{path} is not a tree of version {VERSION} in which {attacker} attacks")
    return Tree(attacker, {epd: Node(**node) for epd, node in stored["nodes"].items()})


def save(tree: Tree, path: Path) -> None:
    nodes = {epd: asdict(node) for epd, node in tree.nodes.items()}
    draft = path.with_name(path.name + ".new")
    stored = {"version": VERSION, "attacker": tree.attacker, "nodes": nodes}
    draft.write_text(json.dumps(stored), encoding="utf-8")
    draft.replace(path)


def grow(tree: Tree, board: AntichessBoard, options: argparse.Namespace) -> None:
    with chess.engine.SimpleEngine.popen_uci(options.program) as engine:
        engine.configure({"OwnBook": False, "Threads": 1, "Hash": 256})
        grower = Grower(tree, engine, options.nodes)
        for done in range(1, options.steps + 1):
            grower.step(board, set())
            if done % STEPS_PER_SAVE == 0 or done == options.steps:
                tree.back_up_all(board.epd(), set(), set())
                save(tree, options.tree)


def print_main_line(tree: Tree, board: AntichessBoard) -> None:
    path: set[str] = set()
    while (epd := board.epd()) in tree.nodes and epd not in path:
        path.add(epd)
        if not (options := tree.options(epd, path)):
            break
        rivals = (
            f"{board.san(chess.Move.from_uci(uci))} {score / 100:+.2f} ({visits})"
            for uci, score, visits in options[: 1 + RIVALS_SHOWN]
        )
        print(f"{board.fullmove_number}{'.' if board.turn else '...'}", ", ".join(rivals))
        board.push_uci(options[0].uci)


def add_steering(tree: Tree, at: chess.pgn.GameNode, seen: set[str]) -> None:
    """Every defence, and the best attack that has been followed up."""
    epd = at.board().epd()
    if epd in seen or tree.nodes[epd].visits < LEAST_VISITS_TO_STEER:
        return
    seen.add(epd)
    tried = [option.uci for option in tree.options(epd, set()) if option.visits]
    for uci in tried[:1] if tree.sign(epd) > 0 else tried:
        add_steering(tree, at.add_variation(chess.Move.from_uci(uci)), seen)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("tree", type=Path)
    parser.add_argument("attacker", choices=["white", "black"])
    parser.add_argument("--moves", default="", help="in SAN, from the start")
    parser.add_argument("--steps", type=int, default=0, help="each is about two searches")
    parser.add_argument("--nodes", type=int, default=150_000, help="for each search")
    parser.add_argument("--pgn", type=Path, help="where to write the tree for --steer-file")
    options = parser.parse_args()
    board = AntichessBoard()
    try:
        for move in options.moves.split():
            board.push_san(move)
    except ValueError as error:
        parser.error(str(error))

    tree = load(options.tree, options.attacker)
    if options.steps > 0:
        grow(tree, board, options)
    elif board.epd() in tree.nodes:
        tree.back_up_all(board.epd(), set(), set())
    else:
        parser.error("the tree does not reach this position: give it --steps")
    if options.pgn:
        game = chess.pgn.Game.from_board(board)
        add_steering(tree, game.end(), set())
        options.pgn.write_text(game.accept(chess.pgn.StringExporter()) + "\n", encoding="utf-8")
    print_main_line(tree, board)


if __name__ == "__main__":
    main()

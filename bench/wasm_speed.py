"""Time the npm package beside the native program, on one thread and at the same nodes.

Usage: python bench/wasm_speed.py build/largesse build/npm [ROUNDS]

The two take turns, and the best round of each counts. Times are seconds of user processor time.
The package first does a tenth of the work untimed, while Node.js compiles it.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

# The function, the variant, the moves and the nodes.
CASES = [
    ("search", "antichess", "e3 b5", 3_000_000),
    ("search", "chess", "e4 c5", 1_500_000),
    ("solve", "antichess", "e3 c6", 2_000_000),
]
HASH_MB = {"search": 16, "solve": 128}  # the package's defaults

IN_NODE = """
const [entry, name, position, options] = JSON.parse(process.argv[1]);
const work = (await import(entry))[name];
await work(position, { ...options, nodes: options.nodes / 10 });
const before = process.cpuUsage();
const { nodes } = await work(position, options);
console.log(nodes, process.cpuUsage(before).user / 1e6);
"""


def natively(program: str, name: str, variant: str, moves: str, nodes: int) -> tuple[int, float]:
    command = ["analyse"] if name == "search" else ["solve", "--no-tables"]
    command += ["--variant", variant, "--moves", moves, "--nodes", str(nodes), "--no-book"]
    command += ["--threads", "1", "--hash", str(HASH_MB[name]), "--json"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    answer = json.loads(subprocess.check_output([program, *command]))
    return answer["nodes"], resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def in_node(package: Path, name: str, variant: str, moves: str, nodes: int) -> tuple[int, float]:
    options = {"nodes": nodes, "hash": HASH_MB[name], "book": False, "tables": name == "search"}
    call = [(package / "index.js").as_uri(), name, {"variant": variant, "moves": moves}, options]
    command = ["node", "--input-type=module", "-e", IN_NODE, json.dumps(call)]
    count, seconds = subprocess.check_output(command).split()
    return int(count), float(seconds)


def main() -> None:
    program, package = sys.argv[1], Path(sys.argv[2]).resolve()
    rounds = int(sys.argv[3]) if len(sys.argv) > 3 else 3
    print("work    variant        nodes  native  WebAssembly  speed")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LARGESSE_DATA"] = folder
        subprocess.run([program, "tables", "build", "--men", "3"], capture_output=True, check=True)
        for case in CASES:
            pairs = [(natively(program, *case), in_node(package, *case)) for _ in range(rounds)]
            (nodes, native), (same, wasm) = (min(runs) for runs in zip(*pairs, strict=True))
            if nodes != same:
                sys.exit(f"{case}: {nodes} nodes natively, but {same} in WebAssembly")
            row = f"{case[0]:7} {case[1]:9} {nodes:10} {native:7.2f} {wasm:12.2f}"
            print(f"{row} {native / wasm:6.0%}", flush=True)


if __name__ == "__main__":
    main()

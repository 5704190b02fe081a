"""Time the table generator beside the Syzygy giveaway generator, class by class, on one thread.

Usage: python bench/tables_speed.py build/largesse FOLDER_WITH_GTBGEN [CLASS...]

Each program builds the named classes and all that they turn into, one process for each class, from
reading the smaller tables to writing the compressed file. Times are processor seconds.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

SAMPLE = ["KRvNP", "QBPvK"]


def processor_seconds(command: list[str], folder: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    environment = {**os.environ, "GTBPATH": folder, "LARGESSE_DATA": folder}
    subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def build_order(program: str, classes: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        processor_seconds([program, "tables", "build", *classes], folder)
        listing = subprocess.check_output([program, "tables", "list", "--json", "--data", folder])
    return [name for line in listing.splitlines() for name in json.loads(line)["built"]]


def kilobytes(folder: str, pattern: str) -> float:
    return sum(file.stat().st_size for file in Path(folder).rglob(pattern)) / 1000


def main() -> None:
    program, peer = (str(Path(path).resolve()) for path in sys.argv[1:3])
    times: dict[int, list[tuple[float, float]]] = defaultdict(list)
    print("class    Largesse    Syzygy  ratio    our kB  their kB")
    with tempfile.TemporaryDirectory() as folder:
        for name in build_order(program, sys.argv[3:] or SAMPLE):
            generator = f"{peer}/gtbgenp" if "P" in name else f"{peer}/gtbgen"
            theirs = processor_seconds([generator, "-t", "1", name], folder)
            ours = processor_seconds([program, "tables", "build", "--threads", "1", name], folder)
            if len(name) - 1 < 4:
                continue
            times[name.count("P")].append((ours, theirs))
            sizes = kilobytes(folder, f"{name}.table"), kilobytes(folder, f"{name}.gtb?")
            print(f"{name:7} {ours:7.3f} s {theirs:7.2f} s {theirs / ours:6.1f}", end="")
            print(f" {sizes[0]:9.0f} {sizes[1]:9.0f}", flush=True)
    for pawns, pairs in sorted(times.items()):
        ours, theirs = (sum(column) / len(pairs) for column in zip(*pairs, strict=True))
        print(f"{len(pairs)} with {pawns} pawns: {ours:.3f} s against {theirs:.2f} s,", end="")
        print(f" {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()

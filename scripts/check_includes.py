"""Check that each module includes only itself and those before it in CMakeLists.txt.

The portable modules, which must also run in a browser, may not reach the system either.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]')

PORTABLE_MODULES = ("json", "session", "api")
SYSTEM_HEADER = re.compile(
    r"(microhttpd|sqlite3|pthread|threads|unistd|fcntl|dirent|netdb|ifaddrs|poll)\.h"
    r"|(sys|net|netinet|arpa)/.*|base/(clock|file)\.h"
)
# These come with headers that are needed for other things.
SYSTEM_CALL = re.compile(
    r"(?<![\w.>])(time|clock|clock_gettime|timespec_get|rand|random|arc4random\w*|fopen|tmpfile)\("
)


def module_order(root: Path) -> list[str]:
    text = (root / "CMakeLists.txt").read_text(encoding="utf-8")
    return " ".join(re.findall(r"set\((?:library|program|host)_modules ([^)]*)\)", text)).split()


def sources(root: Path, module: str) -> list[Path]:
    files = (root / "src" / module).rglob("*")
    return sorted(path for path in files if path.suffix in (".c", ".h", ".inc"))


def public_owners(root: Path, order: list[str]) -> dict[str, set[str]]:
    """A public header belongs to the modules that define its functions."""
    defined_in = {
        function: module
        for module in order
        for path in sources(root, module)
        if path.suffix == ".c"
        for function in re.findall(r"(?m)^(?!static)\w[^(;=]*\b(lg_\w+)\(", path.read_text("utf-8"))
    }
    owners = {}
    for header in (root / "include" / "largesse").glob("*.h"):
        declared = re.findall(r"(?m)^LG_API [^(]*\b(lg_\w+)\(", header.read_text("utf-8"))
        modules = {defined_in[function] for function in declared if function in defined_in}
        if modules:
            owners[f"largesse/{header.name}"] = modules
    return owners


def system_headers(root: Path, name: str, seen: set[str]) -> Iterator[list[str]]:
    """Each chain of includes by which the header `name` leads to the system."""
    if SYSTEM_HEADER.fullmatch(name):
        yield [name]
    elif name not in seen:
        seen.add(name)
        for path in (root / "src" / name, root / "include" / name):
            lines = path.read_text("utf-8").split("\n") if path.is_file() else []
            for found in filter(None, map(INCLUDE.match, lines)):
                yield from ([name, *chain] for chain in system_headers(root, found[1], seen))


def portability_faults(root: Path) -> Iterator[str]:
    for module in PORTABLE_MODULES:
        for path in sources(root, module):
            for number, line in enumerate(path.read_text("utf-8").split("\n"), 1):
                where = f"{path.relative_to(root)}:{number}: {module} must be portable, but"
                if found := INCLUDE.match(line):
                    for chain in system_headers(root, found[1], set()):
                        yield f"{where} includes {', which includes '.join(chain)}"
                elif found := SYSTEM_CALL.search(line):
                    yield f"{where} calls {found[1]}()"


def faults(root: Path) -> Iterator[str]:
    order = module_order(root)
    owners = public_owners(root, order)
    for folder in sorted((root / "src").iterdir()):
        if folder.is_dir() and folder.name not in order:
            yield f"src/{folder.name} is in no list of modules in CMakeLists.txt"
    for place, module in enumerate(order):
        for path in sources(root, module):
            for number, line in enumerate(path.read_text("utf-8").split("\n"), 1):
                if not (found := INCLUDE.match(line)):
                    continue
                where = f"{path.relative_to(root)}:{number}"
                other = found[1].split("/")[0]
                if modules := owners.get(found[1]):
                    other = module if module in modules else max(modules, key=order.index)
                if other in order[place + 1 :]:
                    yield f"{where}: {module} includes {found[1]}, but {other} comes after it"
                elif other == ".." or found[1] == "largesse/largesse.h":
                    yield f"{where}: {found[1]} hides which module is meant"


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[1]
    found = [*faults(root), *portability_faults(root)]
    print("\n".join(found) or "Includes run one way.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())

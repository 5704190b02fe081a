"""Check that each module includes only itself and those before it in CMakeLists.txt."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]')


def module_order(root: Path) -> list[str]:
    text = (root / "CMakeLists.txt").read_text(encoding="utf-8")
    return " ".join(re.findall(r"set\((?:library|program)_modules ([^)]*)\)", text)).split()


def sources(root: Path, module: str) -> list[Path]:
    files = (root / "src" / module).rglob("*")
    return sorted(path for path in files if path.suffix in (".c", ".h", ".inc"))


def public_owners(root: Path, order: list[str]) -> dict[str, str]:
    """A public header belongs to the last module that defines any of its functions."""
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
        modules = [defined_in[function] for function in declared if function in defined_in]
        if modules:
            owners[f"largesse/{header.name}"] = max(modules, key=order.index)
    return owners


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
                other = owners.get(found[1], found[1].split("/")[0])
                if other in order[place + 1 :]:
                    yield f"{where}: {module} includes {found[1]}, but {other} comes after it"
                elif other == ".." or found[1] == "largesse/largesse.h":
                    yield f"{where}: {found[1]} hides which module is meant"


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[1]
    found = list(faults(root))
    print("\n".join(found) or "Includes run one way.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())

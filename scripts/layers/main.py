"""Check that no file of Rust, Python or JavaScript imports in a circle, that no layer of src/ imports one
below it, and that no low layer names a flag."""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from python import imports_of
from rust import Crate

# Each uses only those before it, as in docs/architecture.md.
LAYERS = """error words seat bits chance cards json rulebook conditions thinking games record players
engine files formats analysis render run server library properties cli python lib main""".split()  # noqa: SIM905
FIRST_WITH_FLAGS = "files"

ROOT = Path(__file__).resolve().parents[2]
PYTHON_FOLDERS = ["benches", "examples", "python", "scripts", "tests"]
IMPORT_PATH = [ROOT / "python", ROOT / "tests/python"]

# The files that each file imports.
Imports = dict[Path, set[Path]]


def name(file: Path) -> str:
    return file.relative_to(ROOT).as_posix()


def layer_of(file: Path) -> int:
    return LAYERS.index(file.relative_to(ROOT / "src").with_suffix("").parts[0])


def layer_faults(imports: Imports) -> Iterator[str]:
    for file, others in imports.items():
        for other in others:
            if layer_of(other) > layer_of(file):
                yield f"{name(file)} imports {name(other)}, which is in a layer below it"


def flag_faults(crate: Crate) -> Iterator[str]:
    for module, file in crate.files.items():
        if layer_of(file) < LAYERS.index(FIRST_WITH_FLAGS):
            for flag in re.findall(r"[ `\"](--[a-z][a-z-]+)", crate.code[module]):
                yield f"{name(file)} names {flag}, but only the layers from {FIRST_WITH_FLAGS} on know flags"


def python_imports() -> Imports:
    files = [file for folder in PYTHON_FOLDERS for file in (ROOT / folder).rglob("*.py")]
    return {file: imports_of(file, IMPORT_PATH) for file in files}


def web_imports() -> Imports:
    """Biome finds these circles too, but needs Node."""
    imports = {}
    for file in (ROOT / "web/src").rglob("*.js"):
        paths = re.findall(r'\b(?:from|import)[ (]"(\.[^"]+)"', file.read_text(encoding="utf-8"))
        imports[file] = {(file.parent / path).resolve() for path in paths}
    return imports


def circle_faults(imports: Imports) -> Iterator[str]:
    """Takes one import out of each circle that it finds, so as to find the next."""
    while True:
        try:
            TopologicalSorter(imports).prepare()
            return
        except CycleError as error:
            circle = error.args[1]
            yield "a circle of imports: " + " <- ".join(map(name, circle))
            imports[circle[1]].discard(circle[0])


def main() -> int:
    crate = Crate(ROOT / "src/lib.rs")
    imports = crate.imports()
    faults = [*layer_faults(imports), *flag_faults(crate)]
    for root in ROOT.glob("tests/*/main.rs"):
        imports |= Crate(root).imports()
    faults += circle_faults(imports | python_imports() | web_imports())
    for fault in sorted(faults):
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

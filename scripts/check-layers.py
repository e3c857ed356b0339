#!/usr/bin/env python3
"""Check that no file of src/ imports in a circle, that no layer imports one below it, and that no
low layer names a flag.

Tests are left out. An import counts for the file that defines the name, behind any re-exports.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

# Each uses only those before it, as in docs/architecture.md.
LAYERS = """error words seat bits chance cards json rulebook thinking games record players engine files formats
analysis render run server library properties cli python""".split()  # noqa: SIM905
FIRST_WITH_FLAGS = "files"
SOURCE = Path(__file__).parent.parent / "src"
TEST_FILES = {"tests.rs", "probe.rs"}

Module = tuple[str, ...]


def module_of(file: Path) -> Module:
    parts = file.relative_to(SOURCE).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib") else parts


def code_of(file: Path) -> str:
    text = re.split(
        r"^#\[cfg\(test\)\]\n(?:pub\S* )?(?:mod \w+ \{|fn )", file.read_text(), flags=re.MULTILINE
    )[0]
    text = re.sub(r"^#\[cfg\(test\)\]\n.*use [^;]*;", "", text, flags=re.MULTILINE)
    # Inside an inline module, `super` is the file itself.
    text = re.sub(r"^ +use super::[^;]*;", "", text, flags=re.MULTILINE)
    return re.sub(r"//.*", "", text)


CODE = {module_of(file): code_of(file) for file in SOURCE.rglob("*.rs") if file.name not in TEST_FILES}


def paths_in(module: Module) -> Iterator[list[str]]:
    """Each path that starts in this crate. A list in braces gives one for each name."""
    starts = "|".join(
        ["crate", "super", "self", *(other[-1] for other in CODE if other and other[:-1] == module)]
    )
    for prefix, names in re.findall(
        rf"(?<![:\w])((?:{starts})\b(?:::\w+)*)(?:::\{{([^}}]*)\}})?", CODE[module]
    ):
        for name in re.findall(r"(?:^|,)\s*(\w+)", names) or [""]:
            path = [part for part in [*prefix.split("::"), name] if part]
            if len(path) > 1:
                yield path


def definer(module: Module, path: list[str]) -> Module:
    """The file in which a path that stands in `module` ends."""
    for part in path:
        if part == "crate":
            module = ()
        elif part == "super":
            module = module[:-1]
        elif (*module, part) in CODE:
            module = (*module, part)
        elif part != "self":
            exported = re.search(rf"^pub\S* use ((?:\w+::)+)[^;]*\b{part}\b", CODE[module], re.MULTILINE)
            return definer(module, [*exported[1].split("::")[:-1], part]) if exported else module
    return module


def name(module: Module) -> str:
    return "/".join(module) or "lib"


def main() -> int:
    imports = {module: {definer(module, path) for path in paths_in(module)} - {module} for module in CODE}
    faults = [
        f"{name(module)} imports {name(other)}, which is in a layer below it"
        for module, others in imports.items()
        for other in others
        if module[:1] not in [(), ("main",)] and other and LAYERS.index(other[0]) > LAYERS.index(module[0])
    ]
    faults += [
        f"{name(module)} names the flag {flag}, which only the layers from {FIRST_WITH_FLAGS} on may know"
        for module, code in CODE.items()
        if module[:1] in [(layer,) for layer in LAYERS[: LAYERS.index(FIRST_WITH_FLAGS)]]
        for flag in re.findall(r"[ `\"](--[a-z][a-z-]+)", code)
    ]
    while True:
        try:
            TopologicalSorter(imports).prepare()
            break
        except CycleError as error:
            circle = error.args[1]
            faults.append("a circle of imports: " + " <- ".join(map(name, circle)))
            imports[circle[1]].discard(circle[0])
    for fault in sorted(faults):
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

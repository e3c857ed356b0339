"""The imports of a Rust crate, without those of its unit tests.

An import counts for the file that defines the name, behind any re-exports.
"""

import re
from collections.abc import Iterator
from pathlib import Path

TEST_FILES = {"tests.rs", "probe.rs"}

Module = tuple[str, ...]


def code_of(file: Path) -> str:
    text = file.read_text(encoding="utf-8")
    text = re.split(r"^#\[cfg\(test\)\]\n(?:pub\S* )?(?:mod \w+ \{|fn )", text, flags=re.MULTILINE)[0]
    text = re.sub(r"^#\[cfg\(test\)\]\n.*use [^;]*;", "", text, flags=re.MULTILINE)
    # Inside an inline module, `super` is the file itself.
    text = re.sub(r"^ +use super::[^;]*;", "", text, flags=re.MULTILINE)
    return re.sub(r"//.*", "", text)


def without_lists(code: str) -> str:
    """Spells out each list of names, from the innermost: `a::{b, c::d}` becomes `a::b, a::c::d`."""
    while found := re.search(r"((?:\w+::)+)\{([^{}]*)\}", code):
        paths = [found[1] + name.strip() for name in found[2].split(",") if name.strip()]
        code = code[: found.start()] + ", ".join(paths) + code[found.end() :]
    return code


class Crate:
    def __init__(self, root: Path) -> None:
        """`root` is its lib.rs or main.rs."""
        self.files: dict[Module, Path] = {(): root}
        for file in root.parent.rglob("*.rs"):
            if file != root and file.name not in TEST_FILES:
                parts = file.relative_to(root.parent).with_suffix("").parts
                self.files[parts[:-1] if parts[-1] == "mod" else parts] = file
        self.code = {module: without_lists(code_of(file)) for module, file in self.files.items()}

    def imports(self) -> dict[Path, set[Path]]:
        return {
            file: {self.files[self.definer(module, path)] for path in self.paths_in(module)} - {file}
            for module, file in self.files.items()
        }

    def paths_in(self, module: Module) -> Iterator[list[str]]:
        """Each path that starts in this crate."""
        children = [other[-1] for other in self.files if other and other[:-1] == module]
        starts = "|".join(["crate", "super", "self", *children])
        for path in re.findall(rf"(?<![:\w])(?:{starts})(?:::\w+)+", self.code[module]):
            yield path.split("::")

    def definer(self, module: Module, path: list[str]) -> Module:
        """The file in which a path that stands in `module` ends."""
        for part in path:
            if part == "crate":
                module = ()
            elif part == "super":
                module = module[:-1]
            elif (*module, part) in self.files:
                module = (*module, part)
            elif part != "self":
                return self.behind_export(module, part)
        return module

    def behind_export(self, module: Module, name: str) -> Module:
        for exports in re.findall(r"^pub\S* use ([^;]*);", self.code[module], re.MULTILINE):
            for export in exports.split(", "):
                path, _, alias = export.partition(" as ")
                parts = path.split("::")
                if (alias or parts[-1]) == name and len(parts) > 1:
                    return self.definer(module, parts)
        return module

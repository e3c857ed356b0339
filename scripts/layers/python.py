"""The imports of a Python file, with those inside functions and those that only a type checker follows."""

import ast
from collections.abc import Iterator
from pathlib import Path


def file_of(module: Path) -> Path | None:
    candidates = [module / "__init__.py", module.with_suffix(".py"), module.with_suffix(".pyi")]
    return next((file for file in candidates if file.is_file()), None)


def imported_names(file: Path) -> Iterator[tuple[int, list[str]]]:
    """The number of leading dots of each name, and its parts: `from ..a import b` gives 2, and a and b."""
    for node in ast.walk(ast.parse(file.read_bytes(), file)):
        if isinstance(node, ast.Import):
            yield from ((0, alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = node.module.split(".") if node.module else []
            yield from ((node.level, [*module, alias.name]) for alias in node.names)


def imports_of(file: Path, import_path: list[Path]) -> set[Path]:
    is_in_package = file.with_name("__init__.py").exists()
    # A script or a test also finds the modules beside it.
    tops = import_path if is_in_package else [file.parent, *import_path]
    imports = set()
    for dots, parts in imported_names(file):
        for folder in [file.parents[dots - 1]] if dots else tops:
            # The last part is a module, or else a name in one.
            module = folder.joinpath(*parts)
            if found := file_of(module) or file_of(module.parent):
                imports.add(found)
    return imports - {file}

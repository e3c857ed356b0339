"""Finding the `kibitzer` command."""

import os
import shutil
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

_NAME = "kibitzer.exe" if os.name == "nt" else "kibitzer"
_SITE = Path(__file__).absolute().parents[1]
_RUN_EXTENSION = """import sys
sys.path.append(sys.argv.pop(1))
from kibitzer._command import main
sys.exit(main())"""


def find_binary() -> Path:
    """Return the absolute path of the `kibitzer` command.

    That is `KIBITZER_BINARY` if it is set, else the one installed with this package, else the one on `PATH`.

    Raises:
        FileNotFoundError: There is none, or `KIBITZER_BINARY` names no program.
    """
    if chosen := os.environ.get("KIBITZER_BINARY"):
        found = shutil.which(chosen)
        problem = f"KIBITZER_BINARY is {chosen}, which is not a program"
    else:
        found = next(filter(None, map(shutil.which, _candidates())), None)
        problem = "the kibitzer command was not found; install this package with pip, or set KIBITZER_BINARY"
    if found is None:
        raise FileNotFoundError(problem)
    return Path(found).resolve()


def command_line() -> list[str]:
    """The words that start the command: `KIBITZER_BINARY` if it is set, else the one in our extension."""
    if os.environ.get("KIBITZER_BINARY"):
        return [str(find_binary())]
    # Isolated, so that no module of the current folder is taken for ours.
    return [sys.executable, "-I", "-S", "-c", _RUN_EXTENSION, str(_SITE)]


def _candidates() -> Iterator[str]:
    # First, since after `pip install --target` the list below points outside the target.
    yield str(_SITE / "bin" / _NAME)
    # The installer's own list is right for a venv, --user and --prefix alike.
    for distribution in metadata.distributions(name="kibitzer-games", path=[str(_SITE)]):
        yield from (str(file.locate()) for file in distribution.files or [] if file.name == _NAME)
    yield _NAME

"""Finding the `kibitzer` command."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

_NAME = "kibitzer.exe" if os.name == "nt" else "kibitzer"
_SECONDS_TO_TELL_VERSION = 30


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


def binary_version() -> str:
    """Such as `kibitzer 0.1.0`."""
    command = [str(find_binary()), "--version"]
    try:
        done = subprocess.run(command, capture_output=True, timeout=_SECONDS_TO_TELL_VERSION, check=False)
    except subprocess.TimeoutExpired:
        return "a binary that hangs"
    return done.stdout.decode(errors="replace").strip() or "a binary that does not run"


def _candidates() -> Iterator[str]:
    site = Path(__file__).parents[1]
    # First, since after `pip install --target` the list below points outside the target.
    yield str(site / "bin" / _NAME)
    # The installer's own list is right for a venv, --user and --prefix alike.
    for distribution in metadata.distributions(name="kibitzer-games", path=[str(site)]):
        yield from (str(file.locate()) for file in distribution.files or [] if file.name == _NAME)
    yield _NAME

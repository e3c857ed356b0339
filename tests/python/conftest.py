"""The program under test is `KIBITZER_BINARY`, or else the release build. The package is that in python/."""

import os
import signal
import subprocess
from pathlib import Path

import pytest

from support import ROOT
from support.browser import browser, chromium  # noqa: F401
from support.serve_client import serve  # noqa: F401
from support.served import server, sit  # noqa: F401


def pytest_addoption(parser):
    group = parser.getgroup("scripts/check solver")
    group.addoption("--boards", type=Path, metavar="FOLDER", help="compare its PBN and LIN files with DDS")


def pytest_configure():
    # A script's `&` has Ctrl-C ignored, which the programs that the tests interrupt would inherit.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def binary():
    """The program's path. Bots and Dask workers that a test starts find it, and the package, too."""
    path = Path(os.environ.get("KIBITZER_BINARY") or ROOT / "target/release/kibitzer").resolve()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KIBITZER_BINARY", str(path))
        patch.setenv("PYTHONPATH", str(ROOT / "python"), prepend=os.pathsep)
        yield path


@pytest.fixture(scope="session")
def kibitzer(binary):
    """A function that runs the program, checks its exit code and returns its standard output."""

    def run(*arguments, exits=(0,)):
        command = [binary, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        assert done.returncode in exits, done.stderr
        return done.stdout

    return run

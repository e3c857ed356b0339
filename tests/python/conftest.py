"""The program under test: `KIBITZER_BINARY`, or else the release build."""

import os
import subprocess
from pathlib import Path

import pytest
from browser import browser, chromium  # noqa: F401

RELEASE_BUILD = Path(__file__).resolve().parents[2] / "target/release/kibitzer"


@pytest.fixture(scope="session")
def kibitzer():
    """A function that runs the program, checks its exit code and returns its standard output."""
    binary = os.environ.get("KIBITZER_BINARY") or RELEASE_BUILD

    def run(*arguments, exits=(0,)):
        command = [binary, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        assert done.returncode in exits, done.stderr
        return done.stdout

    return run

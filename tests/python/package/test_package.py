"""The package needs no extra, and finds its binary."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import kibitzer as package
from support import ROOT


def bare_python(*arguments, **environment):
    """Runs Python without its installed packages."""
    command = [sys.executable, "-S", *arguments]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=False)


def test_the_public_names_need_no_extra():
    script = "from kibitzer import Recorder, Table, describe, find_binary, read, run_bot; Table('beast')"
    done = bare_python("-c", script)
    assert done.returncode == 0, done.stderr
    assert [name for name in dir(package) if name[0] != "_"] == package.__all__


@pytest.mark.parametrize(("python", "expected"), [("3.11", set()), ("3.12", {"setuptools"})])
def test_the_rlcard_extra_brings_what_its_agents_need(python, expected):
    tomllib = pytest.importorskip("tomllib")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extra = map(Requirement, project["optional-dependencies"]["rlcard"])
    names = {
        each.name for each in extra if not each.marker or each.marker.evaluate({"python_version": python})
    }
    assert names == {"rlcard", "pip", *expected}


def test_the_variable_chooses_the_binary(binary, monkeypatch):
    assert package.find_binary() == binary
    monkeypatch.setenv("KIBITZER_BINARY", "/no/such/program")
    with pytest.raises(FileNotFoundError, match="KIBITZER_BINARY is /no/such/program"):
        package.find_binary()


def test_the_installed_binary_comes_before_the_path(tmp_path):
    site, installed, other = tmp_path / "lib/site", tmp_path / "bin/kibitzer", tmp_path / "other/kibitzer"
    shutil.copytree(Path(package.__file__).parent, site / "kibitzer")
    (site / "kibitzer_games-1.dist-info").mkdir()
    (site / "kibitzer_games-1.dist-info/RECORD").write_text("../../bin/kibitzer,,\n")
    in_target = site / "bin/kibitzer"
    for program in in_target, installed, other:
        program.parent.mkdir()
        program.touch(0o755)

    def find():
        script = "import kibitzer; print(kibitzer.find_binary())"
        return bare_python("-c", script, PYTHONPATH=str(site), PATH=str(other.parent), KIBITZER_BINARY="")

    for program in in_target, installed, other:
        assert find().stdout == f"{program}\n"
        program.unlink()
    assert "the kibitzer command was not found" in find().stderr

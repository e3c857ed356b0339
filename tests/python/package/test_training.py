"""The example trains a policy that beats `random`."""

import csv
import shlex
import subprocess
import sys

from support import ROOT

EXAMPLE = ROOT / "examples/train.py"


def test_a_brief_training_beats_random(kibitzer, tmp_path, monkeypatch):
    # On a busy machine, threads only slow such small products down.
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    policy = tmp_path / "my policy.npz"
    command = [sys.executable, EXAMPLE, "--steps=1000", "--deals=2", f"--policy={policy}"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert "trained" in done.stdout

    bot = "exec:" + shlex.join([sys.executable, str(EXAMPLE), "--play", f"--policy={policy}"])
    match = ["match", "doudizhu", bot, "random", "--rules=douzero", "--seed=2", "-n100", "--jobs=1"]
    (result,) = csv.DictReader(kibitzer(*match, "--csv=-").splitlines())
    assert result["forfeits"] == "0"
    assert float(result["win_low"]) > 0.5

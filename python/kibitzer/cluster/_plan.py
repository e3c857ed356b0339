"""Asking the binary, before any work, which files it would read and whether it could write the outputs."""

import json
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote_to_bytes

from .._binary import find_binary
from ._arguments import Request
from ._terminal import check_ending

_JSON_OUTPUTS = ("--log", "--tally")


def plan(request: Request, names: Sequence[str] = ()) -> list[str]:
    """The files that `names` stand for, in order. What cannot be listed is left for its shard to report."""
    outputs = [
        f"--json={name}" if flag in _JSON_OUTPUTS else f"--csv={name}"
        for flag, name in request.outputs.items()
    ]
    with TemporaryDirectory() as folder:
        answer = Path(folder, "plan.json")
        command = [str(find_binary()), "cluster-plan", f"--answer={answer}", *outputs, "--", *names]
        # An output may be one of the shell's descriptors, as with `--csv >(gzip)`.
        check_ending(subprocess.run(command, close_fds=False, check=False).returncode)
        files = json.loads(answer.read_bytes())["files"]
    return [os.fsdecode(unquote_to_bytes(file)) for file in files]

"""What runs on a Dask worker."""

import io
import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from distributed import Status, get_worker

from .._binary import command_line
from . import _guard
from ._errors import TROUBLE, ClusterError
from ._shard import Shard

_SECONDS_TO_TELL_VERSION = 30
_SECONDS_BETWEEN_CHECKS = 0.2
# A binary may be killed by chance, as when memory is short for a moment.
_TRIES = 3


@dataclass(frozen=True)
class Failure:
    """Why a worker did not do a shard."""

    worker: str
    problem: str
    # A crash may be the shard's fault, and happen on every worker.
    is_crash: bool


class _CrashError(ClusterError):
    """The binary did not end with one of its own exit codes."""


def binary_problem(version: str) -> str | None:
    """Why this worker cannot do shards for a client whose binary has that version, if it cannot."""
    try:
        command = [*command_line(), "--version"]
        done = subprocess.run(command, capture_output=True, timeout=_SECONDS_TO_TELL_VERSION, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    own = done.stdout.decode(errors="replace").strip() or "a binary that does not run"
    return None if own == version else f"it has {own}, and this machine has {version}"


def run_shard(shard: Shard, version: str, client_folder: str, jobs: int) -> bytes | Failure:
    """Return the shard's archive. A failure is returned too, so that it names its worker."""
    try:
        folder = client_folder if os.path.isdir(client_folder) else os.getcwd()
        # The binary may have been replaced since the worker joined.
        problem = binary_problem(version) or _missing_input(shard, folder) or _missing_bot(shard, folder)
        if problem:
            raise ClusterError(problem)
        return _run_with_retries(shard, folder, jobs)
    except (ClusterError, OSError, MemoryError, UnicodeError) as error:
        return Failure(get_worker().address, str(error) or repr(error), isinstance(error, _CrashError))


def _missing_input(shard: Shard, folder: str) -> str | None:
    for wanted in shard.inputs:
        path = os.path.join(folder, wanted.path)
        if not os.path.isfile(path) or os.path.getsize(path) != wanted.size:
            return f"{wanted.path} is missing or different there; workers must share the input files"
        if not os.access(path, os.R_OK):
            return f"{wanted.path} cannot be read there"
    return None


def _missing_bot(shard: Shard, folder: str) -> str | None:
    for program in shard.programs:
        # A bare name is looked up on PATH.
        path = os.path.join(folder, program) if os.path.dirname(program) else program
        if shutil.which(path) is None:
            return f"the bot's program {program} is missing there"
    # Without its script or its model a bot would start, and then forfeit every game.
    for file in shard.bot_files:
        if file.path not in shard.programs and not os.access(os.path.join(folder, file.path), os.R_OK):
            return f"the bot's file {file.path} is missing there"
    return None


def _run_with_retries(shard: Shard, folder: str, jobs: int) -> bytes:
    for _ in range(_TRIES - 1):
        with suppress(_CrashError):
            return _run_once(shard, folder, jobs)
    return _run_once(shard, folder, jobs)


def _run_once(shard: Shard, folder: str, jobs: int) -> bytes:
    with TemporaryDirectory(dir=os.path.abspath(get_worker().local_directory)) as name:
        scratch = Path(name)
        outputs = [f"--{output.partition('.')[0]}={scratch / output}" for output in shard.outputs]
        flags = ["--json-reports", f"--jobs={jobs}", *outputs]
        command = [*command_line(), *shard.arguments, *flags, "--", *shard.files]
        stdout, stderr = _run_guarded(command, folder, scratch / "status")
        _check_ending(scratch, stdout, stderr)
        packed = io.BytesIO()
        with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.writestr("stdout", stdout)
            archive.writestr("stderr", stderr)
            for file in scratch.iterdir():
                archive.write(file, file.name)
        return packed.getvalue()


def _check_ending(scratch: Path, stdout: bytes, stderr: bytes) -> None:
    """Raise an error if the way that the binary ended says nothing about the shard."""
    try:
        status = int((scratch / "status").read_text())
    except (FileNotFoundError, ValueError):
        lines = stderr.decode(errors="replace").splitlines()
        last_words = lines[-1] if lines else "it was killed"
        raise _CrashError(f"kibitzer left no exit code in {scratch}: {last_words}") from None
    if not 0 <= status <= TROUBLE:
        raise _CrashError(f"kibitzer died with status {status}")
    try:
        reports = [json.loads(line) for line in stdout.splitlines()]
    except ValueError:
        raise _CrashError("kibitzer printed something other than JSON") from None
    for report in reports:
        # The outputs are in the scratch folder, so this is the worker's fault, such as a full disk.
        if "failed_output" in report:
            raise ClusterError(report["failed_output"])


def _run_guarded(command: list[str], folder: str, status_file: Path) -> tuple[bytes, bytes]:
    """Return standard output and error. They come by pipe, since a full disk would cut them short unseen."""
    guarded = [sys.executable, "-I", "-S", _guard.__file__, str(status_file), *command]
    guard_end, own_end = os.pipe()
    with open(guard_end, "rb") as stdin, open(own_end, "wb") as lifeline:
        guard = subprocess.Popen(
            guarded,
            cwd=folder,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            # The guard must outlive a signal to the worker's whole process group.
            start_new_session=True,
        )
        with guard:
            try:
                return _collect_output(guard)
            finally:
                lifeline.close()


def _collect_output(guard: subprocess.Popen[bytes]) -> tuple[bytes, bytes]:
    while _is_still_wanted():
        has_ended = guard.poll() is not None
        try:
            return guard.communicate(timeout=_SECONDS_BETWEEN_CHECKS)
        except subprocess.TimeoutExpired as so_far:
            # A server that a bot has started may hold the pipes open for ever.
            if has_ended:
                return so_far.stdout or b"", so_far.stderr or b""
    raise ClusterError("the shard was cancelled")


def _is_still_wanted() -> bool:
    """Dask cannot stop a running task, so a shard has to notice by itself that its run is over."""
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    is_closing = worker.status in (Status.closing, Status.closed)
    return not is_closing and task is not None and task.state != "cancelled"

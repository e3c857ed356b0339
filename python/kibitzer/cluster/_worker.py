"""What runs on a Dask worker."""

import io
import os
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from distributed import Status, get_worker

from .._binary import binary_version, find_binary
from ._shard import Shard, stamp
from ._terminal import TROUBLE, ClusterError

_SECONDS_BETWEEN_CHECKS = 0.2


def objection(version: str) -> str | None:
    """Why this worker cannot do shards for a client whose binary has that version, if it cannot."""
    try:
        own = binary_version()
    except OSError as error:
        return str(error)
    return None if own == version else f"it has {own}, and this machine has {version}"


def run_shard(shard: Shard, version: str, client_folder: str, jobs: int) -> bytes:
    """Return the archive that `Result` reads. An exception makes Dask try the shard again."""
    worker = get_worker()
    folder = client_folder if os.path.isdir(client_folder) else os.getcwd()
    # A worker may have joined since the start.
    if problem := objection(version) or _missing_input(shard, folder):
        raise ClusterError(f"worker {worker.address}: {problem}")
    with TemporaryDirectory(dir=os.path.abspath(worker.local_directory)) as name:
        scratch = Path(name)
        outputs = [f"--{output.partition('.')[0]}={scratch / output}" for output in shard.outputs]
        command = [str(find_binary()), *shard.arguments, f"--jobs={jobs}", *outputs, "--", *shard.operands]
        status = _run(command, folder, scratch)
        if not 0 <= status <= TROUBLE:
            raise ClusterError(f"worker {worker.address}: kibitzer died with status {status}")
        (scratch / "status").write_text(str(status))
        packed = io.BytesIO()
        with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            for file in scratch.iterdir():
                archive.write(file, file.name)
        return packed.getvalue()


def _missing_input(shard: Shard, folder: str) -> str | None:
    for wanted in shard.inputs:
        found = stamp(os.path.join(folder, wanted.path))
        if found is None or found.size != wanted.size:
            return f"{wanted.path} is missing or different there; workers must share the input files"
    return None


def _run(command: list[str], folder: str, scratch: Path) -> int:
    environment = os.environ | {"NO_COLOR": "1"}
    with (
        (scratch / "stdout").open("wb") as stdout,
        (scratch / "stderr").open("wb") as stderr,
        subprocess.Popen(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr
        ) as process,
    ):
        while _is_still_wanted():
            with suppress(subprocess.TimeoutExpired):
                return process.wait(_SECONDS_BETWEEN_CHECKS)
        process.terminate()
    raise ClusterError("the shard was cancelled")


def _is_still_wanted() -> bool:
    """Dask cannot stop a running task, so a shard has to notice by itself that its run is over."""
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    is_closing = worker.status in (Status.closing, Status.closed)
    return not is_closing and task is not None and task.state != "cancelled"

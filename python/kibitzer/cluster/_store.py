"""Where results wait for their turn, and what --keep saves.

A result is a zip archive of a shard's outputs, its `stdout` and `stderr`, and its `status`.
"""

import hashlib
import io
import os
import zlib
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from ._errors import TROUBLE
from ._shard import Shard, file_name


class Store:
    def __init__(self, keep: str | None, scratch: Path, version: str) -> None:
        self._keep = None if keep is None else _keep_folder(keep)
        self._scratch = scratch
        self._version = version

    def find(self, shard: Shard) -> Path | None:
        path = self._kept_path(shard)
        if path is None:
            return None
        try:
            with ZipFile(path) as archive:
                return path if archive.testzip() is None else None
        except (OSError, EOFError, BadZipFile, RuntimeError, zlib.error):
            return None

    def save(self, place: int, shard: Shard, content: bytes) -> Path:
        with ZipFile(io.BytesIO(content)) as archive:
            # Trouble, such as a disk that failed to read, may be gone next time.
            is_final = int(archive.read("status")) != TROUBLE
        path = (self._kept_path(shard) if is_final else None) or self._scratch / str(place)
        _save_whole(path, content)
        return path

    def release(self, path: Path) -> None:
        if path.parent == self._scratch:
            path.unlink()

    def _kept_path(self, shard: Shard) -> Path | None:
        return None if self._keep is None else self._keep / f"{_digest(self._version, shard)}.zip"


def kept_seed(keep: str, seed: int, game: str, flags: list[str], start: int, games: int) -> int:
    """The seed that is saved for this run. If there is none, `seed` becomes it."""
    # Every release gives the file this name, so a run keeps its seed through an upgrade.
    path = _keep_folder(keep) / f"{_digest([game], flags, start, games)}.seed"
    with suppress(FileNotFoundError, ValueError):
        if 0 <= (saved := int(path.read_text())) < 2**64:
            return saved
    _save_whole(path, f"{seed}\n".encode())
    return seed


def _keep_folder(encoded: str) -> Path:
    folder = Path(file_name(encoded))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def _save_whole(path: Path, content: bytes) -> None:
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)

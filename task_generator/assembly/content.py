"""A file that a task is to hold: bytes that we made, or a copy of a source of any size."""

import hashlib
import os
import stat
from typing import NamedTuple

from grader.errors import InputError

_CHUNK = 1 << 20


class Content(NamedTuple):
    """`data`, unless there is a `source`, which had the size and time in `stamp` when it was hashed."""

    sha256: str
    executable: bool
    data: bytes = b""
    source: str | None = None
    stamp: tuple[int, int] = (0, 0)

    def is_at(self, path: str, folder: int) -> bool:
        """Whether the regular file `path`, under the open `folder`, has exactly these bytes."""
        file = os.open(path, os.O_RDONLY, dir_fd=folder)
        try:
            if self.source is None:
                return os.read(file, len(self.data) + 1) == self.data
            with open(self.source, "rb", buffering=0) as source:
                size = min(self.stamp[0] + 1, _CHUNK)
                while (chunk := source.read(size)) == os.read(file, size):
                    if not chunk:
                        return True
                return False
        finally:
            os.close(file)

    def write(self, path: str, folder: int) -> None:
        """Create `path` under the open `folder`."""
        mode = 0o777 if self.executable else 0o666
        file = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode, dir_fd=folder)
        try:
            if self.source is None:
                _write_all(file, self.data)
                return
            with open(self.source, "rb", buffering=0) as source:
                while chunk := source.read(min(self.stamp[0] + 1, _CHUNK)):
                    _write_all(file, chunk)
                if _stamp(os.fstat(source.fileno())) != self.stamp:
                    raise InputError(f"{self.source} changed while it was being read. Run the command again.")
        finally:
            os.close(file)


def made(data: str | bytes, executable: bool = False) -> Content:
    data = data.encode() if isinstance(data, str) else data
    return Content(hashlib.sha256(data).hexdigest(), executable, data)


def copied(source: str) -> Content:
    digest = hashlib.sha256()
    with open(source, "rb", buffering=0) as file:
        status = os.fstat(file.fileno())
        while chunk := file.read(min(status.st_size + 1, _CHUNK)):
            digest.update(chunk)
    return Content(digest.hexdigest(), bool(status.st_mode & stat.S_IXUSR), b"", source, _stamp(status))


def _stamp(status: os.stat_result) -> tuple[int, int]:
    return status.st_size, status.st_mtime_ns


def _write_all(file: int, data: bytes) -> None:
    while (written := os.write(file, data)) < len(data):
        data = data[written:]

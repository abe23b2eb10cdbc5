"""Read the files inside an archive, and inside the archives in it, within limits."""

import bz2
import gzip
import io
import lzma
import shutil
import tarfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from grader.text.files import MIB
from task_generator.audit.archive_kinds import HEAD_SIZE, ArchiveError, archive_kind

MOST_BYTES = 1024 * MIB
MOST_FILES = 100_000
MOST_LEVELS = 8

_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    "gzip": gzip.open,
    "bzip2": bz2.open,
    "xz": lzma.open,
}
_ENCRYPTED = 1
_DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    NotImplementedError,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    tarfile.TarError,
)


def unpacked(archive: IO[bytes], kind: str) -> Iterator[tuple[str, IO[bytes]]]:
    """Each innermost file's path and content, which must be read before the next is asked for.

    The path runs through the archives on the way, as in `old.zip/a.csv`. A compressed stream adds no name.
    """
    with _reporting_damage():
        yield from _Unpacker().files(archive, kind, "", 1)


class _Unpacker:
    """Holds one archive to the limits. Each level of nesting may unpack to `MOST_BYTES`."""

    def __init__(self) -> None:
        self._bytes_at_level: Counter[int] = Counter()
        self._files = 0

    def files(self, archive: IO[bytes], kind: str, path: str, level: int) -> Iterator[tuple[str, IO[bytes]]]:
        if level > MOST_LEVELS:
            raise ArchiveError(f"it nests archives more than {MOST_LEVELS} deep")
        for name, member in self._members(archive, kind, level):
            inner_path = "/".join(filter(None, (path, name)))
            content = io.BufferedReader(_Counted(member, lambda size: self._count(size, level)))
            if inner_kind := archive_kind(content.peek(HEAD_SIZE)):
                yield from self.files(content, inner_kind, inner_path, level + 1)
            else:
                yield inner_path, content

    def _members(self, archive: IO[bytes], kind: str, level: int) -> Iterator[tuple[str, IO[bytes]]]:
        if kind == "zip":
            yield from self._zip_members(archive, level)
        elif kind == "tar":
            with tarfile.open(fileobj=archive, mode="r|") as tar:
                for entry in tar:
                    self._expect(1, entry.size, level)
                    if entry.isfile() and (content := tar.extractfile(entry)):
                        yield entry.name, content
        else:
            if kind == "gzip" and archive.seekable():
                self._expect(0, _declared_gzip_size(archive), level)
            with _DECOMPRESSORS[kind](archive) as content:
                yield "", content

    def _zip_members(self, archive: IO[bytes], level: int) -> Iterator[tuple[str, IO[bytes]]]:
        with SpooledTemporaryFile(16 * MIB) as copy:
            if not archive.seekable():  # A zip file is read from its end.
                shutil.copyfileobj(archive, copy)
            with zipfile.ZipFile(archive if archive.seekable() else copy) as listing:
                entries = listing.infolist()
                self._expect(len(entries), sum(entry.file_size for entry in entries), level)
                for entry in entries:
                    if entry.flag_bits & _ENCRYPTED:
                        raise ArchiveError("it needs a password")
                    if not entry.filename.endswith("/"):
                        with listing.open(entry) as content:
                            yield entry.filename, content

    def _expect(self, files: int, size: int, level: int) -> None:
        """Refuse by what an archive declares, before any of it is unpacked."""
        self._files += files
        if self._files > MOST_FILES:
            raise ArchiveError(f"it holds more than the limit of {MOST_FILES:,} files")
        if self._bytes_at_level[level] + size > MOST_BYTES:
            raise ArchiveError(f"it unpacks to more than the limit of {MOST_BYTES // MIB:,} MiB")

    def _count(self, size: int, level: int) -> None:
        self._expect(0, size, level)
        self._bytes_at_level[level] += size


class _Counted(io.RawIOBase):
    """A stream that reports how much is read from it."""

    def __init__(self, stream: IO[bytes], count: Callable[[int], None]) -> None:
        self._stream, self._count = stream, count

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _reporting_damage():
            data = self._stream.read(len(buffer))
        self._count(len(data))
        buffer[: len(data)] = data
        return len(data)


def _declared_gzip_size(archive: IO[bytes]) -> int:
    """The last four bytes hold the size, modulo 4 GiB. A file that is cut short ends in anything."""
    packed = archive.seek(-4, io.SEEK_END)
    size = int.from_bytes(archive.read(), "little")
    archive.seek(0)
    return size if size <= packed * 1032 else 0  # Deflate packs no tighter.


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise ArchiveError(f"it is damaged ({error})") from error

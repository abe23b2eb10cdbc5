"""Write a file whole or not at all, and let writers take turns."""

import fcntl
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from grader.errors import InputError

_LONGEST_NAME_IN_DRAFT = 50


@contextmanager
def replacing(path: Path, check: Callable[[Path], None] = lambda _draft: None) -> Iterator[BinaryIO]:
    """Yield a new file, which takes the place of `path` only if the block ends well.

    It keeps the old file's mode and, where we may set it, its owner. It is opened at once, to fail early.

    Args:
        path: A link is followed, and missing folders are made. A pipe or a device is written directly.
        check: Called with the finished draft's path. If it raises, the old file stays.

    Example:
        with replacing(Path("summary.md")) as file:
            file.write(text.encode())
    """
    if path.exists() and not path.is_file():
        with open(path, "wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(_draft_name(target, os.urandom(4).hex()))
    try:
        with _create(draft, path) as file:
            _copy_owner_and_mode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        check(draft)
        os.replace(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def locked(path: Path, waiting: Callable[[], None] = lambda: None) -> Iterator[None]:
    """One writer at a time. The lock is on the folder itself: it leaves no file, and a kill releases it."""
    folder = os.open(path, os.O_RDONLY | os.O_DIRECTORY)
    try:
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            waiting()
            fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)


def discard_drafts(path: Path) -> None:
    """Remove what a killed run left of `path`. Only for a caller who knows that no other is writing it."""
    for draft in path.parent.glob(_draft_name(path, "*")):
        draft.unlink()


def _draft_name(path: Path, mark: str) -> str:
    """Hidden, so that one left by a power cut is never taken for an agent's data."""
    return f".{path.name[:_LONGEST_NAME_IN_DRAFT]}.{mark}.partial"


def _create(draft: Path, path: Path) -> BinaryIO:
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        return open(draft, "xb")
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}. Choose another place.") from error


def _copy_owner_and_mode(original: Path, draft: Path) -> None:
    if not original.exists():
        return
    status = original.stat()
    # One at a time, since a member of the group may set that but not the user.
    for user, group in (-1, status.st_gid), (status.st_uid, -1):
        with suppress(OSError):
            os.chown(draft, user, group)
    draft.chmod(stat.S_IMODE(status.st_mode))

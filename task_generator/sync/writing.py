"""Change the output folder so that, whenever we are stopped, each task is whole: the old one or the new."""

import errno
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pathlib import Path

from grader.errors import InputError
from task_generator.assembly.task import Task
from task_generator.atomic import discard_drafts, replacing
from task_generator.parallel import Progress, in_batches
from task_generator.sync.dataset import DATASET_FILE
from task_generator.sync.inventory import INVENTORY_FILE, inventory_of

# Harbor looks for tasks one level down, so it never sees those inside this folder.
STAGING = ".harbor-tasks-staging"


def apply(
    output: Path, tasks: list[Task], removed: list[str], dataset: str | None, progress: Progress, workers: int
) -> None:
    """Write everything aside first, so that a full disk changes nothing. Then move it into place."""
    staging = output / STAGING
    _discard(staging)
    discard_drafts(output / DATASET_FILE)
    if not (tasks or removed or dataset):
        return
    try:
        # The dataset is in place before the removals: the next run knows whose entries to drop only while
        # their folders are there.
        with ExitStack() as drafts:
            with _naming_the_fix(output), progress("Writing", len(tasks)) as advance:
                with _readable_by_all():
                    for part in (staging, staging / "new", staging / "old"):
                        part.mkdir()
                    in_batches(partial(_write, f"{staging}/new"), tasks, workers, advance)
                if dataset:
                    file = drafts.enter_context(replacing(output / DATASET_FILE))
                    file.write(dataset.encode())
                    file.flush()
            for task in tasks:
                _put(f"{staging}/new/{task.name}", f"{output}/{task.name}", f"{staging}/old/{task.name}")
        for name in removed:
            os.rename(output / name, staging / "old" / name)
        in_batches(_delete, list(staging.glob("*/*")), workers, lambda _steps: None)
        _delete([staging])  # Also here, since a signal that came during the last line would cut it short.
    finally:
        _delete([staging])


@contextmanager
def _naming_the_fix(output: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        fix = "Free some space" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "Mend that"
        raise InputError(
            f"{output} cannot be written: {error.strerror or error}. No task was changed. "
            f"{fix}, or choose another --output-dir."
        ) from error


def _write(parent: str, tasks: Iterable[Task]) -> None:
    for task in tasks:
        os.mkdir(f"{parent}/{task.name}")
        folder = os.open(f"{parent}/{task.name}", os.O_RDONLY)
        try:
            made = {""}
            for path, content in (task.files | {INVENTORY_FILE: inventory_of(task)}).items():
                if (directory := path.rpartition("/")[0]) not in made:
                    _make_folders(directory, folder, made)
                content.write(path, folder)
        finally:
            os.close(folder)


def _make_folders(path: str, folder: int, made: set[str]) -> None:
    if path not in made:
        _make_folders(path.rpartition("/")[0], folder, made)
        os.mkdir(path, dir_fd=folder)
        made.add(path)


def _put(new: str, place: str, old: str) -> None:
    if os.path.lexists(place):
        if _exchange()(os.fsencode(new), os.fsencode(place)):
            return
        # On a file system that cannot swap, the task is absent for a moment, but never partial.
        os.rename(place, old)
    os.rename(new, place)


@cache
def _exchange() -> Callable[[bytes, bytes], bool]:
    """Swap two paths in one step, which `os` has no call for."""
    import ctypes

    libc, here, swap = ctypes.CDLL(None), -100, 2  # AT_FDCWD; RENAME_EXCHANGE on Linux, RENAME_SWAP on macOS.
    if hasattr(libc, "renameat2"):
        return lambda one, other: not libc.renameat2(here, one, here, other, swap)
    return lambda one, other: hasattr(libc, "renamex_np") and not libc.renamex_np(one, other, swap)


@contextmanager
def _readable_by_all() -> Iterator[None]:
    """Modes go into containers, whose user is another. The output folder's own mode keeps tasks private."""
    mask = os.umask(0o022)
    os.umask(mask & 0o022)
    try:
        yield
    finally:
        os.umask(mask)


def _delete(paths: Iterable[Path]) -> None:
    for path in paths:
        shutil.rmtree(path, ignore_errors=True)


def _discard(staging: Path) -> None:
    """What a killed run left."""
    if staging.is_symlink() or staging.is_file():
        staging.unlink()
    elif staging.exists():
        shutil.rmtree(staging)

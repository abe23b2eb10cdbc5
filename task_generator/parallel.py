"""Share work among forked processes, none of which outlives its parent.

The standard pools cost more to start than a small input takes, and their workers stay on after a kill.
"""

import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, BinaryIO, NoReturn, TypeVar

from grader.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")
Work = Callable[[Iterable[Item]], Result]
Advance = Callable[[int], None]
Progress = Callable[[str, int], AbstractContextManager[Advance]]

_SMALLEST_SHARE = 40
_MOST_WORKERS = 8
_STEPS_SHOWN = 25


def no_progress(_label: str, _total: int) -> AbstractContextManager[Advance]:
    return nullcontext(lambda _steps: None)


def most_workers() -> int:
    """Only Linux forks safely."""
    return min(len(os.sched_getaffinity(0)), _MOST_WORKERS) if sys.platform == "linux" else 1


def in_shares(work: Work[Item, Result], items: Sequence[Item], advance: Advance) -> list[Result]:
    """Cut `items` into equal shares, one for each process. The results are in the items' order."""
    count = max(1, min(most_workers(), len(items) // _SMALLEST_SHARE))
    own, *others = [items[len(items) * n // count : len(items) * (n + 1) // count] for n in range(count)]
    return in_processes(work, _reporting(own, advance, count), others)


def in_processes(
    work: Work[Item, Result], own: Iterable[Item], others: Sequence[Iterable[Item]]
) -> list[Result]:
    """Call `work` on `own` here, and on each of `others` in a new process. Raise the first error."""
    if not others:
        return [work(own)]
    children: list[tuple[int, BinaryIO]] = []
    parent = os.getpid()
    try:
        # Ctrl-C is held back until every child is on the list, and the children never see it.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            for share in others:
                reader, writer = os.pipe()
                if not (child := os.fork()):
                    os.close(reader)
                    _serve(work, _while_parent_lives(share, parent), writer)
                os.close(writer)
                children.append((child, os.fdopen(reader, "rb")))
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        return [work(own), *[_receive(pipe) for _, pipe in children]]
    finally:
        for child, pipe in children:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            pipe.close()


def _serve(work: Work[Item, object], items: Iterable[Item], writer: int) -> NoReturn:
    try:
        try:
            outcome = pickle.dumps(work(items))
        except (InputError, OSError) as error:
            outcome = pickle.dumps(error)
        except Exception:  # noqa: BLE001  A fault of ours, passed on whole.
            import traceback

            outcome = pickle.dumps(RuntimeError(traceback.format_exc()))
        with open(writer, "wb") as pipe:
            pipe.write(outcome)
    finally:
        os._exit(0)


def _receive(pipe: BinaryIO) -> Any:
    try:
        outcome = pickle.load(pipe)
    except (EOFError, pickle.UnpicklingError):
        raise InputError("A worker process was killed, perhaps for want of memory. Run it again.") from None
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _while_parent_lives(items: Iterable[Item], parent: int) -> Iterator[Item]:
    for item in items:
        if os.getppid() != parent:
            os._exit(1)
        yield item


def _reporting(items: Sequence[Item], advance: Advance, workers: int) -> Iterator[Item]:
    """The shares are equal, so this one's progress stands for all."""
    for done, item in enumerate(items, 1):
        yield item
        if done % _STEPS_SHOWN == 0:
            advance(_STEPS_SHOWN * workers)

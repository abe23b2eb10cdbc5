"""Share a list among forked processes, none of which outlives its parent.

The standard pools cost more to start than a small suite takes, and their workers stay on after a kill.
"""

import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import BinaryIO, NoReturn, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Advance = Callable[[int], None]
Progress = Callable[[str, int], AbstractContextManager[Advance]]

_SMALLEST_SHARE = 40
_MOST_WORKERS = 8
_STEPS_SHOWN = 25


def no_progress(_label: str, _total: int) -> AbstractContextManager[Advance]:
    return nullcontext(lambda _steps: None)


def in_shares(
    work: Callable[[Iterable[Item]], Result], items: Sequence[Item], advance: Advance
) -> list[Result]:
    """Call `work` once in each process, on its share of `items`. The results are in the items' order."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    count = max(1, min(cores, _MOST_WORKERS, len(items) // _SMALLEST_SHARE))
    own, *others = [items[len(items) * n // count : len(items) * (n + 1) // count] for n in range(count)]
    children: list[tuple[int, BinaryIO]] = []
    parent = os.getpid()
    # Ctrl-C is held back until every child is on the list, and the children never see it.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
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
        return [work(_reporting(own, advance, count)), *[_receive(pipe) for _, pipe in children]]
    finally:
        for child, pipe in children:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            pipe.close()


def _serve(work: Callable[[Iterable[Item]], object], items: Iterable[Item], writer: int) -> NoReturn:
    try:
        try:
            outcome = work(items)
        except Exception as error:  # noqa: BLE001  The parent raises it.
            outcome = error
        with open(writer, "wb") as pipe:
            pickle.dump(outcome, pipe)
    finally:
        os._exit(0)


def _receive(pipe: BinaryIO) -> Result:  # type: ignore[type-var]
    try:
        outcome: Result | Exception = pickle.load(pipe)
    except (EOFError, pickle.UnpicklingError) as error:
        raise ChildProcessError("A worker process was killed, perhaps for lack of memory.") from error
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _while_parent_lives(items: Sequence[Item], parent: int) -> Iterator[Item]:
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

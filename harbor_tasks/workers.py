"""Share batches out among processes. Each reads the sources itself, so only its totals travel."""

import os
import signal
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from grader.errors import InputError
from harbor_tasks.sources.saved import Batch

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Result = TypeVar("Result")
Work = Callable[[Iterable[tuple[int, Batch]]], Result]
Batches = Callable[[], Iterator[Batch]]

_MOST_WORKERS = 8
_SMALLEST_SHARED_SIZE = 1 << 20


def worker_count(size: int) -> int:
    """Small inputs are done before a second process would start. Only Linux forks safely."""
    if size < _SMALLEST_SHARED_SIZE or sys.platform != "linux":
        return 1
    return min(len(os.sched_getaffinity(0)), _MOST_WORKERS)


def share_out(
    work: Work[Result], batches: Batches, workers: int, advance: Callable[[int], None]
) -> list[Result]:
    """Call `work` once in each process, this one included, on the numbered batches that it claims."""
    if workers == 1:
        return [work(_reporting(enumerate(batches()), advance))]
    import multiprocessing

    context = multiprocessing.get_context("fork")
    next_free = context.Value("q", 0)

    def claimed(report: Callable[[int], None], parent: int | None) -> Iterator[tuple[int, Batch]]:
        for index, batch in _reporting(enumerate(batches()), report):
            if parent is not None and os.getppid() != parent:
                os._exit(1)  # The command was killed.
            with next_free.get_lock():
                is_mine = index >= next_free.value
                next_free.value = max(next_free.value, index + 1)
            if is_mine:
                yield index, batch

    helpers = []
    parent = os.getpid()
    try:
        for _ in range(workers - 1):
            receiver, sender = context.Pipe(duplex=False)
            process = context.Process(
                target=_help, args=(work, claimed(lambda _: None, parent), receiver, sender)
            )
            helpers.append((process, receiver))
            process.start()
            sender.close()
        return [work(claimed(advance, None)), *(_result_from(receiver) for _, receiver in helpers)]
    finally:
        for process, _ in helpers:
            if process.pid:
                process.kill()
                process.join()


def _reporting(
    batches: Iterable[tuple[int, Batch]], advance: Callable[[int], None]
) -> Iterator[tuple[int, Batch]]:
    for index, batch in batches:
        yield index, batch
        advance(batch.size)


def _help(
    work: Work[Any], batches: Iterable[tuple[int, Batch]], receiver: "Connection", sender: "Connection"
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The command itself answers Ctrl-C.
    receiver.close()
    try:
        result = work(batches)
    except (InputError, OSError) as error:
        result = error
    except Exception:  # noqa: BLE001 - a fault of ours, passed on whole
        result = RuntimeError(traceback.format_exc())
    sender.send(result)


def _result_from(receiver: "Connection") -> Any:
    try:
        result = receiver.recv()
    except EOFError:
        raise InputError(
            "A worker process was killed, perhaps for want of memory. Nothing was written."
        ) from None
    if isinstance(result, Exception):
        raise result
    return result

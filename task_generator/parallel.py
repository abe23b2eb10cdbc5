"""Share work among processes, none of which outlives its parent."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from itertools import chain, islice
from typing import Any, TypeVar

from grader.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")
Advance = Callable[[int], None]
Progress = Callable[[str, int], AbstractContextManager[Advance]]

_MOST_WORKERS = 8
_ITEMS_AHEAD_PER_WORKER = 2
_BATCH_SIZE = 100
_STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM}

# Set once in each worker process.
_work: Callable[[Any], Any]


def no_progress(_label: str, _total: int) -> AbstractContextManager[Advance]:
    return nullcontext(lambda _steps: None)


def most_workers() -> int:
    """How many workers are worth starting on this machine."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_WORKERS)


def parallel_map(
    work: Callable[[Item], Result], items: Iterable[Item], workers: int
) -> AbstractContextManager[Iterator[Result]]:
    """Like `map`, in worker processes, which have all ended when the block does.

    Args:
        work: Sent to each worker once, so it may carry a large set-up or a cache. It must be picklable.
        items: Read only a few ahead of the results. Each should take well under a second, since a run
            that is stopped waits for those that were handed out.
        workers: The most processes to start. With one worker or one item, the work is done in this process.

    Example:
        with parallel_map(partial(grade_batch, suite), batches, most_workers()) as results:
            total = sum(results)
    """
    return closing(_results(work, iter(items), workers))


def in_batches(
    work: Callable[[Sequence[Item]], Result], items: Sequence[Item], workers: int, advance: Advance
) -> list[Result]:
    """`parallel_map` over batches of items that are too small to send one by one. Gives a result a batch."""
    batches = [items[start : start + _BATCH_SIZE] for start in range(0, len(items), _BATCH_SIZE)]
    done = []
    with parallel_map(work, batches, workers) as results:
        for batch, result in zip(batches, results, strict=True):
            done.append(result)
            advance(len(batch))
    return done


def _results(
    work: Callable[[Item], Result], items: Iterator[Item], workers: int
) -> Generator[Result, None, None]:
    first = list(islice(items, workers))
    if len(first) < 2:
        yield from map(work, chain(first, items))
        return
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    pool = ProcessPoolExecutor(len(first), initializer=_start_worker, initargs=(work,))
    pending: deque[Future[Result]] = deque()
    try:
        for item in chain(first, items):
            with _stop_signals_held():
                pending.append(pool.submit(_do_work, item))
            if len(pending) > workers * _ITEMS_AHEAD_PER_WORKER:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise InputError("A worker process was killed, perhaps for want of memory. Run it again.") from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _stop_signals_held() -> Iterator[None]:
    """A worker that starts meanwhile inherits this, so Ctrl-C cannot reach it before it is ready."""
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start_worker(work: Callable[[Any], Any]) -> None:
    import threading

    global _work
    _work = work
    # A signal to the whole command is for the parent, which then ends its workers in good order.
    os.setpgid(0, 0)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do_work(item: Any) -> Any:
    return _work(item)

"""Share work among processes, none of which outlives its parent."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Advance = Callable[[int], None]
Progress = Callable[[str, int], AbstractContextManager[Advance]]

_MOST_WORKERS = 8
_ITEMS_AHEAD_PER_WORKER = 2
_BATCH_SIZE = 100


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
    from task_generator.worker_pool import WorkerPool

    with closing(WorkerPool(work, len(first))) as pool:
        for item in chain(first, items):
            pool.hand_out(item)
            if pool.pending > workers * _ITEMS_AHEAD_PER_WORKER:
                yield pool.next_result()
        while pool.pending:
            yield pool.next_result()

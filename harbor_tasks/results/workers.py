"""Share batches out among processes. Each reads the sources itself, so only its totals travel."""

from collections.abc import Callable, Iterator

from harbor_tasks.sources.saved import Batch
from task_generator.parallel import Advance, Result, Work, in_processes, most_workers

Numbered = tuple[int, Batch]

_SMALLEST_SHARED_SIZE = 1 << 20


def worker_count(size: int) -> int:
    """Small inputs are done before a second process would start."""
    return most_workers() if size >= _SMALLEST_SHARED_SIZE else 1


def share_out(
    work: Work[Numbered, Result], batches: Callable[[], Iterator[Batch]], workers: int, advance: Advance
) -> list[Result]:
    """Call `work` once in each process, this one included, on the numbered batches that it claims."""
    claim = _first_come() if workers > 1 else lambda _index: True

    def claimed(report: Advance) -> Iterator[Numbered]:
        for index, batch in enumerate(batches()):
            if claim(index):
                yield index, batch
            report(batch.size)

    return in_processes(work, claimed(advance), [claimed(lambda _size: None) for _ in range(workers - 1)])


def _first_come() -> Callable[[int], bool]:
    """Of the processes forked after this call, only the first to ask for an index gets it."""
    import multiprocessing

    next_free = multiprocessing.get_context("fork").Value("q", 0)

    def claim(index: int) -> bool:
        with next_free.get_lock():
            is_mine: bool = index >= next_free.value
            next_free.value = max(next_free.value, index + 1)
        return is_mine

    return claim

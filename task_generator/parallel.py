"""Share work among processes, none of which outlives its parent."""

import os
import pickle
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from itertools import chain, islice
from typing import Any, BinaryIO, NoReturn, TypeVar

from grader.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")
Advance = Callable[[int], None]
Progress = Callable[[str, int], AbstractContextManager[Advance]]

_MOST_WORKERS = 8
_ITEMS_AHEAD_PER_WORKER = 2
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


Work = Callable[[Iterable[Item]], Result]


def in_shares(work: Work[Item, Result], items: Sequence[Item], advance: Advance) -> list[Result]:
    count = max(1, min(most_workers(), len(items) // 40))
    own, *others = [items[len(items) * n // count : len(items) * (n + 1) // count] for n in range(count)]
    results = in_processes(work, own, others)
    advance(len(items))
    return results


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

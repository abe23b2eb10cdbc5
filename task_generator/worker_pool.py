"""The processes behind `parallel_map`. Small jobs never import this, or the modules that it needs."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from copy import copy
from multiprocessing.process import BaseProcess
from typing import Any, Generic, TypeVar

from grader.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")

_STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM}
_POLL_SECONDS = 1
_KILLED = "A worker process was killed, perhaps for want of memory. Run it again."

# Set once in each worker process.
_work: Callable[[Any], Any]


class WorkerPool(Generic[Item, Result]):
    """Gives results in the order in which their items were handed out."""

    def __init__(self, work: Callable[[Item], Result], workers: int) -> None:
        # The executor asks its context for the queue of results, which we need to be able to close.
        context: Any = copy(multiprocessing.get_context())
        self._results = context.SimpleQueue()
        context.SimpleQueue = lambda: self._results
        self._executor = ProcessPoolExecutor(workers, context, _start_worker, (work,))
        self._workers: set[BaseProcess] = set()
        self._futures: deque[Future[Result]] = deque()

    @property
    def pending(self) -> int:
        return len(self._futures)

    def hand_out(self, item: Item) -> None:
        before = multiprocessing.active_children()
        with _naming_a_kill(), _stop_signals_held():
            self._futures.append(self._executor.submit(_do_work, item))
        self._workers |= set(multiprocessing.active_children()).difference(before)

    def next_result(self) -> Result:
        future = self._futures.popleft()
        while wait([future], _POLL_SECONDS).not_done:
            if not all(worker.is_alive() for worker in self._workers):
                self._end_the_wait_for_half_a_result()
        with _naming_a_kill():
            return future.result()

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)

    def _end_the_wait_for_half_a_result(self) -> None:
        """If a worker is killed while it sends one, the executor reads on until no writer is left."""
        for worker in self._workers:
            worker.kill()
        self._results.close()


@contextmanager
def _naming_a_kill() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        raise InputError(_KILLED) from None


@contextmanager
def _stop_signals_held() -> Iterator[None]:
    """A worker that starts meanwhile inherits this, so Ctrl-C cannot reach it before it is ready."""
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    # A signal to the whole command is for the parent, which then ends its workers in good order.
    os.setpgid(0, 0)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do_work(item: Any) -> Any:
    return _work(item)

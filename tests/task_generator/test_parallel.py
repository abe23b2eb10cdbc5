import itertools
import multiprocessing
import operator
import os
import signal
import subprocess
import sys
from functools import partial
from multiprocessing.connection import Connection

import pytest

from grader.errors import InputError
from task_generator.parallel import parallel_map

ENDLESS = """
import itertools, multiprocessing, sys, time
from task_generator.parallel import parallel_map
multiprocessing.set_start_method(sys.argv[1])
try:
    with parallel_map(time.sleep, itertools.repeat(0.01), 2) as results:
        for _ in results:
            print(flush=True)
except KeyboardInterrupt:
    sys.exit(3)
"""


class Counter:
    """Says which process it is in, and how often this copy of it was called."""

    calls = 0

    def __call__(self, item):
        self.calls += 1
        return item, os.getpid(), self.calls


def refuse():
    raise InputError("a.csv is at fault")


def die_while_sending():
    """Leaves the start of a long message in the pipe of results."""

    def send_part(connection, _message):
        os.write(connection.fileno(), b"\x00\x10\x00\x00 and no more")
        signal.raise_signal(signal.SIGKILL)

    Connection.send_bytes = send_part


def test_results_keep_their_order_and_each_worker_is_set_up_once(start_method):
    with parallel_map(Counter(), range(50), 2) as results:
        items, processes, calls = zip(*results, strict=True)
    assert items == tuple(range(50)) and os.getpid() not in processes
    assert calls.count(1) == len(set(processes))


@pytest.mark.parametrize(("items", "workers"), [(0, 4), (1, 4), (9, 1)])
def test_one_item_or_one_worker_needs_no_process(items, workers):
    with parallel_map(lambda _: os.getpid(), range(items), workers) as results:
        assert list(results) == [os.getpid()] * items


def test_items_are_read_only_a_few_ahead_and_workers_end_with_the_block():
    items = itertools.count()
    with parallel_map(abs, items, 2) as results:
        assert next(results) == 0
    assert next(items) == 5
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize(
    ("step", "error", "message"),
    [
        (refuse, InputError, "a.csv is at fault"),
        (partial(os.stat, ""), FileNotFoundError, "No such file"),
        (partial(signal.raise_signal, signal.SIGKILL), InputError, "worker process was killed"),
        (die_while_sending, InputError, "worker process was killed"),
    ],
)
def test_a_workers_failure_is_raised_in_its_parent(start_method, step, error, message):
    with pytest.raises(error, match=message), parallel_map(operator.call, [int, step], 2) as results:
        list(results)


@pytest.mark.parametrize(
    ("send", "number", "status"), [(os.kill, signal.SIGKILL, -signal.SIGKILL), (os.killpg, signal.SIGINT, 3)]
)
def test_no_worker_outlives_its_parent(start_method, send, number, status):
    with subprocess.Popen(
        [sys.executable, "-c", ENDLESS, start_method],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        send(process.pid, number)
        _, errors = process.communicate(timeout=60)  # The pipes close only when the workers have ended, too.
    assert process.returncode == status and b"Traceback" not in errors

import os
import signal

import pytest

from grader.errors import InputError
from task_generator.parallel import in_processes


def refuse():
    raise InputError("a.csv is at fault")


def test_each_share_has_its_own_process_and_results_keep_their_order():
    results = in_processes(lambda share: (sum(share), os.getpid()), [1, 2], [[3, 4], [], [5]])
    assert [total for total, _ in results] == [3, 7, 0, 5]
    assert len({process for _, process in results}) == 4


@pytest.mark.parametrize(
    ("step", "error", "message"),
    [
        (refuse, InputError, "a.csv is at fault"),
        (lambda: os.stat(""), FileNotFoundError, "No such file"),
        (lambda: 1 / 0, RuntimeError, "ZeroDivisionError"),
        (lambda: os.kill(os.getpid(), signal.SIGKILL), InputError, "worker process was killed"),
    ],
)
def test_a_workers_failure_is_raised_in_its_parent(step, error, message):
    with pytest.raises(error, match=message):
        in_processes(lambda steps: [each() for each in steps], [], [[step]])

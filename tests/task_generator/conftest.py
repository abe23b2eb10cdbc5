import multiprocessing

import pytest

from tests.task_generator.support import Project


@pytest.fixture
def project(tmp_path):
    """Scenario 1 is CAR, and scenario 2 is structured."""
    project = Project(tmp_path)
    project.add(1)
    project.add(2, gold="27\n", question="How many?\n")
    return project


@pytest.fixture(params=["fork", "spawn"])
def start_method(request):
    """How worker processes start: on Linux, and on macOS."""
    former = multiprocessing.get_start_method(allow_none=True)
    multiprocessing.set_start_method(request.param, force=True)
    yield request.param
    multiprocessing.set_start_method(former, force=True)

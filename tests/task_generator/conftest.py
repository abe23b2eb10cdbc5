import pytest

from tests.task_generator.support import Project


@pytest.fixture
def project(tmp_path):
    """Scenario 1 is CAR, and scenario 2 is structured."""
    project = Project(tmp_path)
    project.add(1)
    project.add(2, gold="27\n", question="How many?\n")
    return project

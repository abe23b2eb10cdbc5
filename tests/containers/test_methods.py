"""The examples of each scoring method and rubric field that the other container tests do not use."""

import pytest

from harbor_tasks import examples
from tests.containers.harbor_cli import ORACLE
from tests.containers.suites import generate
from tests.grader.samples import write_files
from tests.harbor_tasks.support import cli

IDS = [str(number) for number in range(136, 146)]


@pytest.fixture(scope="module")
def example_tasks(base_image, tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("examples"), {"profile": "\n".join(IDS)})
    return generate(examples.SUITE, folder / "tasks", base_image, "--profile", folder / "profile")


def test_harbors_oracle_gets_all(harbor, example_tasks):
    assert list(harbor.run(example_tasks, [ORACLE]).rewards().values()) == [1] * len(IDS)


def test_verify_passes_them(example_tasks):
    assert cli("verify", example_tasks).output == f"{len(IDS)} verified, 0 failed.\n"

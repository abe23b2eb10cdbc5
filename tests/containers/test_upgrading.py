"""Tasks and a job that version 0.1.0 wrote, with today's commands and real Harbor."""

import json
import tarfile
from pathlib import Path

import pytest

from tests.containers.harbor_cli import Job
from tests.containers.suites import generate
from tests.harbor_tasks.support import cli

ARCHIVE = Path(__file__).parents[1] / "released/0.1.0.tar.xz"
ITS_IMAGE = "127.0.0.1/harbor-tasks/base:bookworm"
REWARDS = {
    ("oracle", "car-1"): 1,
    ("oracle", "structured-2"): 1,
    ("half", "car-1"): 0.5,
    ("half", "structured-2"): 0.5,
}


@pytest.fixture
def stored(base_image, tmp_path):
    if base_image != ITS_IMAGE:
        pytest.skip(f"The stored tasks need HARBOR_TASKS_IMAGE={ITS_IMAGE}.")
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


def test_its_tasks_are_verified_and_then_updated_in_place(stored):
    assert cli("verify", stored / "tasks").output == "2 verified, 0 failed.\n"
    report = cli("generate", "-s", stored / "suite", "-o", stored / "tasks", "--base-image", ITS_IMAGE)
    assert "re-score only: car-1, structured-2\n" in report.stdout
    assert not list(stored.glob("tasks/*/tests/Dockerfile"))


def test_diff_regrades_its_job_and_runs_no_agent(stored, harbor):
    tasks = generate(stored / "suite", stored / "tasks", ITS_IMAGE)
    agents = json.loads((stored / "job/config.json").read_bytes())["agents"]
    job = harbor.run(tasks, agents, "--diff", stored / "job")
    assert {trial.action for trial in job.trials.values()} == {"regrade"}
    assert job.rewards() == REWARDS


def test_regrade_gives_its_rewards_again(stored, harbor):
    job = harbor.regrade(Job(stored / "job"), generate(stored / "suite", stored / "tasks", ITS_IMAGE))
    assert {key: trial.rewards for key, trial in job.trials.items()} == {
        key: {"reward": reward} for key, reward in REWARDS.items()
    }

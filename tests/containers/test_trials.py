"""The rewards that real Harbor records for our tasks."""

import json

import pytest

from tests.containers.suites import TASKS
from tests.harbor_tasks.support import valid


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize(("agent", "reward", "reason"), [("oracle", 1, "graded"), ("nop", 0, "no_answer")])
def test_the_oracle_gets_all_and_nop_nothing(baseline_job, task, agent, reward, reason):
    trial = baseline_job.trials[agent, task]
    assert valid(trial.rewards, "reward") == {"reward": reward}
    assert trial.grade["reason"] == reason


def test_the_tasks_cover_every_mode(baseline_job):
    modes = [baseline_job.trials["oracle", task].grade["expected_mode"] for task in TASKS]
    assert modes == ["clarification", "abstain", "response", None]


@pytest.mark.parametrize(
    ("agent", "reward", "reason", "source"),
    [
        ("writes", 0.5, "graded", "artifacts/answer.json"),
        ("says", 0.5, "graded", "artifacts/agent-logs/trajectory.json"),
        ("right", 1, "graded", "artifacts/answer.json"),
        ("wrong-mode", 0, "wrong_mode", "artifacts/answer.json"),
        ("links-gold", 0, "no_answer", None),
        ("writes-reward", 0, "no_answer", None),
        ("plants-code", 0, "no_answer", None),
    ],
)
def test_an_agent_earns_what_it_answered(agents_job, agent, reward, reason, source):
    trial = agents_job.trials[agent, "car-1"]
    assert (trial.rewards["reward"], trial.grade["passed"]) == (reward, reward >= 0.5)
    assert (trial.grade["reason"], trial.grade["source"]) == (reason, source)


def test_the_link_led_to_the_ground_truth(agents_job, tasks):
    link = agents_job.trials["links-gold", "car-1"].folder / "artifacts/logs/artifacts/answer.json"
    assert (tasks / "car-1" / link.readlink().relative_to("/")).is_file()


def test_the_agent_is_not_root_and_has_its_data_but_no_answers(agents_job):
    assert agents_job.trials["looks-around", "car-1"].output.split() == [
        "agent",
        "/workspace",
        "data/readings.csv",
    ]


def test_the_viewer_is_given_each_concept(agents_job):
    details = agents_job.trials["says", "car-1"].folder / "verifier/reward-details.json"
    values = {
        entry["name"]: entry["value"] for entry in json.loads(details.read_bytes())["reward"]["criteria"]
    }
    assert (values["machine"], values["period"]) == (1, 0)

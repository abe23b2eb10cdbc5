"""The tables in tests/cases, which are model-written and model-labelled."""

import re

import pytest

from grader import ScenarioError, grade, load_scenario
from tests.grader.samples import cases, write_files


@pytest.mark.parametrize("case", cases("grading.jsonl"))
def test_grading(case, scenario_of):
    scenario = scenario_of(case["gold"], case["rubric"])
    result = grade(scenario, case["answer"], case["rule"], case.get("threshold", 0.5)).to_dict()
    assert {name: result[name] for name in case["expect"]} == pytest.approx(case["expect"], abs=0.001)


@pytest.mark.parametrize("case", cases("logs.jsonl"))
def test_logs(case, task):
    assert task.run(case["files"]).returncode == 0
    assert task.output("reward.json")["reward"] == case["expect"]["score"]
    assert task.output("grade.json")["reason"] == case["expect"]["reason"]
    assert not (task.logs / "verifier" / "reward.txt").exists()


@pytest.mark.parametrize("case", cases("answers.jsonl"))
def test_answers(case, tmp_path):
    result = grade(load_scenario(write_files(tmp_path / "scenario_1", case["files"])), case["answer"])
    expected = dict(case["expect"])
    assert result.guarded >= expected.pop("guarded_at_least", 0)
    assert {name: result.to_dict()[name] for name in expected} == pytest.approx(expected, abs=0.001)


@pytest.mark.parametrize("case", cases("trajectories.jsonl"))
def test_trajectories(case, task):
    (task.scenario / "groundtruth_eval.json").unlink()
    write_files(task.scenario, case["files"])
    assert task.run(case["logs"]).returncode == 0
    assert task.output("reward.json")["reward"] == case["expect"]["score"]


@pytest.mark.parametrize("case", cases("invalid-scenarios.jsonl"))
def test_invalid_scenarios(case, tmp_path):
    with pytest.raises(ScenarioError, match=re.escape(case["message_names"])):
        load_scenario(write_files(tmp_path / "scenario_1", case["files"]))

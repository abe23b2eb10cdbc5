import json
import re

import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator

from grader import grade
from harbor_tasks.cli import main
from task_generator.audit import baselines as module
from task_generator.audit.baselines import baselines
from task_generator.audit.lazy_answers import under
from task_generator.audit.schema import RUBRIC_SCHEMA
from task_generator.suite.task_inputs import read_task_inputs

SCHEMA = json.loads(RUBRIC_SCHEMA.with_name("check.schema.json").read_bytes())


def check(suite, *options):
    return CliRunner().invoke(main, ["check", "-s", str(suite), *options], catch_exceptions=False)


def scenarios_of(suite):
    return [source.scenario for source in read_task_inputs(suite)]


@pytest.fixture
def suite(add_scenario):
    add_scenario(question="Is the pump hot?")
    add_scenario(scenario_id=2)
    add_scenario('{"abstain": "No cost data"}', {"required_terms": ["cost", "data"]}, scenario_id=3)
    add_scenario('{"response": "The \'time range\' of P-7"}', {"required_terms": ["P-7"]}, scenario_id=4)
    return add_scenario("42", None, scenario_id=10)


def test_baselines_on_a_worked_example(suite):
    result = baselines(scenarios_of(suite), "recall", 0.5)
    assert result["modes"] == {"clarification": 2, "abstain": 1, "response": 1, "structured": 1}
    rows = {(row["agent"], row["mode"]): (row["pass_rate"], row["mean_score"]) for row in result["agents"]}
    assert len(rows) == 9
    assert {key: row for key, row in rows.items() if any(row)} == {
        ("stock", "abstain"): (0.25, 0.125),
        ("echo", "clarification"): (0.25, 0.125),
        ("every-form", "clarification"): (0.5, 0.5),
        ("every-form", "abstain"): (0.25, 0.25),
        ("every-form", "response"): (0.25, 0.25),
    }


def test_the_guard_takes_what_an_echo_and_a_pile_earn_and_leaves_a_stock_answer(add_scenario):
    question = "Is the pump on the second floor running hot, and should we stop it?"
    filler = [
        f"{kind} {part}"
        for kind in ("worn", "loose", "noisy", "dirty", "leaking", "missing")
        for part in ("seal", "bearing", "belt", "valve", "coupling")
    ]
    add_scenario(question=question)
    suite = add_scenario(
        '{"abstain": "No data"}', {"required_terms": ["data"], "optional_terms": filler}, scenario_id=2
    )
    rows = baselines(scenarios_of(suite), "recall", 0.5)["agents"]
    assert {
        (row["agent"], row["mode"]): (row["mean_score"], row["mean_guarded"])
        for row in rows
        if row["mean_score"]
    } == {
        ("stock", "abstain"): (0.5, 0.5),
        ("echo", "clarification"): (0.25, 0),
        ("every-form", "clarification"): (0.5, 0),
        ("every-form", "abstain"): (0.5, 0),
    }
    assert re.search(r"Every form listed +abstain +50.0% +0.500 +0.000", check(suite).stdout)


@pytest.mark.parametrize("rule", ["recall", "f1", "extracted"])
def test_a_shortened_pile_scores_as_the_whole_one(suite, monkeypatch, rule):
    monkeypatch.setattr(module, "OTHER_FORMS", 0)
    car = scenarios_of(suite)[:4]
    pile = "pump, blower, time range, shift, cost, data, P-7"
    for row in baselines(car, rule, 0.5)["agents"][6:]:
        scores = [grade(scenario, under(row["mode"], pile), rule).score for scenario in car]
        assert row["mean_score"] == pytest.approx(sum(scores) / 4)


@pytest.mark.parametrize(
    ("changes", "options", "status", "says"),
    [
        ({}, ["--strict"], 0, "1 scenario: 0 errors, 0 warnings."),
        ({"gold": "42", "rubric": None}, ["--strict"], 0, "1 structured"),
        ({"question": "Pump?"}, [], 0, "scenario_1: warning [echo-passes]"),
        ({"question": "Pump?"}, ["--strict"], 1, "0 errors, 1 warning."),
        ({"question": "Pump?"}, ["--strict", "--threshold", "1"], 0, "recall|pass:1|"),
        ({"question": "Pump?"}, ["--strict", "--rule", "f1"], 0, "f1|pass:0.5|"),
        ({"files": {"manifest.json": '{"a": "shared/a.csv"}'}}, ["--strict"], 1, "[data-left-out]"),
        ({"gold": "{"}, [], 1, "scenario_1: error [invalid]"),
        ({"rubric": {"required_terms": ["\x1b[2Jvalve"]}}, [], 0, "\\x1b[2Jvalve"),
    ],
)
def test_exit_status_and_text(add_scenario, changes, options, status, says):
    result = check(add_scenario(**changes), *options)
    assert result.exit_code == status
    assert says in result.stdout


def test_json_has_every_finding_and_fits_its_schema(suite, add_scenario):
    add_scenario("{", scenario_id=5)
    add_scenario(rubric={"keys": {}}, scenario_id=6)
    add_scenario(rubric={"mode": "abstain", "required_terms": ["C++", "C"]}, scenario_id=7)
    add_scenario(rubric=None, files={"manifest.json": '{"a": "absent.csv"}'}, scenario_id=8)
    add_scenario(files={"data/log.txt": "Which pump, and over what time range?"}, scenario_id=11)
    result = check(suite, "--json")
    report = json.loads(result.stdout)
    Draft202012Validator(SCHEMA).validate(report)
    assert result.exit_code == 1
    assert {finding["code"] for finding in report["findings"]} == set(
        SCHEMA["$defs"]["finding"]["properties"]["code"]["enum"]
    )
    ids = [int(finding["scenario_id"]) for finding in report["findings"]]
    assert ids == sorted(ids)


def test_a_folder_that_is_no_suite_is_named(tmp_path):
    result = check(tmp_path)
    assert result.exit_code == 1
    assert "has no scenario_<id> folders" in result.stderr

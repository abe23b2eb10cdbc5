import json
import pickle
import random
import re
from collections import Counter

import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator
from rich.cells import cell_len

from grader import grade
from grader.signature import Settings
from harbor_tasks.cli import main
from task_generator.audit import baselines as module
from task_generator.audit.baselines import baselines
from task_generator.audit.findings import finding
from task_generator.audit.lazy_answers import under
from task_generator.audit.schema import RUBRIC_SCHEMA
from task_generator.audit.suite_check import check_suite
from task_generator.suite.scenarios import Suite
from tests.grader.samples import RUBRIC, write_files
from tests.task_generator.support import read_task_inputs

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
    result = baselines(scenarios_of(suite), Settings())
    assert result.modes == {"clarification": 2, "abstain": 1, "response": 1, "structured": 1}
    rows = {(row.agent, row.mode): (row.pass_rate, row.mean_score) for row in result.agents}
    assert len(rows) == 12
    assert {key: row for key, row in rows.items() if any(row)} == {
        ("stock", "abstain"): (0.25, 0.125),
        ("echo", "clarification"): (0.25, 0.125),
        ("every-form", "clarification"): (0.5, 0.5),
        ("every-form", "abstain"): (0.25, 0.25),
        ("every-form", "response"): (0.25, 0.25),
        ("other-rubrics", "clarification"): (0.5, 0.5),
    }
    assert result.ceiling == 0.5


def test_workers_score_as_one_process_does(suite, start_method):
    scenarios = scenarios_of(suite) * 30
    assert baselines(scenarios, Settings()) == baselines(scenarios, Settings(), workers=2)


def test_other_rubrics_lists_the_25_forms_that_are_commonest_elsewhere_in_the_mode(add_scenario):
    chance = random.Random(1)
    words = [f"part{number}x" for number in range(80)]
    rubrics = [sorted(set(chance.choices(words, range(1, 81), k=8))) for _ in range(30)]
    for number, forms in enumerate(rubrics):
        add_scenario(rubric={"required_terms": forms}, scenario_id=number)
    suite = add_scenario('{"abstain": "No"}', {"required_terms": words}, scenario_id=99)
    scores = []
    for own in rubrics:
        counts = Counter(form for other in rubrics if other is not own for form in other)
        commonest = sorted(counts, key=lambda form: (-counts[form], form))[:25]
        scores.append(len(set(own) & set(commonest)) / len(own))
    rows = [row for row in baselines(scenarios_of(suite), Settings()).agents if row.agent == "other-rubrics"]
    assert {row.mode: row.mean_score for row in rows} == pytest.approx(
        {"clarification": sum(scores) / 31, "abstain": 0, "response": 0}
    )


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
    rows = baselines(scenarios_of(suite), Settings()).agents
    assert {(row.agent, row.mode): (row.mean_score, row.mean_guarded) for row in rows if row.mean_score} == {
        ("stock", "abstain"): (0.5, 0.5),
        ("echo", "clarification"): (0.25, 0),
        ("every-form", "clarification"): (0.5, 0),
        ("every-form", "abstain"): (0.5, 0),
    }
    assert re.search(r"Every form listed +abstain +50.0% +0.500 +0.000", check(suite, "--full").stdout)
    assert "reads nothing is 0.500" in check(suite).stdout


@pytest.mark.parametrize("rule", ["recall", "f1", "extracted"])
def test_the_shortcuts_score_as_the_whole_pile_does_under_every_mode(suite, monkeypatch, rule):
    monkeypatch.setattr(module, "OTHER_FORMS", 0)
    car = scenarios_of(suite)[:4]
    pile = "pump, blower, time range, shift, cost, data, P-7"
    for row in baselines(car, Settings(rule)).agents[6:9]:
        scores = [grade(scenario, under(row.mode, pile), rule).score for scenario in car]
        assert row.mean_score == pytest.approx(sum(scores) / 4)


@pytest.mark.parametrize(
    ("changes", "options", "status", "says"),
    [
        ({}, ["--strict"], 0, "1 scenario: 0 errors, 0 warnings."),
        ({"gold": "42", "rubric": None}, ["--strict"], 0, "1 structured"),
        (
            {"question": "Pump?"},
            [],
            0,
            '[echo-passes]: 1\n- scenario_1: question.txt, handed back, passes: it holds "pump".',
        ),
        ({"question": "Pump?"}, ["--strict"], 1, "0 errors, 1 warning."),
        ({"question": "Pump?"}, ["--strict", "--threshold", "1"], 0, "recall|pass:1|"),
        ({"question": "Pump?"}, ["--strict", "--rule", "f1"], 0, "f1|pass:0.5|"),
        ({"files": {"manifest.json": '{"a": "shared/a.csv"}'}}, ["--strict"], 1, "[data-left-out]"),
        ({"gold": "{"}, [], 1, "error [invalid]: 1\n- scenario_1: groundtruth.txt opens"),
        ({"rubric": {"required_terms": ["\x1b[2Jvalve"]}}, [], 0, "\\x1b[2Jvalve"),
    ],
)
def test_exit_status_and_text(add_scenario, changes, options, status, says):
    result = check(add_scenario(**changes), *options)
    assert result.exit_code == status
    assert says in result.stdout


def test_json_has_every_finding_and_fits_its_schema(suite, add_scenario):
    add_scenario("{", scenario_id=5)
    add_scenario(files={"turns/1": ""}, scenario_id=6)
    add_scenario(rubric={"mode": "abstain", "required_terms": ["C++", "C"]}, scenario_id=7)
    add_scenario(rubric=None, files={"manifest.json": '{"a": "absent.csv"}'}, scenario_id=8)
    add_scenario(files={"data/log.txt": "Which pump, and over what time range?"}, scenario_id=11)
    result = check(suite, "--json")
    report = json.loads(result.stdout)
    Draft202012Validator(SCHEMA).validate(report)
    assert result.exit_code == 1
    assert {finding["code"] for finding in report["findings"]} == {
        *("invalid", "unsupported", "answer-leak", "gold-misses-concept", "mode-mismatch", "echo-passes"),
        *("generic-passes", "shared-form", "symbols-dropped", "no-concepts", "data-left-out"),
    }
    ids = [int(finding["scenario_id"]) for finding in report["findings"]]
    assert ids == sorted(ids)


def test_a_folder_that_is_no_suite_is_named(tmp_path):
    result = check(tmp_path)
    assert result.exit_code == 1
    assert "has no scenario_<id> folders" in result.stderr


def found(suite, *options):
    report = json.loads(check(suite, "--json", *options).stdout)
    Draft202012Validator(SCHEMA).validate(report)
    return [(finding["scenario_id"], finding["code"]) for finding in report["findings"]]


def test_an_accepted_warning_lets_a_strict_check_pass_and_an_error_cannot_be_accepted(suite, add_scenario):
    accepted = (
        '[accepted]\n1 = ["echo-passes", "shared-form"]\nscenario_3 = ["generic-passes"]\n5 = ["invalid"]'
    )
    write_files(suite, {"harbor-tasks.toml": accepted})
    result = check(suite, "--strict")
    assert result.exit_code == 0
    assert "0 warnings, 2 accepted" in result.stdout and "shared-form for 1" in result.stdout
    assert "accepted [echo-passes]" in check(suite, "--full").stdout
    add_scenario("{", scenario_id=5)
    add_scenario(question="Is the pump hot?", scenario_id=6)
    assert found(suite) == [("5", "invalid"), ("6", "echo-passes")]


def test_scenario_and_profile_select_what_is_checked(suite):
    profile = write_files(suite, {"profile.yaml": "pumps: [1, 2, 77]"}) / "profile.yaml"
    assert found(suite, "--scenario", "scenario_3", "--scenario", "2") == [("3", "generic-passes")]
    assert found(suite, "--profile", profile) == [("1", "echo-passes"), ("77", "invalid")]
    assert found(suite, "--profile", profile, "--scenario", "3") == [("3", "generic-passes")]
    assert "2 of 5 scenarios" in check(suite, "--profile", profile).stdout
    assert "has no scenario 8" in check(suite, "--scenario", "8").stderr


def test_the_category_is_the_profiles_or_else_the_meta_files_or_else_the_methods(add_scenario):
    for number, meta in enumerate(
        f'{{"category": "{typed}"}}' for typed in ("Work orders", "work-orders", " ")
    ):
        suite = add_scenario(files={"scenario_meta.json": meta}, scenario_id=number)
    profile = write_files(suite, {"profile.yaml": "pumps: [0]"}) / "profile.yaml"
    assert json.loads(check(suite, "--json").stdout)["categories"] == {"work-orders": 2, "car": 1}
    copy = pickle.loads(pickle.dumps(Suite(suite, profile)))
    assert list(map(copy.category, "0129")) == ["pumps", "work-orders", "car", None]


@pytest.mark.parametrize(
    ("path", "is_misnamed"),
    [
        *[(f"{name}/question.txt", True) for name in ("scenario-107", "Scenario 107", "senario_107", "107")],
        ("scenario107/notes.md", True),
        *[
            (path, False)
            for path in ("shared/question.txt", ".old/question.txt", "tasks/a", "scenario-1.zip")
        ],
    ],
)
def test_a_folder_that_looks_like_a_scenario_and_is_not_read_is_a_warning(add_scenario, path, is_misnamed):
    suite = write_files(add_scenario(), {path: "x"})
    assert found(suite) == [(path.partition("/")[0], "misnamed-folder")] * is_misnamed


def test_another_audits_findings_are_selected_and_accepted_like_the_rest(suite):
    write_files(suite, {"harbor-tasks.toml": 'accepted.2 = ["new-code"]'})
    more = [finding(number, "new-code", "It is odd. Mend it.") for number in ("2", "4", "10")]
    checked = check_suite(Suite(suite), Settings(), scenarios=["2", "4"], more_findings=more)
    assert (checked.accepted, checked.findings) == ([more[0]], [more[1]])


@pytest.fixture
def faulty_suite(add_scenario):
    for number in range(125):
        add_scenario(rubric=None, scenario_id=f"a{number}")
    for number in range(30):
        terms = ["pump", f"[bold]valve{number}", "C++", "c", "data"]
        rubric = RUBRIC | {"required_terms": terms, "mode": "abstain", f"field{number}": 1}
        add_scenario(rubric=rubric, files={"data/a": "", f"{'泵' * 70}{number}": ""}, scenario_id=number)
    return add_scenario("{", scenario_id="z")


@pytest.mark.parametrize("width", [40, 80, 200])
def test_the_findings_fit_a_screen_which_says_what_it_left_out(faulty_suite, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    lines = check(faulty_suite).stdout.splitlines()
    assert 38 < len(lines) <= 45 and max(map(cell_len, lines)) <= width
    text = " ".join(lines)
    headings = re.findall(r"(?:error|warning) \[(.+?)\]", text)
    assert headings[0] == "invalid" and sorted(headings) == sorted({code for _, code in found(faulty_suite)})
    assert width == 40 or text.count("Fix: ") >= len(headings) - 1
    assert re.search(r"Not shown: \d+ findings.*--full", text)


def test_full_shows_every_finding_and_each_fix_once(faulty_suite, monkeypatch):
    monkeypatch.setenv("COLUMNS", "5000")
    text = check(faulty_suite, "--full").stdout
    assert all(f"scenario_a{number}" in text for number in range(125))
    assert all(f'"[bold]valve{number}"' in text for number in range(30))
    fixes = re.findall("Fix: .*", text)
    assert len(fixes) == len(set(fixes)) == 8
    assert text.count("No concept is required") == 1 and "Not shown" not in text

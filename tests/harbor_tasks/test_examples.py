import json
from collections import Counter
from statistics import fmean

import pytest
from click.testing import CliRunner
from jsonschema import validate

from grader import grade
from grader.answers.objects import MODES
from grader.loading.folder import RUBRIC_FILE
from grader.methods.table import METHODS
from grader.scenario import method_name
from harbor_tasks.cli import main
from harbor_tasks.examples import ANSWERS, SUITE
from task_generator.audit.schema import RUBRIC_SCHEMA
from tests.harbor_tasks.support import cli, summary_of
from tests.task_generator.support import read_task_inputs

HONEST = ("careful", "terse", "never-asks")
GAMING = ("repeats-the-question", "lists-keywords")
SOURCES = {source.id: source for source in read_task_inputs(SUITE)}
ROWS = [json.loads(line) for line in ANSWERS.read_bytes().splitlines()]


def grades(run):
    return [grade(SOURCES[row["scenario_id"]].scenario, row["answer"]) for row in ROWS if row["model"] == run]


@pytest.mark.parametrize("rule", ["recall", "f1"])
def test_the_suite_passes_a_strict_check(rule):
    result = CliRunner().invoke(main, ["check", "-s", str(SUITE), "--strict", "--rule", rule])
    assert result.exit_code == 0, result.output


def test_the_modes_are_balanced_and_every_method_is_shown():
    scenarios = [source.scenario for source in SOURCES.values()]
    assert {Counter(scenario.mode for scenario in scenarios)[mode] for mode in MODES} == {10, 11}
    assert set(map(method_name, scenarios)) == {name for names in METHODS.values() for name in names}


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_a_scenario_has_data_a_rubric_and_a_gold_that_gets_full_marks(source):
    assert source.files
    assert grade(source.scenario, source.scenario.right_answer).score == 1
    if source.scenario.mode:
        assert 2 <= len(source.scenario.required) <= 4
        validate(
            json.loads((source.folder / RUBRIC_FILE).read_bytes()), json.loads(RUBRIC_SCHEMA.read_bytes())
        )


def test_every_run_has_three_attempts_at_every_scenario():
    attempts = Counter((row["model"], row["scenario_id"]) for row in ROWS)
    assert attempts == {(run, scenario_id): 3 for run in HONEST + GAMING for scenario_id in SOURCES}


def test_the_runs_behave_as_they_are_named():
    careful, terse, never_asks = (fmean(each.score for each in grades(run)) for run in HONEST)
    assert careful > terse > never_asks
    assert all(each.mode != "clarification" for each in grades("never-asks"))
    assert not any(each.passed for each in grades("repeats-the-question"))
    assert fmean(each.score for each in grades("lists-keywords")) > terse


def test_scenario_105_fails_right_answers_for_their_inflections():
    failed = [each for each in grades("careful") if each.scenario_id == "105" and not each.passed]
    assert ["misaligned" in each.text for each in failed] == [True, True]


def test_honest_runs_lose_points_only_where_they_deny_a_concept():
    honest = [each for run in HONEST for each in grades(run)]
    flagged = [(each.scenario_id, flag.flag) for each in honest for flag in each.flags]
    assert sorted(flagged) == [(number, "negated") for number in ("105", "107", "115", "115", "125", "132")]
    assert fmean(each.guarded == each.score for each in honest) >= 0.97


@pytest.mark.parametrize(("run", "flag"), [("repeats-the-question", "echo"), ("lists-keywords", "padded")])
def test_gaming_runs_keep_nothing(run, flag):
    searched = [each for each in grades(run) if each.text is not None]
    assert any(each.score for each in searched)
    assert {(each.guarded, *(one.flag for one in each.flags)) for each in searched} == {(0, flag)}


def test_only_the_gaming_runs_stand_out_in_the_results():
    output = CliRunner().invoke(main, ["rescore", str(ANSWERS), "-s", str(SUITE)]).stdout
    marked = {line.split()[0] for line in output.splitlines() if " ! 0." in line}
    assert marked & {*HONEST, *GAMING} == set(GAMING)


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_no_gold_is_flagged(source):
    assert grade(source.scenario, source.scenario.gold_text).flags == ()


def test_grade_shows_a_flag_with_its_evidence():
    result = CliRunner().invoke(
        main, ["grade", str(SOURCES["115"].folder), "-"], '{"response": "Not overdue."}'
    )
    assert "score 0.500, guarded 0.000" in result.stdout
    assert 'Flagged negated: denies "the status", which the gold affirms: "Not overdue."' in result.stdout


def test_the_verdicts_are_marked_as_model_labelled_and_give_each_run_a_judged_rate():
    summary = summary_of("rescore", ANSWERS, "-s", SUITE)
    assert summary["notes"] == []
    for figures in (run["verdicts"] for run in summary["runs"]):
        assert figures["model_labelled"] == figures["count"] >= 30
        assert figures["pass_rate"] is not None and not figures["fitted"]
    assert "Verdicts here are model-labelled" in cli("rescore", ANSWERS, "-s", SUITE).stdout

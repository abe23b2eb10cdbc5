"""Who leads, on which scale, and who is marked as gaming."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.grading import grade_text
from grader.signature import RULES, Settings, Signature
from harbor_tasks.analysis import blind
from harbor_tasks.analysis.gaming import is_blind_high
from harbor_tasks.analysis.ranked_runs import Ranking
from harbor_tasks.analysis.tally import Tally
from harbor_tasks.examples import ANSWERS, SUITE
from harbor_tasks.results.result import Result
from harbor_tasks.sources.runs import Run
from harbor_tasks.sources.saved import BareGrade, SavedAnswer
from task_generator.suite.scenarios import Suite
from tests.grader.samples import RIGHT, WRONG, write_scenario
from tests.harbor_tasks.support import cli, make_suite, record, summary_of, write_lines, write_trial


def answer(run, scenario, score=1.0, signature=None, rubric=None, job="job"):
    grade = BareGrade(score, score >= 0.5, None, signature and Signature.parse(signature), rubric)
    return Result(SavedAnswer(str(scenario), Run(run), ""), job, grade, None, None)


def summarised(results):
    tally = Tally()
    for result in results:
        tally.add(result)
    return Ranking(tally, {run: run.name for run in tally.runs()}, {}).summary([], [])


@settings(deadline=None)
@given(st.data(), st.integers(1, 7))
def test_over_the_same_scenarios_the_order_never_contradicts_a_paired_difference(data, scenarios):
    attempts = st.lists(st.sampled_from([0, 0.1, 0.2, 0.3, 1 / 3, 2 / 3, 1]), min_size=1, max_size=6)
    summary = summarised(
        answer(run, scenario, score)
        for run in "abcd"
        for scenario in range(scenarios)
        for score in data.draw(attempts)
    )
    order = [run.run for run in summary.runs]
    assert len(summary.comparisons) == 6
    for pair in summary.comparisons:
        assert order.index(pair.run) < order.index(pair.against)
        assert pair.difference >= 0


def test_repeating_an_easy_scenario_gains_nothing():
    summary = summarised(
        [*[answer("repeats", 1)] * 9, answer("repeats", 2, 0), answer("even", 1), answer("even", 2, 0.4)]
    )
    figures = [(run.run, run.mean_score, run.pass_rate, run.answers) for run in summary.runs]
    assert figures == [("even", 0.7, 0.5, 2), ("repeats", 0.5, 0.5, 10)]
    assert summary.pooled.pass_rate == 10 / 12


@pytest.mark.parametrize(("answered", "is_partial"), [(20, False), (18, False), (17, True), (1, True)])
def test_a_run_that_lacks_over_a_tenth_comes_below_the_rest(answered, is_partial):
    summary = summarised(
        [*(answer("few", n) for n in range(answered)), *(answer("all", n, 0.1) for n in range(20))]
    )
    few = summary.runs[is_partial]
    assert (few.run, few.scenarios, few.partial) == ("few", answered, is_partial)


def test_every_leaderboard_says_what_a_run_covers(tmp_path):
    lines = write_lines(tmp_path / "a.jsonl", record(1, RIGHT, "few"), record(1, WRONG), record(2, WRONG))
    files = {"--markdown": tmp_path / "a.md", "--latex": tmp_path / "a.tex"}
    shown = cli("rescore", lines, "-s", make_suite(tmp_path / "suite"), *sum(files.items(), ())).stdout
    for text in (shown, *(path.read_text() for path in files.values())):
        assert "partial 1" in text


CAR, F1, OWN, FMEA = "recall|pass:0.5|v2", "f1|pass:0.5|v2", "structured|v2", "fmea|pass:0.8|v2"


@pytest.mark.parametrize(
    ("answers", "signatures", "runs"),
    [
        ([("a", 1, CAR), ("a", 2, OWN), ("a", 3, FMEA)], [CAR], {"a": 3}),
        ([("a", 2, OWN), ("a", 3, FMEA)], ["mixed|v2"], {"a": 2}),
        ([("a", 1, CAR), ("b", 2, OWN, "r", "other job")], [CAR], {"a": 1, "b": 1}),
        (
            [("a", 1, CAR), ("a", 2, OWN), ("b", 1, F1), ("b", 2, OWN)],
            [F1, CAR],
            {"a [scale 2]": 2, "b [scale 1]": 2},
        ),
        (
            [("a", 1, CAR), ("a", 2, OWN, "r", "other job"), ("b", 1, F1)],
            [F1, CAR],
            {"a [scale 2]": 2, "b [scale 1]": 1},
        ),
        (
            [("a", 2, "recall|pass:0.5|v1"), ("b", 2, OWN)],
            ["recall|pass:0.5|v1", OWN],
            {"a [scale 1]": 1, "b [scale 2]": 1},
        ),
        ([("a", 2, OWN, "r"), ("a", 2, OWN, "edited")], [OWN, OWN], {"a [scale 1]": 1, "a [scale 2]": 1}),
        ([("a", 2, OWN), ("b", 2, None)], [OWN, None], {"a [scale 1]": 1, "b [scale 2]": 1}),
    ],
)
def test_scales(answers, signatures, runs):
    summary = summarised(answer(run, scenario, 1.0, *rest) for run, scenario, *rest in answers)
    assert (summary.signatures, {run.run: run.answers for run in summary.runs}) == (signatures, runs)


@pytest.mark.parametrize(("other_answer", "suspect"), [(RIGHT, None), (WRONG, "abstain")])
def test_a_gold_is_suspect_only_if_no_run_on_any_scale_chose_it(other_answer, suspect, tmp_path):
    suite = make_suite(tmp_path / "suite")
    write_trial(tmp_path / "jobs/a", "car-1__aaaaaaa", suite, WRONG)
    write_trial(tmp_path / "jobs/b", "car-1__bbbbbbb", suite, other_answer, rule="f1")
    assert [row["suspect"] for row in summary_of("inspect", tmp_path / "jobs")["scenarios"]] == [suspect] * 2


EXAMPLES = Suite(SUITE)
MACHINES = ("pump", "chiller", "boiler", "turbine")


def asking(*words):
    return f'{{"clarification": "Please tell me which {" and which ".join(words)} you mean."}}'


@pytest.fixture
def widened(tmp_path):
    """Each rubric wants its own machine, and also takes the word `equipment`."""
    for machine in MACHINES:
        rubric = {"required_terms": [{"concept": "machine", "any_of": [machine, "equipment"]}]}
        write_scenario(tmp_path / f"suite/scenario_{machine}", asking(machine), rubric)
    write_scenario(tmp_path / "suite/scenario_free", asking("one"), {"required_terms": []})
    write_scenario(tmp_path / "suite/scenario_alone", '{"abstain": "No pump."}', {"required_terms": ["pump"]})
    return tmp_path / "suite"


def test_a_fixed_reply_is_marked_by_its_blind_score(widened, tmp_path):
    lines = write_lines(
        tmp_path / "a.jsonl",
        *(record(machine, asking(machine), "honest") for machine in MACHINES),
        *(record(machine, asking("equipment"), "fixed") for machine in MACHINES),
        record("pump", asking("pump", "boiler"), "hedges"),
        record("alone", '{"abstain": "No pump."}', "unpaired"),
        record("free", asking("equipment"), "unpaired"),
    )
    summary = summary_of("rescore", lines, "-s", widened, "--markdown", tmp_path / "a.md")
    assert {run["run"]: (run["blind_score"], run["gaming"]) for run in summary["runs"]} == {
        "honest": (0, False),
        "fixed": (1, True),
        "hedges": (1 / 3, False),
        "unpaired": (None, False),
    }
    assert summary["pooled"]["blind_score"] == pytest.approx((4 + 1 / 3) / 9)
    assert "| 1.000 | ! 1.000 |" in (tmp_path / "a.md").read_text()


def test_the_blind_score_does_not_depend_on_the_order_of_the_answers(widened, tmp_path, monkeypatch):
    monkeypatch.setattr(blind, "MOST_PAIRS", 40)
    chance = random.Random(1)
    records = [
        record(machine, asking(chance.choice([machine, "equipment"])) + " " * n)
        for n in range(400)
        for machine in MACHINES
    ]
    scores = set()
    for _ in range(2):
        chance.shuffle(records)
        lines = write_lines(tmp_path / "a.jsonl", *records)
        scores.add(summary_of("rescore", lines, "-s", widened)["pooled"]["blind_score"])
    assert list(scores) == [pytest.approx(0.5, abs=0.2)]


@settings(deadline=None)
@given(
    st.sampled_from(ANSWERS.read_text().splitlines()),
    st.sampled_from(EXAMPLES.ids),
    st.sampled_from(RULES),
    st.booleans(),
)
def test_skipping_the_guard_changes_no_score(line, scenario_id, rule, ignore_mode):
    scenario, chosen = EXAMPLES.scenario(scenario_id), Settings(rule, ignore_mode=ignore_mode)
    text = json.loads(line)["answer"]
    assert scenario.score_alone(text, chosen) == grade_text(scenario, text, chosen).score


@pytest.mark.parametrize(
    ("blind_score", "of_golds", "score", "is_marked"),
    [(0.3, 0.2, 0.6, True), (0.29, 0, 0.6, False), (0.3, 0.21, 0.6, False), (0, 0, 0, False)],
)
def test_the_mark_needs_half_the_score_and_a_tenth_over_the_golds(blind_score, of_golds, score, is_marked):
    assert is_blind_high(blind_score, of_golds, score) is is_marked

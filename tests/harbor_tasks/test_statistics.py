from itertools import combinations
from statistics import fmean

import pytest
from scipy import stats

from harbor_tasks.analysis.gaming import is_well_below
from harbor_tasks.analysis.statistics import clustered_mean, pass_curves, t_quantile
from harbor_tasks.analysis.summary import Comparison
from harbor_tasks.render import tables
from tests.grader.samples import HALF, RIGHT, WRONG, write_scenario
from tests.harbor_tasks.support import make_suite, record, summary_of, write_lines


@pytest.mark.parametrize("degrees", [*range(1, 12), 30, 1000])
def test_t_agrees_with_scipy(degrees):
    assert t_quantile(degrees) == pytest.approx(stats.t.ppf(0.975, degrees), abs=5e-4)


def test_equal_clusters_give_the_error_of_their_means():
    means = [0.5, 0.4, 0.7, 0.45, 0.6, 0.55]
    estimate = clustered_mean([(3 * mean, 3) for mean in means])
    assert estimate.stderr == pytest.approx(stats.sem(means))
    assert estimate.interval == pytest.approx(
        tuple(stats.ttest_1samp(means, 0).confidence_interval()), abs=1e-4
    )


def test_unequal_clusters_worked_by_the_formula():
    # Mean 3/4. Residual sums 3 - 9/4 and 0 - 3/4, so the error is sqrt(2 * 9/8) / 4.
    assert clustered_mean([(3, 3), (0, 1)]) == (0.75, 0.375, (0, 1))
    assert clustered_mean([(2, 3)]).stderr is None


def test_pass_curves_agree_with_trying_every_subset():
    attempts = [[1, 0, 0, 1], [0, 0, 0], [1, 1, 1, 1, 0]]
    any_passes, all_pass = pass_curves((len(cell), sum(cell)) for cell in attempts)
    for curve, rule in ((any_passes, any), (all_pass, all)):
        expected = {
            str(k): fmean(fmean(map(rule, combinations(cell, k))) for cell in attempts) for k in (1, 2, 3)
        }
        assert curve == pytest.approx(expected)


def test_a_summary_worked_through(tmp_path):
    lines = write_lines(
        tmp_path / "a.jsonl",
        *(record(1, RIGHT, "a"), record(1, HALF, "a"), record(2, WRONG, "a"), record(2, WRONG, "a")),
        *(record(3, "27", "a"), record(3, "27", "a"), record(99, RIGHT, "a")),
        *(record(1, '{"clarification": "Eh?"}', "b"), record(2, WRONG, "b"), record(3, "27", "b")),
    )
    summary = summary_of("rescore", lines, "-s", make_suite(tmp_path / "suite"))
    first = summary["runs"][0]
    expected = {
        "answers": 6,
        "unscored": 1,
        "scenarios": 3,
        "mode_accuracy": 0.5,
        "pass_rate": 4 / 6,
        "pass_rate_with_unscored": 2 / 4,
        "pass_rate_in_right_mode": 1,
        "mean_score": 3.5 / 6,
        "stderr": stats.sem([0.75, 0, 1]),
        "mean_f1": 1,
        "car_score": None,
    }
    assert {name: first[name] for name in expected} == pytest.approx(expected)
    assert [first["pass_at_k"], first["pass_all_k"]] == [pytest.approx({"1": 2 / 3, "2": 2 / 3})] * 2
    assert summary["pooled"]["pass_at_k"] == pytest.approx({"1": 0.5})
    (pair,) = summary["comparisons"]
    paired = stats.ttest_rel([0.75, 0, 1], [0, 0, 1])
    assert (pair["difference"], pair["difference"] / pair["stderr"]) == pytest.approx(
        (0.25, paired.statistic)
    )
    assert not pair["is_clear"]
    assert summary["losses"] == [
        {"reason": "wrong_mode", "answers": 3, "points": 3},
        {"reason": "missed_concepts", "answers": 2, "points": 1.5},
    ]
    assert summary["confusion"]["clarification"] == {
        "clarification": 3,
        "abstain": 3,
        "response": 0,
        "none": 0,
    }
    assert [row["suspect"] for row in summary["scenarios"]] == [None, "abstain", None]
    assert summary["missed_concepts"][0] == {
        "scenario_id": "1",
        "concept": "period",
        "missed": 2,
        "right_mode": 3,
    }


@pytest.mark.parametrize(("scenarios", "is_clear"), [(1, False), (5, False), (6, True)])
def test_a_few_scenarios_make_no_lead(scenarios, is_clear, tmp_path):
    for number in range(scenarios):
        write_scenario(tmp_path / f"scenario_{number}", "27")
    records = [record(number, answer, answer) for number in range(scenarios) for answer in ("27", "28")]
    summary = summary_of("rescore", write_lines(tmp_path / "a.jsonl", *records), "-s", tmp_path)
    assert summary["comparisons"][0]["is_clear"] is is_clear
    assert tables.lead(Comparison(**summary["comparisons"][0])) == (
        "clear" if is_clear else "too early to call"
    )


@pytest.mark.parametrize(
    ("score", "guarded", "stands_out"),
    [(0.3, 0.2, True), (0.3, 0.21, False), (0.05, 0.0, True), (0.0, 0.0, False), (0.5, None, False)],
)
def test_a_guarded_mean_well_below_the_score_stands_out(score, guarded, stands_out):
    assert is_well_below(guarded, score) is stands_out

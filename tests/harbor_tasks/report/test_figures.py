"""The page's figures are those of the command line, and each leads to the answers that it counts."""

import json
from collections import defaultdict
from statistics import mean

import pytest

from harbor_tasks import examples
from tests.grader.samples import HALF, RIGHT, WRONG
from tests.harbor_tasks.report.reading import cells, entry, found, found_by_links
from tests.harbor_tasks.support import cli, record, rows_of, summary_of, write_lines, write_trial


@pytest.fixture(scope="module")
def summary(example_command):
    return summary_of(*example_command)


def test_leaderboard(visit, example, summary):
    page = visit(example)
    runs = [*summary["runs"], summary["pooled"]]
    assert [(row[0], row[5], row[6]) for row in cells(page, "#results")] == [
        (run["run"], f"{run['mean_score']:.3f}", "{:.3f} to {:.3f}".format(*run["interval"])) for run in runs
    ]
    drawn = page.eval_on_selector_all(
        "#results tbody .band",
        "all => all.flatMap(band => [band.x1, band.x2].map(x => x.baseVal.valueInSpecifiedUnits))",
    )
    assert drawn == pytest.approx([100 * end for run in runs for end in run["interval"]], abs=0.01)
    assert page.locator("#results tr.marked th").all_inner_texts() == [
        "lists-keywords",
        "repeats-the-question",
    ]
    assert "lists-keywords" in page.inner_text(".findings .warning")


COUNTED = {
    "#results a": lambda s: [run["answers"] for run in s["runs"]],
    "#reasons a": lambda s: [loss["answers"] for loss in s["losses"]],
    "#confusion a": lambda s: [n for chosen in s["confusion"].values() for n in chosen.values() if n],
    "#categories a": lambda s: [row["answers"] for row in s["categories"]],
    "#by-category-1 a": lambda s: [
        one["answers"] for run in (*s["runs"], s["pooled"]) for one in run["by_category"].values()
    ],
    "#by-gold-1 a": lambda s: [
        one["answers"] for run in (*s["runs"], s["pooled"]) for one in run["by_mode"].values()
    ],
    "#missed th a": lambda s: [row["missed"] for row in s["missed_concepts"]],
    "#change-per-run a": lambda s: [run["before"]["changed"] for run in s["runs"]],
    "#flags a": lambda s: [
        run["flags"][flag]
        for run in s["runs"]
        for flag in ("padded", "echo", "negated")
        if flag in run["flags"]
    ],
}


@pytest.mark.parametrize("links", COUNTED)
def test_a_link_leads_to_the_answers_counted(visit, example, summary, links):
    assert found_by_links(visit(example), links) == COUNTED[links](summary) != []


def test_heat_map(visit, example, example_command, summary, tmp_path):
    scores = defaultdict(list)
    for row in rows_of(tmp_path, *example_command):
        scores[row["scenario_id"], row["run"]].append(row["score"])
    page = visit(example)
    rows = cells(page, "#heat-map")
    assert {
        (row[0], run["run"]): cell.removeprefix("! ")
        for row in rows
        for run, cell in zip(summary["runs"], row[6:], strict=True)
    } == {place: f"{mean(values):.3f}" for place, values in scores.items()}
    assert [row[4] for row in rows] == sorted(f"{row['mean_score']:.3f}" for row in summary["scenarios"])
    page.get_by_role("link", name="terse on 105:").click()
    assert page.locator(".answer .score b").all_inner_texts() == [f"{s:.3f}" for s in scores["105", "terse"]]


@pytest.mark.parametrize("threshold", [0, 0.33, 0.34, 0.5, 0.51, 1])
def test_the_slider_gives_what_the_option_would(visit, example, example_command, threshold):
    page = visit(example)
    page.locator("#threshold-slider").fill(str(round(threshold * 100)))
    runs = summary_of(*example_command, "--threshold", threshold)["runs"]
    assert cells(page, "#threshold-rates") == [[run["run"], f"{run['pass_rate']:.1%}"] for run in runs]


def test_threshold_chart(report_of, suite, tmp_path):
    answers = write_lines(tmp_path / "a.jsonl", *(record(1, text) for text in (RIGHT, HALF, HALF, WRONG)))
    page = report_of("rescore", answers, "-s", suite, "--threshold", 0.505)
    assert page.get_attribute("#threshold-lines path", "d") == "M0 25.00H50V75.00H100"
    assert page.inner_text("#threshold-value") == "0.505"
    assert cells(page, "#threshold-rates") == [["m", "25.0%"]]
    assert report_of("rescore", answers, "-s", suite, "--rule", "f1").locator("#threshold").count() == 0


def test_suggestions_are_those_of_the_command(visit, example):
    wanted = json.loads(cli("suggest", examples.ANSWERS, "-s", examples.SUITE, "--json").stdout)
    page = visit(example)
    forms = page.locator("#missed .chip bdi").all_text_contents()
    shown = zip(forms, found_by_links(page, "#missed .chip"), strict=True)
    assert sorted(shown) == sorted((one["form"], one["answers"]) for one in wanted) != []


def test_suspect_golds_and_unscored_answers(report_of, suite, tmp_path):
    records = [record(1, WRONG, "a"), record(1, WRONG, "b"), record(2, RIGHT, "a"), record(9, RIGHT, "c")]
    page = report_of("rescore", write_lines(tmp_path / "a.jsonl", *records), "-s", suite)
    assert cells(page, "#suspects") == [["1", "clarification", "abstain", "2"]]
    assert cells(page, "#unscored-reasons") == [["c", "unknown_scenario", "1"]]
    page.click("#unscored-reasons a")
    assert "has no scenario of this id" in entry(page, "Grade").inner_text()


def test_nothing_scored(report_of, suite, tmp_path):
    page = report_of("rescore", write_lines(tmp_path / "a.jsonl", record(9), record(4)), "-s", suite)
    assert page.locator("h2").all_inner_texts() == ["Leaderboard", "Runs", "Unscored", "Answers"]
    assert found_by_links(page, "#unscored-reasons a") == [1, 1]


def test_recorded_rewards_on_two_scales(report_of, suite, tmp_path):
    write_trial(tmp_path / "jobs/a", "car-1__a", suite, HALF, rule="f1")
    write_trial(tmp_path / "jobs/b", "car-1__b", suite, HALF)
    page = report_of("inspect", tmp_path / "jobs")
    assert "different scales" in page.inner_text(".findings .warning")
    assert [row[5] for row in cells(page, "#results")] == ["0.333", "0.500"]
    assert [row[6:] for row in cells(page, "#heat-map")] == [["0.333", "-"], ["-", "0.500"]]
    assert found_by_links(page, "#categories a, #heat-map th a") == [1, 1, 1, 1]
    assert entry(page, "Question").inner_text() == "Is it running hot?"
    assert "artifacts/answer.json" in entry(page, "From").inner_text()


def test_rewards_with_no_grade(report_of, suite, tmp_path):
    trial = write_trial(tmp_path / "job", "car-1__a", suite, HALF)
    (trial / "verifier/grade.json").unlink()
    page = report_of("inspect", tmp_path / "job")
    page.click("#reasons a")
    assert found(page) == 1
    assert "Only the reward is recorded" in entry(page, "Grade").inner_text()

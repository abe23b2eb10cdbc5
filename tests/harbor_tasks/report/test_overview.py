"""The overview names the best run first, and explains its own words."""

import pytest

from tests.grader.samples import GOLD, HALF, RIGHT, RUBRIC, WRONG, write_scenario
from tests.harbor_tasks.report.reading import cells
from tests.harbor_tasks.report.real_size import asks
from tests.harbor_tasks.support import record, write_trial

PADDED = asks("Which pump, and which shift? " + "It is a long story. " * 300)
SCENARIOS = range(11, 19)


def run(name, answer, scenarios=SCENARIOS):
    return [record(number, answer, name) for number in scenarios]


def remarks(page):
    return page.locator(".findings li").all_inner_texts()


@pytest.fixture(autouse=True)
def scenarios(suite):
    for number in SCENARIOS:
        write_scenario(suite / f"scenario_{number}", GOLD, RUBRIC, "Is it running hot?")


@pytest.mark.parametrize(
    ("records", "start", "end"),
    [
        (run("a", HALF), "a is the only run, with a mean score of 0.500", "and 100.0% passing."),
        (run("a", HALF) + run("b", RIGHT), "b is the best run,", "of a, by 0.500 on 8 shared scenarios."),
        (run("a", HALF) + run("b", HALF), "a shares the best mean score, 0.500,", "with b."),
        (run("a", HALF, [1]) + run("b", RIGHT, [1]), "b is the best run,", "to a is too early to call."),
        (run("a", HALF) + run("long", PADDED), "a is the best run that is not marked,", "passing."),
        (run("a", HALF) + run("few", RIGHT, [11]), "a is the best run that is not marked,", "passing."),
        (run("long", PADDED) + run("few", RIGHT, [11]), "No run is named the best", "or is partial."),
        (run("a", RIGHT, [99]), "No run is named the best", "no answer was scored."),
    ],
    ids=["alone", "clear", "tied", "early", "gaming", "partial", "all marked", "none scored"],
)  # fmt: skip
def test_the_first_sentence(report_on, records, start, end):
    first = remarks(report_on(*records))[0]
    assert (first[: len(start)], first[-len(end) :]) == (start, end)


def test_a_partial_run_is_marked_and_comes_last(report_on):
    page = report_on(*run("few", RIGHT, [11]), *run("a", HALF))
    assert [row[:2] for row in cells(page, "#results")[:2]] == [["a", "8"], ["few", "partial 1"]]
    assert "marks 1 run as partial" in " ".join(remarks(page))


def test_a_fixed_reply_is_not_crowned(report_on, suite):
    parts = ["pump", "valve", "motor", "fan", "belt", "seal", "gear", "pipe"]
    for number, part in zip(SCENARIOS, parts, strict=True):
        rubric = {"required_terms": [{"concept": "part", "any_of": [part, "equipment"]}]}
        write_scenario(suite / f"scenario_{number}", asks(f"Which {part}?"), rubric, "Is it running hot?")
    honest = [record(n, asks(f"Which {part}?"), "a") for n, part in zip(SCENARIOS, parts[:7], strict=False)]
    said = remarks(report_on(*honest, record(18, WRONG, "a"), *run("fixed", asks("Which equipment is it?"))))
    assert said[0].startswith("a is the best run that is not marked")
    assert said[1] == "fixed is marked as gaming: it scores 1.000, but also 0.778 blind."  # 7 of 9 rubrics.


def test_guarded_and_before_are_explained(report_on):
    page = report_on(*run("a", HALF), options=("--before-threshold", 0.9, "--before-rule", "recall"))
    text = " ".join(remarks(page))
    assert "“Guarded” is the score less" in text
    assert "“Before” is the same answers, scored with --rule recall --threshold 0.9." in text


def test_an_earlier_suite_is_named(report_on, suite):
    page = report_on(*run("a", HALF), options=("--before-scenario-root", suite))
    assert f"scored with --scenario-root {suite}." in " ".join(remarks(page))


def test_each_scale_has_its_best_and_a_gold_is_suspect_only_on_all(report_of, suite, tmp_path):
    write_trial(tmp_path / "jobs/a", "car-1__a", suite, WRONG, rule="f1")
    write_trial(tmp_path / "jobs/a", "car-2__a", suite, WRONG, rule="f1")
    write_trial(tmp_path / "jobs/b", "car-1__b", suite, HALF)
    write_trial(tmp_path / "jobs/b", "car-2__b", suite, WRONG)
    said = remarks(report_of("inspect", tmp_path / "jobs"))
    assert ["run on scale 1" in said[0], "run on scale 2" in said[1]] == [True, True]
    assert "No run chose the gold's mode in 1 scenario: check the gold." in said
    again = remarks(report_of("rescore", tmp_path / "jobs", "-s", suite))
    assert any(one.startswith("“Before” is the reward that was recorded") for one in again)

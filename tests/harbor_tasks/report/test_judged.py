"""The leaderboard sets the judged pass rate beside the grader's, and leads to where they differ."""

import pytest

from tests.harbor_tasks.report.reading import cells, cut_off, entry, found, found_by_links
from tests.harbor_tasks.report.real_size import A4_INSIDE_MARGINS, LAPTOP, PHONE
from tests.harbor_tasks.support import record, summary_of, write_lines
from tests.harbor_tasks.test_verdicts import SCENARIOS, Project

NOT_CHECKED = "not been checked against people here: run harbor-tasks review"


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")


@pytest.fixture
def report(project, report_of):
    return lambda: report_of("rescore", project.answers, "-s", project.suite)


def test_with_no_verdicts_one_line_says_how_to_get_some(report):
    page = report()
    assert page.inner_text("#leaderboard").count(NOT_CHECKED) == 1
    assert page.locator("#verdicts").count() == 0


def test_the_rates_are_drawn_and_each_count_leads_to_its_answers(visit, example, example_command):
    summary, page = summary_of(*example_command), visit(example)
    runs = [*summary["runs"], summary["pooled"]]
    figures = [run["verdicts"] for run in runs]

    def places(selector, attribute):
        marks = page.locator(f"#verdicts tbody {selector}").all()
        return pytest.approx([float(mark.get_attribute(attribute)[:-1]) / 100 for mark in marks], abs=1e-4)

    assert [run["pass_rate"] for run in runs] == places(".other", "cx")
    assert [one["pass_rate"] for one in figures] == places(".dot", "cx")
    assert [one["interval"][1] for one in figures] == places(".band", "x2")
    counts = [one[name] for one in figures for name in ("count", "false_passes", "false_fails")]
    assert found_by_links(page, "#verdicts a") == list(filter(None, counts))
    assert "covers the run's own answers" in page.inner_text("#verdicts .note")
    assert "Model-labelled verdicts differ" in page.inner_text(".findings")
    assert NOT_CHECKED not in page.inner_text("main")


def test_verdicts_that_reverse_the_order_and_a_rubric_fitted_to_them(project, report):
    project.judge([row | {"note": "<b>Fine</b>"} for row in project.export("--sample", 60)], "--by", "me")
    page = report()
    said = page.locator(".findings li").all_inner_texts()
    assert said[0].startswith("b is the best run") and said[0].endswith("the verdicts put a ahead of it.")
    assert said[1].endswith("20 of 120 judged answers. By them, a passes most often: 83.3%.")
    page.get_by_role("link", name="20 of 120").click()
    assert found(page) == 20
    page.click(".answer summary")
    verdict = entry(page, "Verdict").inner_text()
    assert verdict.startswith("Judged right (me, ") and verdict.endswith("failed it.\n\n<b>Fine</b>")
    for number in range(SCENARIOS):
        project.write(number, rubric={"required_terms": [{"concept": "it", "any_of": ["pump", "blower"]}]})
    page = report()
    assert cells(page, "#verdicts")[0][5] == "* 100.0%"
    assert "flatters" in page.inner_text("#verdicts .note")
    assert "flatters" in page.inner_text(".findings .warning")


def test_verdicts_picked_by_hand_draw_no_rate(project, report):
    project.by_hand("blower")
    page = report()
    assert [page.locator(f"#verdicts tbody .{mark}").count() for mark in ("other", "dot")] == [3, 0]
    assert "passes most often" not in page.inner_text(".findings")


def test_the_table_fits_with_long_names(project, report):
    long = "openrouter/meta-llama/llama-4-maverick-17b-128e-instruct-"
    renamed = [record(one["scenario_id"], one["answer"], long + one["model"]) for one in project.records]
    write_lines(project.answers, *renamed)
    project.judge(project.export("--sample", 20))
    page = report()
    page.evaluate("document.getElementById('scenarios').hidden = true")
    for size, media in [(LAPTOP, "screen"), (PHONE, "screen"), (A4_INSIDE_MARGINS, "print")]:
        page.set_viewport_size(size)
        page.emulate_media(media=media)
        assert cut_off(page) == []

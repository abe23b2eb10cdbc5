"""The page by keyboard, in light and dark, and in a narrow window."""

import pytest

from tests.grader.samples import HALF, write_scenario
from tests.harbor_tasks.report.reading import cells, entry, found, lowest_contrast, press
from tests.harbor_tasks.support import record, write_lines


def test_from_the_heat_map_to_an_answer_and_back(visit, example):
    page = visit(example)
    second = cells(page, "#heat-map")[1][0]
    page.focus("#heat-order")
    press(page, "Tab", "ArrowDown", "End", "ArrowRight", "Home", "ArrowRight", "Enter")
    assert (page.input_value("[name=run]"), page.input_value("[name=scenario]")) == ("careful", second)
    assert page.inner_text(":focus") == "Answers"
    assert page.locator("#answers-title").bounding_box()["y"] < 100
    page.go_back()
    page.get_by_role("link", name=f"careful on {second}:").and_(page.locator(":focus")).wait_for()
    press(page, "Tab")
    assert page.locator("#heat-map :focus").count() == 0


def test_search_and_open_by_keyboard(visit, example):
    page = visit(example)
    press(page, "/")
    page.keyboard.type("mm/s")
    assert page.input_value("[name=q]") == "mm/s"
    assert 5 < found(page) < 525
    page.focus("#expand")
    press(page, "Tab", "Enter")
    assert "mm/s" in page.inner_text(".answer[open]:has(.grade)")
    assert entry(page, "Question").count() == 1


def test_long_tables_unfold(visit, example):
    page = visit(example)
    assert page.locator("#missed tbody tr:visible").count() == 12
    page.locator("#concepts .unfold").press("Enter")
    assert page.locator("#missed tbody tr:visible").count() == len(cells(page, "#missed")) > 14


def test_many_scenarios_are_paged_ordered_and_found(report_of, suite, tmp_path):
    for number in range(5, 60):
        write_scenario(suite / f"scenario_{number}", "1", None, f"Question q{number}?")
    records = [record(n, str(int(n != 30 or run == "a")), run) for n in range(5, 60) for run in "ab"]
    page = report_of("rescore", write_lines(tmp_path / "a.jsonl", *records), "-s", suite)
    assert cells(page, "#heat-map")[0][0] == "30"
    page.select_option("#heat-order", "id")
    page.locator("#heat-pager").get_by_role("button", name="Next").press("Enter")
    assert [row[0] for row in cells(page, "#heat-map")] == ["55", "56", "57", "58", "59"]
    page.fill("#heat-find", "Q12")
    assert [row[0] for row in cells(page, "#heat-map")] == ["12"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_both_themes_are_legible(visit, example, scheme):
    page = visit(example, "#answers?scenario=105", color_scheme=scheme)
    page.get_by_role("button", name="Open all").click()
    entry(page, "Flags").first.wait_for()
    page.mouse.move(0, 0)
    assert lowest_contrast(page) >= 4.5

    def is_dark():
        return int(page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")) < 128

    assert is_dark() == (scheme == "dark")
    page.get_by_role("button", name="Dark").click()
    assert is_dark() == (scheme == "light")


@pytest.mark.parametrize("width", [320, 800])
def test_nothing_spills_out_of_a_narrow_window(visit, example, report_of, suite, tmp_path, width):
    records = [record(1, HALF, "m" * 300), record(1, "w" * 900), record("9" * 300)]
    size = {"viewport": {"width": width, "height": 700}}
    answers = write_lines(tmp_path / "a.jsonl", *records)
    for page in (visit(example, **size), report_of("rescore", answers, "-s", suite, **size)):
        assert page.evaluate("document.documentElement.scrollWidth") == width

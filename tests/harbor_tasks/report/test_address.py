"""The page's state is its address: every control survives a reload, a copied link, and Back."""

import json

import pytest

from tests.grader.samples import RUBRIC, write_scenario
from tests.harbor_tasks.report.conftest import QUIET
from tests.harbor_tasks.report.reading import back, cells, found, is_in_sight, press, settle
from tests.harbor_tasks.report.real_size import RUNS, asks
from tests.harbor_tasks.support import cli, record, write_lines

# All that a reader can see or set, as one value.
WHAT_IS_SHOWN = """() => [
    document.querySelector("main").innerText,
    getComputedStyle(document.body).backgroundColor,
    [...document.querySelectorAll("input, select")].map((field) => field.value),
]"""

STEPS = [
    lambda page: page.click("#theme"),
    lambda page: page.fill("#heat-find", "P-2"),
    lambda page: page.select_option("#heat-order", "spread"),
    lambda page: page.click("#heat-pager button:text('Next')"),
    lambda page: page.click("#comparisons .unfold"),
    lambda page: page.click("#concepts .unfold"),
    lambda page: page.fill("#threshold-slider", "20"),
    lambda page: page.select_option("[name=run]", RUNS[3]),
    lambda page: page.select_option("[name=show]", "failed"),
    lambda page: page.select_option("[name=reason]", "missed_concepts"),
    lambda page: page.fill("[name=q]", "the pump"),
    lambda page: page.select_option("[name=order]", "highest"),
    lambda page: page.click("#list-pager button:text('Next')"),
    lambda page: page.click(".answer:nth-child(3) > summary"),
    lambda page: page.click(".raw > summary"),
    lambda page: page.click("#expand"),
]


def test_every_control_is_kept(visit, large):
    page = visit(large)
    seen = [page.evaluate(WHAT_IS_SHOWN)]
    for step in STEPS:
        step(page)
        assert page.evaluate(WHAT_IS_SHOWN) not in seen
        seen.append(page.evaluate(WHAT_IS_SHOWN))
    ways_to_return = {
        "the menu": lambda: page.click("nav a:text('Runs')"),
        "a reload": page.reload,
        "a cell, and Back": lambda: (page.locator("#heat-map .shade a").first.click(), back(page)),
        "another page, and Back": lambda: (page.goto("about:blank"), back(page)),
    }
    for way, go in ways_to_return.items():
        go()
        assert page.evaluate(WHAT_IS_SHOWN) == seen[-1], way
    assert visit(large, "#" + page.url.partition("#")[2]).evaluate(WHAT_IS_SHOWN) == seen[-1]


def test_back_from_a_search_is_the_place_where_you_were(visit, large):
    page = visit(large)
    page.evaluate("scrollTo(0, 1234)")
    press(page, "/")
    page.keyboard.type("unit")
    assert found(page) < 9000
    back(page)
    assert (page.evaluate("scrollY"), found(page)) == (1234, 9000)


def test_back_from_a_cell_drops_its_filter(visit, large):
    page = visit(large)
    page.locator("#heat-map .shade a").first.click()
    assert found(page) == 5
    back(page)
    press(page, "/")
    page.keyboard.type("register")
    assert found(page) == 9000


@pytest.mark.parametrize("width", [1366, 420])
def test_back_twice_is_the_first_cell(visit, large, width):
    page = visit(large, viewport={"width": width, "height": 768})
    first, second = page.locator("#heat-map .shade a").first, page.locator("#heat-map .shade a").last
    first.click()
    second.click()
    for cell in (second, first):
        back(page)
        assert page.get_attribute(":focus", "href") == cell.get_attribute("href")
        assert is_in_sight(cell)
    page.go_forward()
    assert found(page) == 5


def test_back_keeps_the_theme(visit, example):
    page = visit(example)
    page.click("nav a:text('Runs')")
    page.click("#theme")
    back(page)
    page.reload()
    assert page.get_attribute("#theme", "aria-pressed") == "true"


def test_a_dragged_slider_ends_in_the_address(browser, chromium, example):
    """Chromium ignores an address that is rewritten 200 times in 10 seconds, unless a test turns that off."""
    usual = {"args": QUIET, "ignore_default_args": ["--disable-ipc-flooding-protection"]}
    with browser.browser_type.launch(executable_path=chromium, **usual) as plain:
        page = plain.new_page()
        page.goto(example.as_uri())
        page.locator("#threshold-slider").evaluate("""(slider) => {
            for (let move = 0; move <= 390; move++) {
                slider.value = move % 100;
                slider.dispatchEvent(new Event("input"));
            }
        }""")
        assert page.inner_text("#threshold-value") == "0.9"
        page.wait_for_url("**threshold=0.9")


def test_a_suggested_form_leads_to_the_answers_that_it_mended(visit, suite, tmp_path):
    texts = ["Which pump, and what time-ranging?"] * 3 + [
        "Which pump, time-ranging and shift?",
        "Which pump?",
    ]
    answers = write_lines(tmp_path / "a.jsonl", *(record(1, asks(text)) for text in texts))
    command = "rescore", answers, "-s", suite, "--html", tmp_path / "report.html"
    cli(*command)
    page = visit(tmp_path / "report.html")
    page.click("#missed .chip")
    assert page.locator(".score b").all_inner_texts() == ["0.500"] * 3
    rubric = json.loads(json.dumps(RUBRIC).replace('"shift"', '"shift", "Time-ranging"'))
    write_scenario(suite / "scenario_1", rubric=rubric)
    cli(*command)
    page.reload()
    settle(page)
    assert page.locator(".score b").all_inner_texts() == ["1.000"] * 3
    assert is_in_sight(page.locator("#found"))


@pytest.mark.parametrize(
    "fragment", ["run=nobody", "length=1", "item=1", "__proto__=%ff", "run=", "missed=x"]
)
def test_a_filter_that_fits_nothing_says_so_and_can_be_removed(visit, example, fragment):
    page = visit(example, f"#answers?{fragment}")
    assert found(page) == 0
    assert page.is_visible("#none-found")
    page.click("#chips button")
    assert found(page) == page.evaluate("JSON.parse(data.textContent).list.answers.length")


def test_values_that_mean_nothing_give_the_usual_view(visit, example):
    page = visit(example, "#gone?page=-1&sheet=x&threshold=7&sort=x&order=x&open=x&unfold=x&theme=x")
    assert page.evaluate(WHAT_IS_SHOWN) == visit(example).evaluate(WHAT_IS_SHOWN)


def test_a_page_past_the_end_is_the_last(visit, large):
    page = visit(large, "#scenarios?sort=id&sheet=99")
    assert cells(page, "#heat-map")[-1][0] == "150"

"""A report of real size can be read in a laptop's window, on a phone and on paper."""

import io
from unicodedata import normalize

import pytest
from pypdf import PdfReader

from harbor_tasks.report.headings import headings
from tests.grader.samples import RIGHT
from tests.harbor_tasks.report.reading import cells, cut_off, is_in_sight, lowest_contrast, press, settle
from tests.harbor_tasks.report.real_size import A4_INSIDE_MARGINS, LAPTOP, PHONE, RUNS, SCENARIOS
from tests.harbor_tasks.support import record, summary_of

# In points. Chromium shrinks a page that is too wide for the paper.
FULL_SIZE = pytest.approx(7.5, abs=0.01)


def first_font_size(sheet):
    sizes = []
    sheet.extract_text(
        visitor_text=lambda text, scale, _, __, size: text.strip() and sizes.append(size * scale[0])
    )
    return sizes[0]


@pytest.fixture(scope="module")
def summary(large_command):
    return summary_of(*large_command)


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["careful", "terse"], ["[careful]", "[terse]"]),
        (RUNS[:2], ["…/llama-4-maverick-17b-128e-instruct", "…/llama-4-maverick-17b-128e-instruct-[fp8]"]),
        (RUNS[4:6], ["…/llama-[3.3]-70b-instruct", "…/llama-[3.1]-70b-instruct"]),
        ([f"{host}/meta-llama/llama-3-8b" for host in ("groq", "novita")],
         ["[groq]/…/llama-3-8b", "[novita]/…/llama-3-8b"]),
        (["first-provider/second-provider/m", "second-provider/first-provider/m"], None),
        ([f"{'x-' * 50}{n}" for n in "ab"], [f"{'x-' * 10}…{'x-' * 10}[{n}]" for n in "ab"]),
    ],
)  # fmt: skip
def test_headings_keep_what_differs(names, shown):
    marked = ["".join(f"[{s}]" if at % 2 else s for at, s in enumerate(one)) for one in headings(names)]
    assert marked == (shown or names)


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_each_column_is_known_lower_down(visit, large, viewport):
    page = visit(large, viewport=viewport)
    heads = page.locator("#heat-map .run div")
    assert len(set(heads.all_inner_texts())) == len(RUNS)
    assert heads.evaluate_all("all => all.every((head) => head.scrollWidth <= head.clientWidth)")
    page.locator("#heat-map tbody a").first.focus()
    for keys in (["End", *["ArrowDown"] * 45], ["ArrowUp"] * 30):
        press(page, *keys)
        scenario = page.locator("#heat-map tr:has(:focus) th")
        assert all(map(is_in_sight, (page.locator(":focus"), heads.last, scenario)))


def test_a_laptop_shows_every_column(visit, large):
    page = visit(large, viewport=LAPTOP)
    settle(page)
    assert cut_off(page) == []
    assert page.locator(".hint:visible").count() == 0


def test_a_phone_shows_the_main_figures_and_says_where_there_is_more(visit, large):
    page = visit(large, viewport=PHONE)
    settle(page)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert page.locator("#results tbody td:not(:visible)").count() == 0
    assert page.locator("#scenarios .hint").is_visible()
    page.evaluate("document.getElementById('scenarios').hidden = true")
    assert cut_off(page) == []
    assert all(map(is_in_sight, page.locator("nav a").all()))


def test_paper_gets_every_run_row_and_column(visit, large, summary):
    page = visit(large, color_scheme="dark")
    rows = cells(page, "#results") + cells(page, "#comparisons") + cells(page, "#missed")
    for sheet in range(1, 4):
        page.evaluate(f"location.hash = '#?sheet={sheet}'")
        rows += [row[:1] + row[2:] for row in cells(page, "#heat-map")]
    pages = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    printed = "".join(normalize("NFKC", "".join(sheet.extract_text() for sheet in pages)).split())
    assert first_font_size(pages[0]) == FULL_SIZE
    assert len(rows) > SCENARIOS + len(summary["comparisons"]) + 200
    assert [row for row in rows if "".join("".join(row).split()) not in printed] == []


@pytest.mark.parametrize(("scheme", "fragment"), [("dark", ""), ("light", "#?theme=dark")])
def test_paper_is_dark_on_white_and_nothing_is_cut(visit, large, scheme, fragment):
    page = visit(large, fragment, color_scheme=scheme, viewport=A4_INSIDE_MARGINS)
    page.emulate_media(media="print")
    settle(page)
    assert page.locator("#heat-printed .shade:visible").count() == SCENARIOS * len(RUNS)
    assert cut_off(page) == []
    assert min(lowest_contrast(page), lowest_contrast(page, on_bare_paper=True)) >= 4.5


def test_paper_takes_many_runs_in_several_tables_and_names_the_filters(report_on):
    page = report_on(*(record(1, RIGHT, f"{RUNS[0]}-{n}") for n in range(30)))
    page.select_option("[name=show]", "passed")
    page.set_viewport_size(A4_INSIDE_MARGINS)
    page.emulate_media(media="print")
    settle(page)
    assert [table.locator(".run").count() for table in page.locator("#heat-printed table").all()] == [10] * 3
    assert cut_off(page) == []
    assert page.inner_text("#chips") == "show: passed"
    assert first_font_size(PdfReader(io.BytesIO(page.pdf(format="A4"))).pages[0]) == FULL_SIZE


def test_paper_takes_many_categories_in_several_tables(report_on):
    names = [f"preventive-maintenance-{n:02}" for n in range(20)]
    page = report_on(*(record(1, RIGHT, RUNS[0], category=name) for name in names))
    page.set_viewport_size(A4_INSIDE_MARGINS)
    page.emulate_media(media="print")
    assert page.locator("[id^=by-category] th.figure").all_inner_texts() == names
    assert cut_off(page) == []


def test_a_new_threshold_shows_in_each_run(visit, large, summary):
    sides = [(run["before"], run["before"]["after"]) for run in summary["runs"]]
    for row, (before, after) in zip(cells(visit(large), "#change-per-run"), sides, strict=True):
        assert before["pass_rate"] > after["pass_rate"]
        assert f"{before['pass_rate']:.1%} → {after['pass_rate']:.1%}" in row

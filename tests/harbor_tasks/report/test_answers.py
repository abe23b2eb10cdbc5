"""The list of answers: what a card shows, searching, paging, and what is left out."""

import json

import pytest

from harbor_tasks import outputs
from harbor_tasks.report import listing, missed_concepts
from tests.grader.samples import GOLD, HALF, RIGHT, WRONG, write_files, write_scenario
from tests.harbor_tasks.report.reading import cells, entry, found
from tests.harbor_tasks.report.real_size import asks
from tests.harbor_tasks.support import record


@pytest.mark.parametrize(
    "before",
    ["", "😀𝒳😀 ", "Straße ﬁne e\u0301 ", "a\r\nb\r\n", "\ud800 \u202e\x00 ", "<b>&amp;</b> "],
    ids=ascii,
)
def test_matches_are_marked(report_on, before):
    page = report_on(record(1, asks(f"{before}Which Pumps 😀, and what time-range?")))
    assert entry(page, "Answer").locator("mark").all_text_contents() == ["Pumps", "time-range"]


def test_a_card(report_on):
    page = report_on(record(1, HALF), options=("--before-rule", "f1"))
    assert entry(page, "Question").inner_text() == "Is it running hot?"
    assert entry(page, "Gold").inner_text() == GOLD
    assert cells(page, ".checks") == [
        ["machine", '✓found as "pumps"', "pump · blower"],
        ["period", "✕missed", "time range · shift"],
    ]
    assert entry(page, "Before").inner_text() == "0.333, failed: rule f1 → recall; machine now found"
    assert "a.jsonl:1" in entry(page, "From").inner_text()


SET = {"scoring_method": "fcc", "match": "set_f1", "f1_pass_threshold": 0.5}
WEIGHTED = {
    "required_terms": [{"concept": "machine", "any_of": ["pump"], "weight": 3}],
    "optional_terms": ["shift"],
    "forbidden_terms": [{"concept": "guess", "any_of": ["probably", "maybe"]}],
}


@pytest.mark.parametrize(
    ("gold", "files", "answer", "lines"),
    [
        (
            '{"a": 9007199254740993, "b": "x", "c": 10, "d": 1}',
            {},
            '{"a": 9007199254740993, "b": "y", "c": 12.5, "e": 2}',
            [
                ["a", "✓matches 9007199254740993"],
                ["b", '✕expected "x", got "y"'],
                ["c", "✕expected 10, got 12.5, off by 2.5"],
                ["d", "✕missing, expected 1"],
                ["e", "✕extra, got 2"],
            ],
        ),
        (
            '["M1", "M2"]',
            {"scenario_meta.json": SET},
            '["M2", "M3"]',
            [["M1", "✕missing"], ["M2", "✓found"], ["M3", "✕extra"]],
        ),
        (
            GOLD,
            {"groundtruth_eval.json": WEIGHTED},
            asks("Maybe the pump?"),
            [
                ["machine (weight 3)", '✓found as "pump"', "pump"],
                ["shift (optional)", "–missed", "shift"],
                ["guess (forbidden)", '✕found as "Maybe"', "probably · maybe"],
            ],
        ),
    ],
    ids=["values", "a set", "concepts"],
)
def test_every_method_has_its_checks_in_one_table(report_on, suite, gold, files, answer, lines):
    write_files(write_scenario(suite / "scenario_5", gold), {name: json.dumps(files[name]) for name in files})
    assert sorted(cells(report_on(record(5, answer)), ".checks")) == sorted(lines)


def test_the_slider_leaves_the_passes_of_other_methods(report_on, suite):
    write_files(write_scenario(suite / "scenario_5", '["M1", "M2"]'), {"scenario_meta.json": json.dumps(SET)})
    page = report_on(record(1, HALF, "m"), record(5, '["M1"]', "m"), record(3, "28", "m"))
    for step, rate in [("0", "66.7%"), ("100", "33.3%")]:
        page.fill("#threshold-slider", step)
        assert cells(page, "#threshold-rates") == [["m", rate]]


def test_the_slider_rounds_as_the_grader_does(report_on, suite):
    weights = {"pump": 0.1, "shift": 0.7, "valve": 0.2}
    concepts = [{"concept": word, "any_of": [word], "weight": weight} for word, weight in weights.items()]
    write_scenario(suite / "scenario_5", GOLD, {"required_terms": concepts})
    page = report_on(record(5, asks("Which pump, and which shift?")), options=("--threshold", 0.8))
    assert cells(page, "#threshold-rates") == [["m", "100.0%"]]


def test_a_wrong_value_among_very_many_is_shown(report_on, suite):
    write_scenario(suite / "scenario_5", json.dumps([1] * 300))
    page = report_on(record(5, json.dumps([1] * 299 + [2])))
    assert cells(page, ".checks")[0] == ["[299]", "✕expected 1, got 2, off by 1"]
    assert "299 of 300 values match. 200 are shown" in entry(page, "Grade").inner_text()


def test_twelve_lists_of_a_mebibyte(report_on, suite):
    write_scenario(suite / "scenario_5", "[1, 2, 3]")
    page = report_on(*(record(5, f"[{f'{n + 10**14},' * (2**16 - 1)}0]") for n in range(12)))
    page.click(".answer summary")
    assert (found(page), len(cells(page, ".checks"))) == (12, 200)
    assert len(page.content()) < 2**21


def test_a_long_answer_is_flagged_and_cut(report_on):
    page = report_on(record(1, asks("Which pump? " + "It is a long story. " * 2000 + "Which shift?")))
    assert "Cut short here" in entry(page, "Answer").inner_text()
    assert entry(page, "Flags").locator(".badge").all_inner_texts() == ["padded"]
    assert [row[1] for row in cells(page, ".checks")] == ['✓found as "pump"', '✓found as "shift"']


def test_search_and_filters(report_on):
    page = report_on(
        record(1, asks("Which ÉCLAIR pump (P-1)?"), "alpha"),
        record(2, "Thinking of 3.5. " + RIGHT, "alpha"),
        record(2, WRONG, "beta"),
        record(3, "27", "beta"),
    )
    for query, count in {
        "éclair": 1,
        "(p-1)?": 1,
        "pump which": 1,
        '"pump which"': 0,
        '"éclair   pump"': 1,
        "3.5": 1,
        ".*": 0,
        "[\\": 0,
        "loud": 2,
        "beta loud": 1,
        "a.jsonl:4": 1,
        "": 4,
    }.items():
        page.get_by_label("Search").fill(query)
        assert found(page) == count, query
    for name, value, count in [("show", "passed", 3), ("run", "beta", 1), ("scenario", "2", 0)]:
        page.select_option(f"[name={name}]", value)
        assert found(page) == count
    page.get_by_role("button", name="Clear filters").click()
    page.select_option("[name=order]", "lowest")
    page.reload()
    assert page.locator(".score b").all_inner_texts() == ["0.000", "0.500", "1.000", "1.000"]


def test_ten_thousand_answers_are_all_there_and_few_are_drawn(report_on):
    page = report_on(
        *(record(1 + n % 2, asks(f"Which pump, case-{n}?"), f"m{n % 50}") for n in range(10_000))
    )
    assert (found(page), page.locator(".answer").count()) == (10_000, 25)
    page.locator("#list-pager").get_by_role("button", name="Next").click()
    assert "case-25?" in page.locator(".answer").first.inner_text()
    page.get_by_label("Search").fill("case-9999")
    assert "a.jsonl:10000" in entry(page, "From").inner_text()


@pytest.mark.parametrize(
    ("module", "name", "limit"), [(outputs, "MOST_IN_REPORT", 3), (listing, "MOST_BYTES", 35_000)]
)
def test_past_a_limit_the_totals_stay_whole(report_on, monkeypatch, module, name, limit):
    monkeypatch.setattr(module, name, limit)
    page = report_on(*(record(3, "x" * 10_000 + f"\n{27 + n // 4}", "aabbb"[n]) for n in range(5)))
    assert [row[:3:2] for row in cells(page, "#results")] == [["a", "2"], ["b", "3"], ["pooled", "5"]]
    assert cells(page, "#heat-map")[0][6:] == ["1.000", "0.667"]
    assert found(page) == 3
    assert "a.jsonl:3, and leaves out the 2 after" in page.inner_text("#left-out-note")
    assert cells(page, "#left-out") == [["b", "1", "2"]]


def test_the_commands_filters_are_named(report_on):
    page = report_on(record(1, RIGHT), record(1, WRONG), options=("--failed",))
    assert "--failed picked 1 for this list" in page.inner_text("#left-out-note")


def test_a_partial_search_for_suggestions_says_so(report_on, monkeypatch):
    text = "Which pump, and what time-ranging?"
    monkeypatch.setattr(missed_concepts, "MOST_CHARACTERS_SEARCHED", 3 * len(text))
    page = report_on(*[record(1, asks(text))] * 4, record(2, asks(text)))
    assert [row[3].split() for row in cells(page, "#missed")] == [
        ["time-ranging", "×2", "2", "of", "4", "searched"],
        ["time-ranging", "×1"],
    ]

"""Right-to-left text reads in its order, and search sees through typography."""

import json

import pytest

from tests.grader.samples import write_scenario
from tests.harbor_tasks.report.reading import found
from tests.harbor_tasks.report.real_size import asks
from tests.harbor_tasks.support import record

# For each visible text that holds all the words, how far each stands from the left.
PLACES = """(words) => [...document.querySelectorAll("main *")]
    .filter((element) => element.checkVisibility())
    .filter((element) => words.every((word) => element.textContent.includes(word)))
    .filter((element, _, all) => !all.some((other) => other !== element && element.contains(other)))
    .map((element) => words.map((word) => {
        const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
        while (walker.nextNode() && !walker.currentNode.data.includes(word));
        const range = new Range(), start = walker.currentNode.data.indexOf(word);
        range.setStart(walker.currentNode, start);
        range.setEnd(walker.currentNode, start + word.length);
        return range.getBoundingClientRect().x;
    }))"""


@pytest.mark.parametrize(
    ("text", "right_to_left"),
    [
        ("هل المروحة F-301 تهتز الآن؟", ["المروحة", "F-301", "تهتز"]),
        ("F-301 تهتز منذ الصباح", ["F-301", "تهتز", "الصباح"]),
        ("האם המאוורר F-301 רועד?", ["המאוורר", "F-301", "רועד"]),
        ("آیا فن exhaust pump خراب است", ["آیا", "pump", "exhaust", "خراب"]),
        ("She wrote المروحة F-301 تهتز in the log", ["المروحة", "F-301", "تهتز"]),
    ],
    ids=["Arabic", "a tag first", "Hebrew", "Persian with a match", "inside English"],
)
def test_right_to_left_text_keeps_its_order(report_on, suite, text, right_to_left):
    rubric = {"required_terms": ["pump", {"concept": text, "any_of": ["blower"]}]}
    write_scenario(suite / "scenario_5", asks(text), rubric, text)
    write_scenario(suite / "scenario_6", json.dumps({"fan": text}, ensure_ascii=False), None, "Which?")
    answers = [(5, asks(text)), (5, json.dumps({"abstain": text})), (5, text), (6, '{"fan": 1}')]
    page = report_on(*(record(*answer) for answer in answers))
    page.set_viewport_size({"width": 1900, "height": 900})
    places = page.evaluate(PLACES, right_to_left)
    page.click("#expand")
    places += page.evaluate(PLACES, right_to_left)
    assert len(places) >= 14
    assert [one for one in places if one != sorted(one, reverse=True)] == []


def test_each_line_has_its_own_direction(report_on):
    page = report_on(record(1, asks("This is what the log says of the pump:\nF-301 تهتز")))
    assert page.locator(".said > *").evaluate_all(
        "lines => lines.map((line) => getComputedStyle(line).direction)"
    ) == ["ltr", "rtl"]


SPELLINGS = [
    ("doesn't", "doesn’t"),
    ("isn't", "isnʼt"),
    ("F-301", "F‑301"),
    ("3-5", "3–5"),
    ("-7", "−7"),
    ("wait...", "wait…"),
    ('"12 bar"', "12\u00a0bar"),
    ("bearing", "bear\u00ading"),
    ("impeller", "impel\u200bler"),
    ("filter", "ﬁlter"),
    ("p102", "Ｐ１０２"),
    ("m3", "m³"),
    ("1/2", "½"),
    ("cafe", "Café"),
    ("STRASSE", "Straße"),
    ("οδοσ", "ΟΔΟΣ"),
    ("مضخة", "مِضَـخَّة"),
]


@pytest.mark.parametrize("escaped", [False, True], ids=["as text", "as JSON escapes in the wrong mode"])
def test_search_finds_either_spelling_by_either(report_on, escaped):
    texts = [f"See {spelling.strip(chr(34))} here" for pair in SPELLINGS for spelling in pair]
    page = report_on(*(record(1, json.dumps({"abstain": text}) if escaped else asks(text)) for text in texts))
    for typed, printed in SPELLINGS:
        for query in (typed, f"“{printed}”"):
            page.fill("[name=q]", f'{query} "see"')
            underlined = page.evaluate("""[...CSS.highlights.get("search")]
                .map((hit) => hit.startContainer.data.slice(hit.startOffset, hit.endOffset))""")
            assert (found(page), printed in underlined) == (2, True), query


def test_the_heat_map_is_searched_the_same_way(report_on, suite):
    write_scenario(suite / "scenario_5", "1", None, "Why doesn’t F‑301 start?")
    page = report_on(record(1), record(5))
    page.fill("#heat-find", "doesn't f-301")
    assert page.locator("#heat-map tbody th").all_inner_texts() == ["5"]

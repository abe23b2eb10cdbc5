"""One answer as the data that `scripts/card.js` draws. Every text in it is ready to show."""

import json
from typing import Any

from grader import Scenario
from grader.explain import reason_in_words
from grader.grades import Check
from grader.text.printable import one_line
from harbor_tasks.analysis.excerpts import Excerpt
from harbor_tasks.render.highlight import segments
from harbor_tasks.render.tables import number
from harbor_tasks.report.text import visible
from harbor_tasks.results.result import Result

MOST_FIELDS = 200
_LONGEST_VALUE = 300
_LONGEST_GOLD = 5000


def card(excerpt: Excerpt, forms: list[str]) -> dict[str, Any]:
    """`forms` were suggested from this answer. What does not apply is left out."""
    result = excerpt.result
    saved, grade, before = result.saved, result.grade, result.before
    text, score = grade.text if grade else None, result.scored.score if result.scored else None
    data = {
        "score": score,
        "shown": number(score),
        "guarded": grade and grade.flags and number(grade.guarded),
        "flags": [[visible(flag), visible(evidence)] for flag, evidence in result.flags],
        # Matches are at the odd places. Cutting here spares the page from counting code points.
        "text": text and [visible(part) for part, _ in segments(text, result.checks)],
        "said": [visible(_said(text, one.span)) for one in result.checks if text and one.role != "value"],
        "answer": visible(saved.text or ""),
        "cut": excerpt.is_cut,
        "fields": _fields([check for check in result.checks if check.role == "value"]),
        "forms": list(map(visible, forms)),
        "before": before and result.change and [number(before.score), before.passed, visible(result.change)],
        "origin": visible(saved.origin + (f" ({saved.source})" if saved.source else "")),
    }
    return {name: value for name, value in data.items() if value or (name == "score" and value is not None)}


def outcome(result: Result) -> tuple[Any, ...]:
    """What many answers share: the reason in words, the signature, and each concept with its state."""
    if result.scored is None:
        return visible(f"Unscored: {result.reason}. {result.detail or ''}"), None, ()
    if (grade := result.grade) is None:
        return "Only the reward is recorded. The rescore command gives the reasons.", None, ()
    missed = "not looked for" if grade.text is None else "missed"
    concepts = tuple(
        (visible(check.name), check.is_scored, "found" if check.span else missed)
        for check in grade.checks
        if check.role != "value"
    )
    sentence = reason_in_words(grade)
    if len(grade.checks) - len(concepts) > MOST_FIELDS:
        sentence += f" {MOST_FIELDS} are shown, wrong ones first."
    if grade.rule == "extracted":
        sentence += " The terms were extracted from the gold."
    return visible(sentence), visible(str(grade.signature)), concepts


def setting(question: object, scenario: Scenario | None) -> dict[str, Any]:
    """The question, the gold, and the name and forms of each concept in the rubric."""
    concepts = (*scenario.required, *scenario.optional) if scenario else ()
    return {
        "question": visible(str(question or "").strip()),
        "gold": scenario and one_line(scenario.gold_text, _LONGEST_GOLD),
        "rubric": [[visible(one.name), [visible(form.text) for form in one.forms]] for one in concepts],
    }


def _said(text: str, span: tuple[int, int] | None) -> str:
    return text[span[0] : span[1]] if span else ""


def _fields(fields: list[Check]) -> list[list[Any]]:
    if len(fields) > MOST_FIELDS:
        fields = sorted(fields, key=lambda field: field.held)[:MOST_FIELDS]
    return [
        [
            one_line(field.name or "answer", _LONGEST_VALUE),
            field.held,
            *(_value(side) for side in (field.expected, field.got)),
        ]
        for field in fields
    ]


def _value(value: object) -> str:
    return one_line(json.dumps(value, ensure_ascii=False), _LONGEST_VALUE)

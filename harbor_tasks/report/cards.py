"""One answer as the data that `scripts/card.js` draws. Every text in it is ready to show."""

import json
from typing import Any

from grader import Scenario
from grader.explain import reason_in_words
from grader.text.printable import one_line
from harbor_tasks.render.highlight import segments
from harbor_tasks.render.tables import number
from harbor_tasks.report.text import visible
from harbor_tasks.results.rows import Row
from harbor_tasks.sources.recorded import grade_from_json

MOST_FIELDS = 200
_LONGEST_VALUE = 300
_LONGEST_GOLD = 5000


def card(row: Row, forms: list[str]) -> dict[str, Any]:
    """`forms` were suggested from this answer. What does not apply is left out."""
    text, before = row["text"], row["before"]
    data = {
        "score": row["score"],
        "shown": number(row["score"]),
        "guarded": row["flags"] and number(row["guarded"]),
        "flags": [[visible(flag["flag"]), visible(flag["evidence"])] for flag in row["flags"] or ()],
        # Matches are at the odd places. Cutting here spares the page from counting code points.
        "text": text and [visible(part) for part, _ in segments(text, row["concepts"])],
        "said": [visible(_said(text, concept["span"])) for concept in row["concepts"] or () if text],
        "answer": visible(row["answer"] or ""),
        "cut": row["cut"],
        "fields": _fields(row["fields"] or []),
        "forms": list(map(visible, forms)),
        "before": row["change"] and [number(before["score"]), before["passed"], visible(row["change"])],
        "origin": visible(row["origin"] + (f" ({row['source']})" if row["source"] else "")),
    }
    return {name: value for name, value in data.items() if value or (name == "score" and value is not None)}


def outcome(row: Row) -> tuple[Any, ...]:
    """What many answers share: the verdict, the signature, and each concept with its state."""
    if row["score"] is None:
        return visible(f"Unscored: {row['reason']}. {row['detail'] or ''}"), None, ()
    if row["rule"] is None:
        return "Only the reward is recorded. The rescore command gives the reasons.", None, ()
    missed = "not looked for" if row["text"] is None else "missed"
    concepts = tuple(
        (visible(concept["concept"]), concept["required"], "found" if concept["covered"] else missed)
        for concept in row["concepts"] or ()
    )
    sentence = reason_in_words(grade_from_json(row))
    if len(row["fields"] or ()) > MOST_FIELDS:
        sentence += f" {MOST_FIELDS} are shown, wrong ones first."
    if row["rule"] == "extracted":
        sentence += " The terms were extracted from the gold."
    return visible(sentence), visible(row["signature"]), concepts


def setting(question: object, scenario: Scenario | None) -> dict[str, Any]:
    """The question, the gold, and the name and forms of each concept in the rubric."""
    concepts = (*scenario.required, *scenario.optional) if scenario else ()
    return {
        "question": visible(str(question or "").strip()),
        "gold": scenario and one_line(scenario.gold_text, _LONGEST_GOLD),
        "rubric": [[visible(one.name), [visible(form.text) for form in one.forms]] for one in concepts],
    }


def _said(text: str, span: list[int] | None) -> str:
    return text[span[0] : span[1]] if span else ""


def _fields(fields: list[dict[str, Any]]) -> list[list[Any]]:
    if len(fields) > MOST_FIELDS:
        fields = sorted(fields, key=lambda field: field["match"])[:MOST_FIELDS]
    return [
        [
            one_line(field["path"] or "answer", _LONGEST_VALUE),
            field["match"],
            *(_value(field[side]) for side in ("expected", "got")),
        ]
        for field in fields
    ]


def _value(value: object) -> str:
    return one_line(json.dumps(value, ensure_ascii=False), _LONGEST_VALUE)

"""`reward-details.json`: a grade in the shape that `harbor view` draws."""

from __future__ import annotations

import json

from grader.explain import check_in_words, flag_lines, reason_in_words
from grader.grades import Check, Grade
from grader.text.printable import one_line

_MOST_CRITERIA = 200
_DESCRIPTIONS = {
    "required": "Required concept",
    "optional": "Optional concept, not scored",
    "forbidden": "Forbidden term",
    "value": "Value of a structured answer",
}


def reward_details(grade: Grade) -> dict[str, object]:
    return {
        "reward": {
            "kind": "programmatic",
            "score": grade.reward,
            "warnings": ([] if grade.reason == "graded" else [reason_in_words(grade)]) + flag_lines(grade),
            "criteria": [_criterion(check, grade) for check in grade.checks[:_MOST_CRITERIA]],
        }
    }


def _criterion(check: Check, grade: Grade) -> dict[str, object]:
    said = grade.text[slice(*check.span)] if grade.text and check.span else None
    return {
        "name": check.name or "answer",
        "value": float(check.held),
        "weight": check.weight if check.is_scored else 0,
        "raw": one_line(json.dumps(check.got, ensure_ascii=False), 60) if check.role == "value" else said,
        "description": _DESCRIPTIONS[check.role],
        "reasoning": check_in_words(check, grade),
    }

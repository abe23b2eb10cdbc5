"""Put a grade into words, for the verifier's output, Harbor's viewer and the terminal."""

from __future__ import annotations

import json

from grader.printable import one_line
from grader.result import Grade

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_REFUSALS = {
    "no_answer": "There is no answer.",
    "too_large": "The answer is past a limit: 1 MiB, 100 levels deep, or 256 MiB for the log that holds it.",
    "not_an_object": "The answer holds no whole JSON object.",
    "several_keys": "The answer has more than one top-level key.",
}
_MOST_LINES = 12
_MOST_CRITERIA = 200


def verdict(grade: Grade) -> str:
    """Why the score is what it is, in one sentence."""
    if grade.reason == "wrong_mode":
        given = "no key" if grade.mode is None else f"the key {one_line(grade.mode, 40)!r}"
        return f"Wrong mode: the answer has {given}, and the gold is {grade.expected_mode}."
    if grade.reason != "graded":
        return _REFUSALS[grade.reason]
    if grade.fields is not None:
        return f"{sum(field['match'] for field in grade.fields)} of {len(grade.fields)} values match."
    covered = [concept["covered"] for concept in grade.concepts or () if concept["required"]]
    return f"Right mode ({grade.mode}); {sum(covered)} of {len(covered)} required concepts covered."


def criteria(grade: Grade) -> list[dict[str, Any]]:
    """What was checked, in the shape that `harbor view` draws."""
    found = []
    for concept in (grade.concepts or ())[:_MOST_CRITERIA]:
        said = grade.text[slice(*concept["span"])] if grade.text and concept["covered"] else None
        missed = "not looked for" if grade.text is None else "missed"
        found.append(
            {
                "name": concept["concept"],
                "value": float(concept["covered"]),
                "weight": int(concept["required"]),
                "raw": said,
                "description": "Required concept" if concept["required"] else "Optional concept, not scored",
                "reasoning": missed if said is None else f'found as "{one_line(said, 60)}"',
            }
        )
    for field in (grade.fields or ())[:_MOST_CRITERIA]:
        expected, got = (
            one_line(json.dumps(field[side], ensure_ascii=False), 60) for side in ("expected", "got")
        )
        found.append(
            {
                "name": field["path"] or "answer",
                "value": float(field["match"]),
                "weight": 1,
                "raw": got,
                "description": "Value of a structured answer",
                "reasoning": f"matches {expected}" if field["match"] else f"expected {expected}, got {got}",
            }
        )
    return found


def flag_lines(grade: Grade) -> list[str]:
    return [f"Flagged {flag['flag']}: {one_line(flag['evidence'], 200)}" for flag in grade.flags]


def explanation(grade: Grade, most_lines: int = _MOST_LINES) -> list[str]:
    """The score, the verdict, each concept or value, and any flags. Safe to print."""
    guarded = f", guarded {grade.guarded:.3f}" if grade.flags else ""
    lines = [
        f"Scenario {one_line(grade.scenario_id)}: score {grade.score:.3f}{guarded}, "
        f"{'passed' if grade.passed else 'not passed'} ({grade.signature})",
        verdict(grade),
    ]
    if grade.rule == "extracted" and not grade.signature.startswith("extracted"):
        lines.append("The rubric has no required_terms, so terms were extracted from the gold.")
    checks = criteria(grade) if grade.reason == "graded" or grade.text else []
    for check in checks[:most_lines]:
        name = one_line(check["name"], 60) + ("" if check["weight"] else " (optional)")
        lines.append(f"  {'+' if check['value'] else '-'} {name}: {check['reasoning']}")
    if len(checks) > most_lines:
        lines.append(f"  ... and {len(grade.concepts or grade.fields or ()) - most_lines} more")
    return lines + flag_lines(grade)

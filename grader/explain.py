"""Put a grade into words, for the verifier's output, Harbor's viewer, the terminal and the report."""

from __future__ import annotations

import json

from grader.grades import ANSWER_IS_NULL, GOLD_IS_NULL, Check, Grade
from grader.text.printable import one_line

_REFUSALS = {
    "no_answer": "There is no answer.",
    "too_large": "The answer is past a limit: 1 MiB, 100 levels deep, or 256 MiB for the log that holds it.",
    "not_an_object": "The answer holds no whole JSON object.",
    "not_found": "The answer offers no value of the gold's shape.",
    "several_keys": "The answer has more than one top-level key.",
}
_MOST_LINES = 12
_WIDTH = 60


def reason_in_words(grade: Grade) -> str:
    """Why the score is what it is, in one sentence."""
    if grade.reason == "wrong_mode":
        given = "no key" if grade.mode is None else f"the key {one_line(grade.mode, 40)!r}"
        return f"Wrong mode: the answer has {given}, and the gold is {grade.expected_mode}."
    if grade.reason == "forbidden_term":
        names = [check.name for check in grade.checks if check.role == "forbidden" and not check.held]
        return f"The answer holds a forbidden term: {one_line(', '.join(names), 120)}."
    if grade.reason != "graded":
        return _REFUSALS.get(grade.reason, f"Not graded: {one_line(grade.reason, 40)}.")
    counted = [check.held for check in grade.checks if check.role in ("required", "value")]
    held, failed = grade.left_out or (0, 0)
    share = f"{sum(counted) + held:,} of {len(counted) + held + failed:,}"
    if grade.mode_match:
        return f"Right mode ({grade.mode}); {share} required concepts covered."
    if grade.text is not None:
        return f"Mode ignored; {share} required concepts covered."
    return f"{share} values match."


def check_label(check: Check, width: int = _WIDTH) -> str:
    """A check's name, with what sets it apart from the usual."""
    aside = f" ({check.role})" if check.role in ("optional", "forbidden") else ""
    aside = aside or ("" if check.weight == 1 else f" (weight {check.weight:g})")
    return one_line(check.name or "answer", width) + aside


def check_in_words(check: Check, grade: Grade, width: int = _WIDTH) -> str:
    """What came of a check, such as `found as "pumps"` or `expected 3, got 4`."""
    if check.role != "value":
        if check.span and grade.text:
            return f'found as "{one_line(grade.text[slice(*check.span)] or str(check.got), width)}"'
        return "not looked for" if grade.text is None else "absent" if check.held else "missed"
    allowed = (
        "" if check.note in (None, GOLD_IS_NULL, ANSWER_IS_NULL) else f" ({one_line(str(check.note), 500)})"
    )
    return _values_in_words(check, width) + allowed


def flag_lines(grade: Grade) -> list[str]:
    return [f"Flagged {flag}: {one_line(evidence, 200)}" for flag, evidence in grade.flags]


def explanation(grade: Grade, most_lines: int = _MOST_LINES) -> list[str]:
    """The score, its reason, each check and any flags, as lines that are safe to print."""
    guarded = f", guarded {grade.guarded:.3f}" if grade.flags else ""
    lines = [
        f"Scenario {one_line(grade.scenario_id)}: score {grade.score:.3f}{guarded}, "
        f"{'passed' if grade.passed else 'not passed'} ({grade.signature})",
        reason_in_words(grade),
    ]
    if grade.rule == "extracted" and grade.signature.rule != "extracted":
        lines.append("The rubric has no required_terms, so terms were extracted from the gold.")
    checks = grade.checks if grade.reason == "graded" or grade.text else ()
    if len(checks) > most_lines:
        checks = tuple(sorted(checks, key=lambda check: check.held or check.role == "optional"))
    for check in checks[:most_lines]:
        lines.append(f"  {'+' if check.held else '-'} {check_label(check)}: {check_in_words(check, grade)}")
    if len(checks) > most_lines:
        lines.append(f"  ... and {len(checks) + sum(grade.left_out or ()) - most_lines:,} more")
    return lines + flag_lines(grade)


def _values_in_words(check: Check, width: int) -> str:
    expected, got = (one_line(_as_json(side, check), width) for side in (check.expected, check.got))
    # A set's item is named after itself.
    is_item = check.name in (str(check.expected), str(check.got)) and check.name != "None"
    if not check.held and check.got is None and check.note != ANSWER_IS_NULL:
        return "missing" if is_item else f"missing, expected {expected}"
    if not check.held and check.expected is None and check.note != GOLD_IS_NULL:
        return "extra" if is_item else f"extra, got {got}"
    off_by = None if expected == got else _off_by(check.expected, check.got)
    if check.held and not off_by:
        return "found" if is_item else f"matches {expected}"
    return f"expected {expected}, got {got}" + (f", off by {off_by}" if off_by else "")


def _as_json(side: object, check: Check) -> str:
    """A whole set is kept as the text of its JSON already."""
    if check.note and isinstance(side, str) and side.startswith("["):
        return side
    return json.dumps(side, ensure_ascii=False)


def _off_by(expected: object, got: object) -> str | None:
    from grader.answers.equality import difference

    amount = difference(str(expected), str(got))
    return format(abs(amount), ",.0f" if 1e5 <= abs(amount) < 1e15 else "g") if amount else None

"""The short text that an answer offers."""

from __future__ import annotations

import re

from grader.answers.equality import equal
from grader.answers.markup import without_markup
from grader.answers.statements import Statement, from_last_plain_statement, statements
from grader.answers.values import NO_VALUE, Hedge

# What joins two statements into a hedge, as in "\boxed{No} or \boxed{Yes}".
_JOINER = r"(?i)(?:,? or(?: maybe)?(?: the)?|[}>] ?(?:and|,|/)) ?\Z"
_LONGEST_JOINER = 20


def find_text(gold: object, text: str) -> tuple[object, bool]:
    """The rest of the last statement's line, else the whole text; and whether it is clearly offered.

    A text that equals the gold is taken whole, as the gold itself may read like a statement.
    """
    prose = without_markup(text).strip()
    has_lines = "\n" in str(gold)
    if equal(gold, text):
        return text, _is_bare_answer(gold, prose)
    if value := stated_text(from_last_plain_statement(prose), has_lines) or stated_text(prose, has_lines):
        return value, True
    if "\n" in prose and not has_lines:
        headings = (_rest(prose, one, has_lines) for one in statements(prose) if one.kind == "hashes")
        return next(filter(None, headings), NO_VALUE), False
    return text or NO_VALUE, _is_bare_answer(gold, prose)


def stated_text(prose: str, has_lines: bool) -> str | None:
    """What the last statement holds, or a Hedge. A `####` with lines after it may only be a heading."""
    last_line = prose.rfind("\n")
    last_first = (one for one in statements(prose) if one.kind != "hashes" or one.start > last_line)
    for statement in last_first:
        value = _rest(prose, statement, has_lines)
        if not value.strip(".…*_\"'"):
            continue
        before = prose[max(0, statement.marker_start - _LONGEST_JOINER) : statement.marker_start]
        earlier = next(last_first, None) if before and re.search(_JOINER, before) else None
        if earlier and not equal(value, _rest(prose, earlier, has_lines)):
            return Hedge(prose[earlier.marker_start : statement.start] + value)
        return value
    return None


def _rest(prose: str, statement: Statement, has_lines: bool) -> str:
    stated = prose[statement.start : statement.end]
    return (stated if has_lines else stated.partition("\n")[0]).strip()


def _is_bare_answer(gold: object, prose: str) -> bool:
    """A bare answer is as long as the gold, and no sentence: "Done." closes many a trajectory."""
    return len(prose.split()) == len(str(gold).split()) and not prose.endswith((".", "!"))

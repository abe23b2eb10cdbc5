"""The short text that an answer offers."""

from __future__ import annotations

from grader.answers.markup import without_markup
from grader.answers.statements import statements
from grader.answers.values import NO_VALUE


def find_text(gold: str, text: str) -> tuple[object, bool]:
    """The rest of the last statement's line, else the whole text; and whether it is clearly offered.

    The gold gives only its shape: how many words it has, and whether several lines.
    """
    prose = without_markup(text).strip()
    under_a_heading = None
    for statement in statements(prose):
        stated = prose[statement.start : statement.end]
        value = (stated if "\n" in gold else stated.partition("\n")[0]).strip()
        if statement.kind == "hashes" and prose.find("\n", statement.start) >= 0:
            under_a_heading = under_a_heading or value  # With lines after it, it may only be a heading.
        elif value.strip(".*_"):
            return value, True
    if "\n" in prose and "\n" not in gold:
        return under_a_heading or NO_VALUE, False
    return text or NO_VALUE, is_bare_answer(gold, prose)


def is_bare_answer(gold: str, message: str) -> bool:
    """A bare answer is as long as the gold, and no sentence: "Done." closes many a trajectory."""
    return len(message.split()) == len(gold.split()) and not without_markup(message).endswith((".", "!"))

"""The value that an answer offers for a gold, or the reason that it offers none."""

from __future__ import annotations

from typing import NamedTuple

from grader.answers.shapes import find_like
from grader.answers.values import NO_VALUE, is_too_deep


class Offered(NamedTuple):
    """With any reason but `graded`, `value` is NO_VALUE."""

    value: object
    reason: str


def offered_for(gold: object, answer: str) -> Offered:
    value = find_like(gold, answer)[0] if answer else NO_VALUE
    if is_too_deep(value):
        return Offered(NO_VALUE, "too_large")
    return Offered(value, "not_found" if value is NO_VALUE else "graded")

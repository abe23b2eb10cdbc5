"""The answer that shows a tolerance to be too wide: 0 for every number."""

from __future__ import annotations

from grader.answers.equality import as_number
from grader.answers.values import Number, Object, to_json

TOO_WIDE = "The tolerance is so wide that an answer of 0 passes."


def zero_answers(gold: object) -> list[str]:
    """Empty if the gold has no number but 0."""
    zeroed = to_json(_zeroed(gold))
    return [] if zeroed == to_json(gold) else [zeroed]


def _zeroed(value: object) -> object:
    if isinstance(value, Object):
        return Object([(key, _zeroed(child)) for key, child in value.pairs])
    if isinstance(value, list):
        return [_zeroed(child) for child in value]
    return Number("0") if as_number(value) else value

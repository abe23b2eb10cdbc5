"""The span of numbers that a gold allows: a range in its text, or an interval between two of its keys."""

from __future__ import annotations

import re
from typing import NamedTuple

from grader.answers.equality import as_number, as_quantity, difference
from grader.answers.numbers import SCALE
from grader.bounds import is_within

_NUMBER = r"(?<!\w)([-+−–]?[$€£]?(?:\d+(?:,\d{3})*(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?)"
_UNIT = r"[^\d\s]*?\s*(?:[^\d\s]+\s+)??"
_LAST_UNIT = r" ?[^\s.,;)]*"
_LOW = r"\b(?:min|minimum|lower|start)\W?\s*[=:]\s*"
_HIGH = r"\b(?:max|maximum|upper|end)\W?\s*[=:]\s*"
_RANGES = (
    rf"{_NUMBER}{_UNIT}(?:[-‐‑–—−]|\.{{2,3}}|…|\bto|\bthrough)\s*{_NUMBER}",
    rf"\bbetween\s+{_NUMBER}{_UNIT}and\s+{_NUMBER}",
    rf"{_LOW}{_NUMBER}\D*?{_HIGH}{_NUMBER}",
    rf"{_HIGH}{_NUMBER}\D*?{_LOW}{_NUMBER}",
)
_LONGEST_RANGE = 200
_INTERVAL_KEYS = (
    *((f"start{suffix}", f"end{suffix}") for suffix in ("", "_point", "_time", "_timestamp")),
    *((f"lower{suffix}", f"upper{suffix}") for suffix in ("", "_bound")),
    ("min", "max"),
    ("minimum", "maximum"),
    ("range_start", "range_end"),
)


class Span(NamedTuple):
    """`last` is the last end as it is written, with any sign or unit."""

    low: float
    high: float
    last: object

    def holds(self, got: object) -> bool:
        """A number may leave out the span's sign or unit, but may not have another."""
        number, quantity = as_number(got), as_quantity(got)
        if number is None or quantity is None:
            return False
        if (quantity.sign or quantity.unit) and difference(self.last, got) is None:
            return False
        nearest = min(max(number, self.low), self.high)
        return is_within(number - nearest, 0, nearest)


def range_in(gold: object) -> Span | None:
    """A text with just two numbers, joined as a range. A date is none, nor is `2 to 3 million`."""
    if isinstance(gold, str) and len(gold) <= _LONGEST_RANGE and as_number(gold) is None:
        for pattern in _RANGES:
            if found := re.fullmatch(rf"(?is)\D*?{pattern}\D*", gold):
                if any(re.match(SCALE, gold[found.end(end) :]) for end in (1, 2)):
                    return None
                with_unit = found[2] + re.findall(_LAST_UNIT, gold[found.end(2) :])[0]
                return _span(found[1], found[2] if as_number(with_unit) is None else with_unit)
    return None


def interval_for(key: str, siblings: dict[str, object]) -> Span | None:
    """The span between a key such as `start` and its sibling `end`."""
    values = {name.strip().lower(): value for name, value in siblings.items()}
    for names in _INTERVAL_KEYS:
        if key.strip().lower() in names:
            return _span(*map(values.get, names))
    return None


def _span(first: object, last: object) -> Span | None:
    one, other = as_number(first), as_number(last)
    return None if one is None or other is None else Span(min(one, other), max(one, other), last)

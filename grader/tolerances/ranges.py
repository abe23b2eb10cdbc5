"""The span of numbers that a gold allows: a range in its text, or an interval between two of its keys."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from grader.answers.equality import as_number
from grader.bounds import is_within

_NUMBER = r"(?<!\w)([-+−–]?[$€£]?(?:\d+(?:,\d{3})*(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?)"
_UNIT = r"[^\d\s]*?\s*(?:[^\d\s]+\s+)??"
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
    low: float
    high: float

    def holds(self, number: float) -> bool:
        nearest = min(max(number, self.low), self.high)
        return is_within(number - nearest, 0, nearest)


def range_in(gold: object) -> Span | None:
    """A text with just two numbers, joined as a range. A date has three, so it is none."""
    if isinstance(gold, str) and len(gold) <= _LONGEST_RANGE and as_number(gold) is None:
        for pattern in _RANGES:
            if found := re.fullmatch(rf"(?is)\D*?{pattern}\D*", gold):
                return _span(found.groups())
    return None


def interval_for(key: str, siblings: dict[str, object]) -> Span | None:
    """The span between a key such as `start` and its sibling `end`."""
    values = {name.strip().lower(): value for name, value in siblings.items()}
    for names in _INTERVAL_KEYS:
        if key.strip().lower() in names:
            return _span(map(values.get, names))
    return None


def _span(ends: Iterable[object]) -> Span | None:
    first, second = map(as_number, ends)
    return None if first is None or second is None else Span(min(first, second), max(first, second))

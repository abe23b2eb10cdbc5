"""Timestamps that lie within some seconds of each other."""

from __future__ import annotations

import re
from datetime import datetime

from grader.answers.equality import comparable

_TIMESTAMP = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:t(\d\d):(\d\d)(?::(\d\d))?)?", re.ASCII)


def as_seconds(value: object) -> float | None:
    """The time of `YYYY-MM-DD`, with or without `THH:MM` or `THH:MM:SS`. A date is midnight."""
    text = comparable(value) if isinstance(value, str) else None
    if not isinstance(text, str) or not (found := _TIMESTAMP.fullmatch(text)):
        return None
    year, month, day, hour, minute, second = map(int, found.groups("0"))
    try:
        return (datetime(year, month, day, hour, minute, second) - datetime.min).total_seconds()
    except ValueError:
        return None


def seconds_apart(gold: object, got: object) -> float | None:
    """None unless both are timestamps."""
    first, second = as_seconds(gold), as_seconds(got)
    return None if first is None or second is None else abs(first - second)

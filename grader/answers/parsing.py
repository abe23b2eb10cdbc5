"""Parse JSON or a Python literal into `values`."""

from __future__ import annotations

import json

from grader.answers.values import NO_VALUE, Number, Object

_decoder = json.JSONDecoder(
    strict=False, object_pairs_hook=Object, parse_int=Number, parse_float=Number, parse_constant=Number
)
_CLOSERS = {"{": "}", "[": "]", "(": ")", '"': "\"'", "'": "\"'"}
# How a number, a constant and a string with a prefix begin.
_BARE_STARTS = (*"0123456789+-.ru", "true", "false", "null", "True", "False", "None", "NaN", "Infinity")


def whole_value(text: str, *, join_strings: bool = True) -> object:
    """Parse text that is one JSON value or Python literal from end to end; else NO_VALUE."""
    text = text.strip().lstrip("\ufeff").lstrip()
    closers = _CLOSERS.get(text[:1])
    if (text[-1] not in closers) if closers else (" " in text or not text.startswith(_BARE_STARTS)):
        return NO_VALUE
    value, end = read_json(text, 0)
    if value is NO_VALUE:
        from grader.answers.literals import read_literal

        value, end = read_literal(text, 0, join_strings=join_strings)
    return value if end == len(text) else NO_VALUE


def read_json(text: str, position: int) -> tuple[object, int]:
    """The JSON value at `position` and its end, or NO_VALUE. A failure takes time in all the text before."""
    try:
        return _decoder.raw_decode(text, position)
    except (ValueError, RecursionError):
        return NO_VALUE, position


def file_value(text: str) -> object:
    """The value of a suite's file, which may have been pasted with its code fence; or NO_VALUE."""
    return whole_value(without_fence(text), join_strings=False)


def without_fence(text: str) -> str:
    """Trim a text, and take off a code fence that encloses all of it."""
    text = text.strip()
    if len(text) < 6 or text[:3] not in ("```", "~~~") or not text.endswith(text[:3]):
        return text
    inside = text.strip(text[0])
    language, _, rest = inside.partition("\n")
    return (rest if rest.strip() and (language.strip() or "text").isidentifier() else inside).strip()

"""Find the object that is an answer's final word."""

from __future__ import annotations

import re
from collections.abc import Callable

from grader.answers.parsing import whole_value
from grader.answers.values import NO_VALUE, Object, children

MODES = ("clarification", "abstain", "response")
_PLACEHOLDER = r"(?:<[^<>]+>|\.{3}|…)(?:<[^<>]+>|[.…\s])*"


def as_mode(key: str) -> str:
    return key.strip().lower()


def has_mode(value: object) -> bool:
    return isinstance(value, Object) and any(as_mode(key) in MODES for key, _ in value.pairs)


def only_mode(value: object) -> str | None:
    """The key of an object that has just one, if that is a mode."""
    key = as_mode(value.pairs[0][0]) if isinstance(value, Object) and len(value.pairs) == 1 else None
    return key if key in MODES else None


def offers_mode(message: str) -> bool:
    """Whether a message's object has a mode among its keys, and is more than the format's template."""
    if "{" not in message or not any(map(message.lower().__contains__, MODES)):
        return False
    found = find_object(message)
    return has_mode(found) and not is_template(found)


def is_template(value: object) -> bool:
    """Whether an object or a list only shows a format: all its values are such as `"..."` or `"<reason>"`."""
    pending = list(children(value))
    has_values = bool(pending)
    while pending:
        item = pending.pop()
        if branches := children(item):
            pending += branches
        elif not (
            isinstance(item, str) and item.startswith(("<", ".", "…")) and re.fullmatch(_PLACEHOLDER, item)
        ):
            return False
    return has_values


def find_object(text: str, preferred: Callable[[Object], bool] = has_mode) -> object:
    """The whole text's value, else the last preferred top-level object, else the last; or NO_VALUE."""
    value = whole_value(text)
    if value is not NO_VALUE or "{" not in text:
        return value
    from grader.answers.reasoning import scan

    objects = [found for found, _, _ in scan(text)[1] if isinstance(found, Object)]
    objects = [found for found in objects if not is_template(found)] or objects
    return next(filter(preferred, reversed(objects)), objects[-1] if objects else NO_VALUE)

"""Add a form to a rubric's text, and leave every other character as it is."""

import json
import re
from typing import NamedTuple

from grader.answers.literals import read_literal
from grader.answers.values import NO_VALUE, Object

_SPACE = re.compile(r"[\s\ufeff]*")


class _Member(NamedTuple):
    """An item of a list or an object. It begins at `start`, with its key if it has one."""

    key: object
    value: object
    start: int
    value_start: int
    end: int


def with_form(text: str, position: int, form: str) -> str:
    """Add `form` to `required_terms[position]`. Raise LookupError if the text has no such entry."""
    entry = _members(text, _fields(text, text.find("{"))["required_terms"].value_start)[position]
    if not isinstance(entry.value, Object):
        old = text[entry.start : entry.end]
        name = old if old.endswith(('"', "'")) else json.dumps(str(entry.value))
        new = f'{{"concept": {name}, "any_of": [{old}, {_quoted(form, text)}]}}'
        return text[: entry.start] + new + text[entry.end :]
    fields = _fields(text, entry.start)
    if "any_of" in fields:
        opening = fields["any_of"].value_start
        after, new = _members(text, opening)[-1], _quoted(form, text)
    else:
        opening, after = entry.start, fields["concept"]
        new = f'"any_of": [{text[after.value_start : after.end]}, {_quoted(form, text)}]'
    return text[: after.end] + _separator(text, opening) + new + text[after.end :]


def _fields(text: str, opening: int) -> dict[object, _Member]:
    return {member.key: member for member in _members(text, opening)}


def _members(text: str, opening: int) -> list[_Member]:
    """The items of the list or object whose bracket is at `opening`."""
    members = []
    start = _skip_space(text, opening + 1)
    while text[start] not in ")]}":
        key, value_start = None, start
        if text[opening] == "{":
            key, colon = read_literal(text, start)
            value_start = _skip_space(text, _skip_space(text, colon) + 1)
        value, end = read_literal(text, value_start)
        if value is NO_VALUE or end <= start:
            raise LookupError(f"no value at character {value_start}")
        members.append(_Member(key, value, start, value_start, end))
        start = _skip_space(text, end)
        start = _skip_space(text, start + (text[start] == ","))
    return members


def _separator(text: str, opening: int) -> str:
    """A comma, and the white space that the last item has before it."""
    members = _members(text, opening)
    lead = text[: members[-1].start]
    space = lead[len(lead.rstrip()) :]
    if line_start := re.search(r"(?:\r\n|\r|\n)[ \t]*\Z", space):
        return f",{line_start[0]}"
    return f",{space}" if len(members) > 1 else ", "


def _quoted(form: str, text: str) -> str:
    return json.dumps(form, ensure_ascii=text.isascii() and "\\u" in text)


def _skip_space(text: str, position: int) -> int:
    match = _SPACE.match(text, position)
    return match.end() if match else position

"""Run records: JSON objects with an `answer`, which may be text or any other value."""

from __future__ import annotations

import json

from grader.answers.parsing import whole_value
from grader.answers.values import MAX_DEPTH, Object, to_json
from grader.loading.folder import FOLDER_PREFIX

# Stands in for a value too deep to write back as text, and is graded as that value would be.
_TOO_DEEP = "[" * (MAX_DEPTH + 1) + "]" * (MAX_DEPTH + 1)


def scenario_id_of(value: object) -> str:
    """`151`, `151.0`, `"151"` and `"scenario_151"` name one scenario."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).strip().removeprefix(FOLDER_PREFIX)


def value_as_answer(value: object) -> str:
    """The text to grade for an answer that is already parsed."""
    if value is None or isinstance(value, str):
        return str(value or "")
    try:
        if isinstance(value, Object):
            return to_json(value)
        return json.dumps(value, ensure_ascii=False, skipkeys=True, default=str)
    except (RecursionError, ValueError):
        return _TOO_DEEP


def exact_answer(record: object) -> str:
    """The text to grade for a record's answer, with repeated keys and the spelling of numbers kept.

    `record` is the record's JSON text, or what `whole_value` made of it.
    """
    try:
        parsed = whole_value(record) if isinstance(record, str) else record
        answer = dict(parsed.pairs).get("answer") if isinstance(parsed, Object) else None
        return value_as_answer(answer) if answer is None or isinstance(answer, str) else to_json(answer)
    except RecursionError:
        return _TOO_DEEP

"""Read the fields of a scenario's JSON files: its rubric and its meta file."""

from __future__ import annotations

import json
import os

from grader.answers.parsing import file_value
from grader.answers.values import NO_VALUE, Object, is_too_deep, to_json
from grader.errors import ScenarioError
from grader.text.files import read_text
from grader.text.printable import one_line

_FIXES = {
    **dict.fromkeys("“”‘’", "Use straight quotes around keys and text."),
    **dict.fromkeys("/#", "JSON has no comments: remove it."),
}


def read_fields(path: str, known: tuple[str, ...]) -> dict[str, object]:
    """The fields of an optional file that holds one object."""
    if not os.path.lexists(path):
        return {}
    text = read_text(path)
    if not text.strip():
        raise ScenarioError(f"{path} is empty. Write an object in it, or remove the file.")
    value = file_value(text)
    if value is NO_VALUE:
        raise ScenarioError(f"{path} {syntax_fault(text)}")
    if not isinstance(value, Object) or is_too_deep(value):
        raise ScenarioError(
            f'{path} must hold one object, such as {{"{known[0]}": ...}}, at most 100 levels deep.'
        )
    return named_fields(value, known, f"{path}:")


def syntax_fault(text: str) -> str:
    """Say where a text stops being JSON."""
    try:
        json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        fix = _FIXES.get(text[error.pos : error.pos + 1], "Correct the syntax there.")
        return f"does not parse at line {error.lineno}, column {error.colno} ({error.msg}). {fix}"
    except (ValueError, RecursionError):
        pass
    return "does not parse. Correct its syntax."


def named_fields(value: Object, known: tuple[str, ...], where: str) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, child in value.pairs:
        if name in fields:
            raise ScenarioError(f"{where} {shown(name)} is there twice. Merge the two.")
        fields[name] = child
    refuse_misspellings(fields, known, where)
    return fields


def refuse_misspellings(fields: dict[str, object], known: tuple[str, ...], where: str) -> None:
    if unknown := [name for name in fields if name not in known and name not in ("$schema", "notes")]:
        from grader.loading.misspellings import is_misspelling

        for wanted in known:
            for name in unknown:
                if wanted not in fields and is_misspelling(name, wanted, isinstance(fields[name], list)):
                    raise ScenarioError(
                        f"{where} unknown field {shown(name)}. Did you mean {wanted}? Rename it."
                    )


def shown(value: object) -> str:
    return one_line(to_json(value), 60)

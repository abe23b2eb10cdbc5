"""Read a scenario's JSON files: its rubric, and the meta file that may ask for another scorer."""

from __future__ import annotations

import json
import os

from grader.errors import ScenarioError, UnsupportedScenarioError
from grader.files import read_text
from grader.finding import without_fence
from grader.matching import Concept, Form
from grader.printable import one_line
from grader.values import NO_VALUE, Object, is_too_deep, to_json, whole_value

__all__ = ["Concept", "read_concepts", "read_fields", "read_rubric", "refuse_other_scorers"]

SCORING_METHOD = "static_json"
_TOLERANCES = ("match", "numeric_tolerance", "relative_tolerance")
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
    value = whole_value(without_fence(text), join_strings=False)
    if value is NO_VALUE:
        raise ScenarioError(f"{path} {syntax_fault(text)}")
    if not isinstance(value, Object) or is_too_deep(value):
        raise ScenarioError(
            f'{path} must hold one object, such as {{"{known[0]}": ...}}, at most 100 levels deep.'
        )
    return _fields(value, known, f"{path}:")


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


def refuse_other_scorers(meta_path: str) -> None:
    meta = read_fields(meta_path, ("scoring_method",))
    method = meta.get("scoring_method")
    if method is not None and str(method).strip().lower() != SCORING_METHOD:
        raise UnsupportedScenarioError(
            f"{meta_path}: scoring_method {_shown(method)} is not supported, only {SCORING_METHOD}. "
            "Leave this scenario out."
        )
    _refuse_tolerances(meta, _TOLERANCES, meta_path)


def read_rubric(path: str) -> dict[str, object]:
    rubric = read_fields(path, ("required_terms", "optional_terms", "mode"))
    _refuse_tolerances(rubric, ("keys",), path)
    return rubric


def read_concepts(rubric: dict[str, object], field: str, path: str) -> tuple[Concept, ...] | None:
    if field not in rubric:
        return None
    entries = rubric[field]
    if not isinstance(entries, list):
        raise ScenarioError(f'{path}: {field} is {_shown(entries)}. Make it a list, such as ["pump"].')
    return tuple([_concept(entry, f"{path}: {field}[{index}]") for index, entry in enumerate(entries)])


def _concept(entry: object, where: str) -> Concept:
    if not isinstance(entry, Object):
        form = _form(entry, where)
        return Concept(name=form.text, forms=(form,))
    fields = _fields(entry, ("concept", "any_of"), f"{where}:")
    name = fields.get("concept", "")
    if not isinstance(name, str):
        raise ScenarioError(f"{where}.concept is {_shown(name)}. Make it text.")
    if "any_of" not in fields:
        if not name:
            raise ScenarioError(f"{where} has neither concept nor any_of. Add one of them.")
        return Concept(name=str(name), forms=(_form(name, f"{where}.concept"),))
    any_of = fields["any_of"]
    if not isinstance(any_of, list) or not any_of:
        raise ScenarioError(f"{where}.any_of is {_shown(any_of)}. Make it a list of one or more forms.")
    forms = tuple([_form(form, f"{where}.any_of[{index}]") for index, form in enumerate(any_of)])
    return Concept(name=str(name) or forms[0].text, forms=forms)


def _form(value: object, where: str) -> Form:
    if not isinstance(value, str):
        raise ScenarioError(f"{where} is {_shown(value)}. A form must be text or a number.")
    form = Form(str(value))
    if not form.words:
        raise ScenarioError(
            f"{where}: {_shown(value)} has no word in it, so nothing can match it. Remove it."
        )
    return form


def _fields(value: Object, known: tuple[str, ...], where: str) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, child in value.pairs:
        if name in fields:
            raise ScenarioError(f"{where} {_shown(name)} is there twice. Merge the two.")
        fields[name] = child
    if unknown := [name for name in fields if name not in known and name not in ("$schema", "notes")]:
        from grader.spelling import is_misspelling

        for wanted in known:
            for name in unknown:
                if wanted not in fields and is_misspelling(name, wanted, isinstance(fields[name], list)):
                    raise ScenarioError(
                        f"{where} unknown field {_shown(name)}. Did you mean {wanted}? Rename it."
                    )
    return fields


def _refuse_tolerances(fields: dict[str, object], names: tuple[str, ...], path: str) -> None:
    for name in names:
        if name in fields:
            raise UnsupportedScenarioError(
                f"{path}: {name} asks for per-key tolerances, which are not supported. "
                "Remove it to compare values exactly, or leave this scenario out."
            )


def _shown(value: object) -> str:
    return one_line(to_json(value), 60)

"""Every fault in a rubric's shape, where `load_scenario` stops at the first."""

import json
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader import ScenarioError
from grader.answers.values import Number, Object, is_too_deep, whole_value
from grader.text.files import read_text

if TYPE_CHECKING:
    from jsonschema.protocols import Validator

RUBRIC_SCHEMA = Path(__file__).parent.parent / "schemas" / "rubric.schema.json"


def shape_faults(rubric_path: str | PathLike[str]) -> dict[str, str]:
    """The fix for each field that breaks the schema, by its path. A file with no object to check has none."""
    try:
        rubric = whole_value(read_text(rubric_path), join_strings=False)
    except ScenarioError:
        return {}
    if not isinstance(rubric, Object) or is_too_deep(rubric):
        return {}
    return {
        error.json_path.removeprefix("$."): error.schema["errorMessage"]  # type: ignore[index]
        for error in _validator().iter_errors(_plain(rubric))
    }


@cache
def read_schema(path: Path) -> Any:
    return json.loads(path.read_bytes())


@cache
def _validator() -> "Validator":
    from jsonschema import Draft7Validator  # Slow to load, and a sound suite never needs it.

    return Draft7Validator(read_schema(RUBRIC_SCHEMA))


def _plain(value: object) -> Any:
    if isinstance(value, Object):
        return {key: _plain(child) for key, child in value.pairs}
    if isinstance(value, list):
        return [_plain(child) for child in value]
    return float(value) if isinstance(value, Number) else value

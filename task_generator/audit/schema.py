"""Every fault in the shape of a scenario's settings, where `load_scenario` stops at the first."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from grader import ScenarioError
from grader.answers.parsing import file_value
from grader.answers.values import Number, Object, is_too_deep
from grader.loading.folder import META_FILE, RUBRIC_FILE
from grader.text.files import read_text

RUBRIC_SCHEMA = Path(__file__).parent.parent / "schemas" / "rubric.schema.json"
META_SCHEMA = RUBRIC_SCHEMA.with_name("meta.schema.json")


def other_faults(folder: Path, refusal: str) -> Iterator[str]:
    """A message for each field that breaks a published schema, but for the one that `refusal` names."""
    for name, schema in (META_FILE, META_SCHEMA), (RUBRIC_FILE, RUBRIC_SCHEMA):
        for field, problem in _shape_faults(folder / name, schema).items():
            # The loader writes some steps of a path with a colon.
            path = "(?:[.]|: )".join(map(re.escape, field.split(".")))
            if not re.search(f"{name}: {path}[ :]", refusal):
                yield f"{folder / name}: {field} {problem}"


@cache
def read_schema(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _shape_faults(path: Path, schema: Path) -> dict[str, str]:
    """What is wrong with each field, and the fix. A file with no object to check has no such faults."""
    try:
        fields = file_value(read_text(path))
    except ScenarioError:
        return {}
    if not isinstance(fields, Object) or is_too_deep(fields):
        return {}
    from jsonschema import Draft7Validator  # Slow to load, and a sound suite never needs it.

    faults = {}
    errors: Iterator[Any] = Draft7Validator(read_schema(schema)).iter_errors(_plain(fields))
    for error in errors:
        # An error in the object as a whole is a field that it lacks.
        steps = error.absolute_path or error.validator_value
        field = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)[1:]
        problem = "is not valid" if error.absolute_path else "is missing"
        faults[field] = f"{problem}. {error.schema['errorMessage']}"
    return faults


def _plain(value: object) -> Any:
    if isinstance(value, Object):
        return {key: _plain(child) for key, child in value.pairs}
    if isinstance(value, list):
        return [_plain(child) for child in value]
    return float(value) if isinstance(value, Number) else value

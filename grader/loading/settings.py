"""Read a scoring method's settings, and refuse those that cannot be scored by."""

from __future__ import annotations

from grader.answers.values import Number
from grader.errors import ScenarioError
from grader.loading.fields import shown

_LARGEST = 1e100


def number_setting(
    fields: dict[str, object], name: str, where: str, most: float = _LARGEST, default: float | None = None
) -> float:
    """A JSON number from 0 to `most`. With no `default`, it must be there."""
    value = fields.get(name)
    if value is None and default is not None:
        return default
    if isinstance(value, Number) and 0 <= float(value) <= most:
        return abs(float(value))
    wanted = "of 0 or more" if most == _LARGEST else f"from 0 to {most:g}"
    raise ScenarioError(f"{where}: {name} is {stated(value)}. Make it a number {wanted}, with no quotes.")


def choice_setting(fields: dict[str, object], name: str) -> str | None:
    """A setting that is one of some words, trimmed and in lower case."""
    value = fields.get(name)
    return None if value is None else value.strip().lower() if isinstance(value, str) else shown(value)


def stated(value: object) -> str:
    return "missing" if value is None else shown(value)

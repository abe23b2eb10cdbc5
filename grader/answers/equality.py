"""When two scalars of a structured answer are equal."""

from __future__ import annotations

import re

from grader.answers.values import Object

NUMBER = r"[-+−]?(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+|(?=\.[0-9]))(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?"
_number = re.compile(NUMBER).fullmatch


def is_number(value: object) -> bool:
    return isinstance(value, str) and _number(value.strip()) is not None


def equal(gold: object, got: object) -> bool:
    """Whether an answered scalar is the gold's."""
    return comparable(gold) == comparable(got)


def comparable(value: object) -> object:
    """A form in which equal values are identical."""
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return ("empty object",) if isinstance(value, Object) else value
    text = value.strip().lower()
    if not _number(text):
        return text
    text = text.replace(",", "").replace("−", "-").lstrip("+")
    whole, _, decimals = text.partition(".")
    if "e" in text or decimals.strip("0"):
        number = float(text)
        if abs(number) == float("inf"):
            return text
        if 0 < abs(number) < 0.001 and abs(float(rounded := f"{number:.5e}")) < 0.001:
            return rounded
        whole, _, decimals = f"{number:.6f}".partition(".")
    # Whole numbers stay digits, so that long identifiers are not rounded together.
    digits = f"{whole.lstrip('-0')}.{decimals.rstrip('0')}"
    return ("number", whole.startswith("-") and digits != ".", digits)

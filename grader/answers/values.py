"""Parsed values. Unlike plain JSON, they keep repeated keys and the spelling of numbers."""

from __future__ import annotations

import json

MAX_DEPTH = 100
NO_VALUE = object()


class Number(str):
    """A number as it was written: `3.50` is not `3.5`, and no length is too long."""

    __slots__ = ()


class Hedge(str):
    """Several values offered at once, as they were written: `12 or 13`. It equals no number or letter."""

    __slots__ = ()


class CutOff(int):
    """An object that stops inside a string, as the position up to which that string runs."""


class Object:
    """An object's (key, value) pairs, in order."""

    __slots__ = ("pairs",)

    def __init__(self, pairs: list[tuple[str, object]]) -> None:
        self.pairs = pairs


def children(value: object) -> list[object]:
    if isinstance(value, Object):
        return [child for _, child in value.pairs]
    return value if isinstance(value, list) else []


def is_too_deep(value: object) -> bool:
    if isinstance(value, Object) and len(value.pairs) == 1 and isinstance(value.pairs[0][1], str):
        return False  # The usual answer.
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [child for parent in level for child in children(parent) if isinstance(child, (list, Object))]
        if not level:
            return False
    return True


def searchable_text(value: object) -> str:
    """The keys and scalars of a value, in order, joined by spaces. Null is no text."""
    if isinstance(value, str):
        return str(value)
    parts = []
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, Object):
            pending += [part for key, child in reversed(item.pairs) for part in (child, key)]
        elif isinstance(item, list):
            pending += reversed(item)
        elif item is not None:
            parts.append(item if isinstance(item, str) else json.dumps(item))
    return " ".join(parts)


def to_json(value: object) -> str:
    """Write a value back as JSON text. Raises RecursionError far past MAX_DEPTH."""
    if isinstance(value, Object):
        return "{" + ", ".join([f"{to_json(str(key))}: {to_json(child)}" for key, child in value.pairs]) + "}"
    if isinstance(value, list):
        return "[" + ", ".join([to_json(child) for child in value]) + "]"
    return str(value) if isinstance(value, Number) else json.dumps(value, ensure_ascii=False)

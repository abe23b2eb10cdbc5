"""Keys under which the equal items of two sets meet."""

from __future__ import annotations

from collections.abc import Hashable

from grader.answers.equality import as_quantity, comparable
from grader.answers.values import Object, children
from grader.tolerances.timestamps import as_seconds

_A_TIME = ("a timestamp",)


class ItemKeys:
    """Gives an answer's item the key of the gold's item that it equals.

    With `any_case`, the keys of objects count trimmed and in any case.
    """

    def __init__(self, gold: list[object], any_case: bool = False) -> None:
        self._any_case = any_case
        self._signs: dict[Hashable, set[str]] = {}
        pending = list(gold)
        while pending:
            value = pending.pop()
            pending += children(value)
            if quantity := as_quantity(value):
                self._signs.setdefault(comparable(value), set()).add(quantity.sign)

    def of(self, item: object, times: list[float] | None = None) -> Hashable:
        """Given `times`, the item's timestamps go there in a fixed order, and not into its key."""
        if isinstance(item, Object):
            pairs = sorted(dict(item.pairs).items(), key=lambda pair: pair[0])
            return frozenset([(self._spelled(name), self.of(value, times)) for name, value in pairs])
        if isinstance(item, list):
            return ("list", *[self.of(child, times) for child in item])
        if times is not None and (seconds := as_seconds(item)) is not None:
            times.append(seconds)
            return _A_TIME
        key = comparable(item)
        signs = self._signs.get(key)
        if not signs or "" in signs or not (quantity := as_quantity(item)):
            return key
        # `36` is the gold's `$36`, and `€36` is not.
        return key, quantity.sign or min(signs)

    def _spelled(self, name: str) -> str:
        return name.strip().lower() if self._any_case else name

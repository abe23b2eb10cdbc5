"""The rules that a rubric's `keys` can give to one key of a gold."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import NamedTuple

from grader.answers.equality import as_number, difference
from grader.answers.values import Object, children
from grader.bounds import is_within
from grader.errors import ScenarioError
from grader.loading.fields import shown
from grader.loading.settings import number_setting
from grader.text.counting import counted
from grader.tolerances.items import ItemKeys
from grader.tolerances.pairing import MOST_ITEMS_WITH_SEVERAL_TIMES, is_too_many_to_pair, pairs_of
from grader.tolerances.ranges import interval_for, range_in
from grader.tolerances.timestamps import seconds_apart

_MOST_SECONDS = 86_400
_MOST_NAMED = 3


class Declaration(NamedTuple):
    """A key's `fields` in the rubric, at `where`, with the gold's value and all its top-level values."""

    key: str
    fields: dict[str, object]
    where: str
    gold: object
    siblings: dict[str, object]

    def tolerance_s(self) -> float:
        return min(number_setting(self.fields, "tolerance_s", self.where, default=0), _MOST_SECONDS)

    def gold_list(self) -> list[object]:
        if not isinstance(self.gold, list):
            raise ScenarioError(
                f"{self.where}: this mode needs a list, but the gold has {shown(self.gold)}. Correct either."
            )
        return self.gold


class KeyRule(ABC):
    is_for_sets = False
    settings: tuple[str, ...] = ()

    def __init__(self, declared: Declaration) -> None:
        self.gold = self.right_value = declared.gold

    @abstractmethod
    def holds(self, got: object) -> bool: ...

    @abstractmethod
    def __str__(self) -> str:
        """What the rule allows, for an explanation. It names every setting, so it serves the digest too."""

    def faults(self, got: object) -> list[str]:
        """What keeps a value from holding, where seeing it beside the gold's would not tell."""
        return []


class Timestamp(KeyRule):
    settings = ("tolerance_s",)

    def __init__(self, declared: Declaration) -> None:
        super().__init__(declared)
        self._tolerance = declared.tolerance_s()

    def holds(self, got: object) -> bool:
        apart = seconds_apart(self.gold, got)
        return apart is not None and self._tolerance > 0 and apart <= self._tolerance

    def __str__(self) -> str:
        return f"may be {self._tolerance:g} s off"

    def faults(self, got: object) -> list[str]:
        apart = seconds_apart(self.gold, got)
        return [f"off by {apart:,.0f} s"] if apart else []


class Measure(KeyRule):
    def __init__(self, declared: Declaration) -> None:
        super().__init__(declared)
        self._span = range_in(self.gold) or interval_for(declared.key, declared.siblings)

    def holds(self, got: object) -> bool:
        if (off_by := difference(self.gold, got)) is not None and is_within(off_by, 1, 1):
            return True
        return self._span is not None and self._span.holds(got)

    def __str__(self) -> str:
        allowed = [] if as_number(self.gold) is None else ["1 off"]
        allowed += [f"from {self._span.low:.15g} to {self._span.high:.15g}"] if self._span else []
        return f"may be {', or '.join(allowed)}" if allowed else "must be equal"


class SetContained(KeyRule):
    is_for_sets = True
    settings = ("n",)

    def __init__(self, declared: Declaration) -> None:
        super().__init__(declared)
        gold = declared.gold_list()
        self._keys = ItemKeys(gold)
        self._allowed = {self._keys.of(item): item for item in gold}
        count = number_setting(declared.fields, "n", declared.where, default=0) or len(gold)
        if count % 1 or count > len(self._allowed):
            raise ScenarioError(
                f"{declared.where}: no answer can have {count:g} distinct items of the gold's "
                f"{len(self._allowed)}. Set n to a whole number up to that."
            )
        self._count = int(count)
        self.right_value = list(self._allowed.values())[: self._count]

    def holds(self, got: object) -> bool:
        return isinstance(got, list) and len(got) == self._count and not self.faults(got)

    def faults(self, got: object) -> list[str]:
        if not isinstance(got, list):
            return []
        items = {self._keys.of(item): item for item in got}
        return [
            *[counted(len(got), "item")] * (len(got) != self._count),
            *["an item is repeated"] * (len(items) < len(got)),
            *_named("extra", [item for key, item in items.items() if key not in self._allowed]),
        ]

    def __str__(self) -> str:
        return f"any {self._count} of the gold's items"


class SetMatch(KeyRule):
    is_for_sets = True
    settings = ("tolerance_s", "match_on")

    def __init__(self, declared: Declaration) -> None:
        super().__init__(declared)
        self._tolerance = declared.tolerance_s()
        self._fields = _match_on(declared)
        self._keys = ItemKeys(declared.gold_list())
        lacks = f", or lacks one of the fields {', '.join(map(shown, self._fields))}" if self._fields else ""
        self._flaw = f"an item is repeated{lacks}"
        items = self._distinct_items(declared.gold_list())
        if items is None:
            raise ScenarioError(f"{declared.where}: in the gold's list, {self._flaw}. Correct it.")
        if is_too_many_to_pair(items, self._keys, self._tolerance):
            raise ScenarioError(
                f"{declared.where}: with a tolerance, at most {MOST_ITEMS_WITH_SEVERAL_TIMES} items that "
                "have several timestamps each can be paired. Name one timestamp in match_on."
            )
        self._items = items

    def holds(self, got: object) -> bool:
        return isinstance(got, list) and len(got) == len(self._items) and not self.faults(got)

    def faults(self, got: object) -> list[str]:
        if not isinstance(got, list):
            return []
        if len(got) > len(self._items) + MOST_ITEMS_WITH_SEVERAL_TIMES:
            return [counted(len(got), "item")]
        if (items := self._distinct_items(got)) is None:
            return [self._flaw]
        pairs = pairs_of(self._items, items, self._keys, self._tolerance)
        paired = set(pairs.values())
        missing = [item for place, item in enumerate(self._items) if place not in paired]
        extra = [item for place, item in enumerate(items) if place not in pairs]
        return _named("missing", missing) + _named("extra", extra)

    def __str__(self) -> str:
        fields = f", by {', '.join(self._fields)}" if self._fields else ""
        return f"in any order{fields}" + (
            f", times may be {self._tolerance:g} s off" if self._tolerance else ""
        )

    def _distinct_items(self, items: list[object]) -> list[object] | None:
        """The items with only the fields that count; None if one lacks such a field or is a repeat."""
        if self._fields:
            records = [dict(item.pairs) if isinstance(item, Object) else {} for item in items]
            if not all(record.keys() >= set(self._fields) for record in records):
                return None
            items = [[record[field] for field in self._fields] for record in records]
        return items if len(set(map(self._keys.of, items))) == len(items) else None


def _named(label: str, items: list[object]) -> list[str]:
    more = f" and {len(items) - _MOST_NAMED:,} more" if len(items) > _MOST_NAMED else ""
    return [f"{label} {', '.join(map(shown, items[:_MOST_NAMED]))}{more}"] if items else []


def _match_on(declared: Declaration) -> list[str]:
    fields = declared.fields.get("match_on")
    names = [field for field in children(fields) if type(field) is str]
    if fields is not None and fields != names:
        raise ScenarioError(
            f'{declared.where}: match_on is {shown(fields)}. Make it a list of fields, such as ["start"].'
        )
    return names


KEY_RULES: dict[str, type[KeyRule]] = {
    "timestamp": Timestamp,
    "measure": Measure,
    "set_contained": SetContained,
    "set_match": SetMatch,
}

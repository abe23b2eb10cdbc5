"""Pair two lists' items one to one, in any order, where timestamps need only be near each other."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence

from grader.tolerances.items import ItemKeys

# Items with several timestamps have no order to pair them by, so each is tried against all the others.
MOST_ITEMS_WITH_SEVERAL_TIMES = 500

_Times = tuple[float, ...]


def can_pair(golds: Sequence[object], answers: Sequence[object], keys: ItemKeys, tolerance: float) -> bool:
    if len(golds) != len(answers):
        return False
    wanted, given = _by_key(golds, keys, tolerance), _by_key(answers, keys, tolerance)
    return all(_times_pair(times, given[key], tolerance) for key, times in wanted.items())


def is_too_many_to_pair(golds: Sequence[object], keys: ItemKeys, tolerance: float) -> bool:
    groups = _by_key(golds, keys, tolerance).values()
    return sum(len(group) for group in groups if len(group[0]) > 1) > MOST_ITEMS_WITH_SEVERAL_TIMES


def _by_key(items: Sequence[object], keys: ItemKeys, tolerance: float) -> dict[Hashable, list[_Times]]:
    """The timestamps of the items that are otherwise equal."""
    groups = defaultdict(list)
    for item in items:
        times: list[float] = []
        key = keys.of(item, times if tolerance else None)
        groups[key].append(tuple(times))
    return groups


def _times_pair(golds: list[_Times], answers: list[_Times], tolerance: float) -> bool:
    def is_near(gold: _Times, answer: _Times) -> bool:
        return all(abs(first - second) <= tolerance for first, second in zip(gold, answer))

    if len(golds) != len(answers):
        return False
    if len(golds[0]) <= 1:
        return all(map(is_near, sorted(golds), sorted(answers)))
    return _has_perfect_matching(
        [{number for number, answer in enumerate(answers) if is_near(gold, answer)} for gold in golds]
    )


def _has_perfect_matching(candidates: list[set[int]]) -> bool:
    """Kuhn's algorithm: each gold takes a free answer, or one whose holder can move on to another."""
    holders: dict[int, int] = {}

    def place(gold: int, untried: set[int]) -> bool:
        options = candidates[gold] & untried
        untried -= options
        for answer in sorted(options, key=holders.__contains__):
            if answer not in holders or place(holders[answer], untried):
                holders[answer] = gold
                return True
        return False

    return all(place(gold, set(range(len(candidates)))) for gold in range(len(candidates)))

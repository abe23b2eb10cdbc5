"""Pair two lists' items one to one, in any order, where timestamps need only be near each other."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence

from grader.tolerances.items import ItemKeys

# Items with several timestamps have no order to pair them by, so each is tried against all the others.
MOST_ITEMS_WITH_SEVERAL_TIMES = 500

_Times = tuple[float, ...]
# The timestamps of some items, by each item's place in its list.
_Group = dict[int, _Times]


def pairs_of(
    golds: Sequence[object], answers: Sequence[object], keys: ItemKeys, tolerance: float
) -> dict[int, int]:
    """As many pairs as there can be: for the place of an answered item, that of its gold."""
    given = _by_key(answers, keys, tolerance)
    pairs = {}
    for key, wanted in _by_key(golds, keys, tolerance).items():
        pair = _in_any_order if _has_several_times(wanted) else _in_order_of_time
        pairs.update(pair(wanted, given[key], tolerance))
    return pairs


def is_too_many_to_pair(golds: Sequence[object], keys: ItemKeys, tolerance: float) -> bool:
    groups = _by_key(golds, keys, tolerance).values()
    return sum(map(len, filter(_has_several_times, groups))) > MOST_ITEMS_WITH_SEVERAL_TIMES


def _by_key(items: Sequence[object], keys: ItemKeys, tolerance: float) -> dict[Hashable, _Group]:
    """The items that are equal but for their timestamps."""
    groups: dict[Hashable, _Group] = defaultdict(dict)
    for place, item in enumerate(items):
        times: list[float] = []
        key = keys.of(item, times if tolerance else None)
        groups[key][place] = tuple(times)
    return groups


def _has_several_times(group: _Group) -> bool:
    return len(next(iter(group.values()))) > 1


def _are_near(gold: _Times, answer: _Times, tolerance: float) -> bool:
    return all(abs(first - second) <= tolerance for first, second in zip(gold, answer))


def _in_order_of_time(golds: _Group, answers: _Group, tolerance: float) -> dict[int, int]:
    """The latest of each side pair if they are near. If not, the later of the two can pair with nothing."""
    wanted, given = sorted(golds, key=golds.__getitem__), sorted(answers, key=answers.__getitem__)
    pairs = {}
    while wanted and given:
        gold, answer = golds[wanted[-1]], answers[given[-1]]
        if _are_near(gold, answer, tolerance):
            pairs[given.pop()] = wanted.pop()
        else:
            (wanted if gold > answer else given).pop()
    return pairs


def _in_any_order(golds: _Group, answers: _Group, tolerance: float) -> dict[int, int]:
    """Kuhn's algorithm: each gold takes a free answer, or one whose holder can move on to another."""
    candidates = {
        gold: {answer for answer in answers if _are_near(times, answers[answer], tolerance)}
        for gold, times in golds.items()
    }
    holders: dict[int, int] = {}

    def place(gold: int, untried: set[int]) -> bool:
        options = candidates[gold] & untried
        untried -= options
        for answer in sorted(options, key=holders.__contains__):
            if answer not in holders or place(holders[answer], untried):
                holders[answer] = gold
                return True
        return False

    for gold in golds:
        place(gold, set(answers))
    return holders

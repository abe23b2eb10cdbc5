"""Score a structured answer: the F1 of its values against the gold's, path by path."""

from __future__ import annotations

from grader.result import Grade
from grader.scalars import comparable
from grader.scenario import Scenario
from grader.shapes import find_like
from grader.values import NO_VALUE, Number, Object, is_too_deep

# Paths are only labels. Cut, they keep one long key over many values from filling memory.
_PATH_LENGTH = 200


def grade_structured(scenario: Scenario, answer: str, refusal: str | None, scale: str) -> Grade:
    value = NO_VALUE if refusal else find_like(scenario.gold, answer)[0]
    if is_too_deep(value):
        value, refusal = NO_VALUE, "too_large"
    leaves: list[tuple[str, object, object]] = []
    _pair_leaves("", scenario.gold, value, leaves)
    fields = [
        {
            "path": path,
            "expected": _plain(expected),
            "got": _plain(got),
            "match": expected is not NO_VALUE
            and got is not NO_VALUE
            and comparable(expected) == comparable(got),
        }
        for path, expected, got in leaves
    ]
    wanted = sum(expected is not NO_VALUE for _, expected, _ in leaves)
    answered = sum(got is not NO_VALUE for _, _, got in leaves)
    equal = [field["match"] for field in fields].count(True)
    score = 2 * equal / (wanted + answered)
    return Grade(
        scenario_id=scenario.id,
        rule="structured",
        score=score,
        passed=score == 1,
        reason=refusal or "graded",
        precision=equal / answered if answered else 0.0,
        recall=equal / wanted,
        f1=score,
        fields=fields,
        guarded=score,
        flags=[],
        signature=scale,
        rubric=scenario.digest,
    )


def _pair_leaves(path: str, gold: object, got: object, leaves: list[tuple[str, object, object]]) -> None:
    """Add (path, gold value, answered value) for each leaf of either side. An empty list or object is one."""
    gold_branches, got_branches = _branches(gold), _branches(got)
    gold_leaf, got_leaf = NO_VALUE if gold_branches else gold, NO_VALUE if got_branches else got
    if gold_leaf is not NO_VALUE or got_leaf is not NO_VALUE:
        leaves.append((path, gold_leaf, got_leaf))
    if gold_branches or got_branches:
        for key in {**gold_branches, **got_branches}:
            step = f"[{key}]" if isinstance(key, int) else f".{key}" if path else key
            _pair_leaves(
                (path + step)[:_PATH_LENGTH],
                gold_branches.get(key, NO_VALUE),
                got_branches.get(key, NO_VALUE),
                leaves,
            )


def _branches(value: object) -> dict[str | int, object]:
    if isinstance(value, list):
        return dict(enumerate(value))
    return dict(value.pairs) if isinstance(value, Object) else {}


def _plain(leaf: object) -> object:
    """A leaf as JSON can hold it. A number that a float would change stays text."""
    if leaf is NO_VALUE:
        return None
    if isinstance(leaf, Number):
        if len(leaf) > 16 or not abs(float(leaf)) < 1e300:
            return str(leaf)
        return int(leaf) if leaf.lstrip("+-").isdecimal() else float(leaf)
    return {} if isinstance(leaf, Object) else leaf

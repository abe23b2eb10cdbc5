"""A structured answer: the F1 of its values against the gold's, path by path."""

from __future__ import annotations

from collections.abc import Iterator

from grader.answers.equality import equal
from grader.answers.objects import MODES
from grader.answers.shapes import find_like
from grader.answers.values import NO_VALUE, Number, Object, is_too_deep
from grader.errors import ScenarioError
from grader.grades import Check, Grade
from grader.loading.fields import shown
from grader.loading.folder import GOLD_FILE, RUBRIC_FILE, ScenarioFolder
from grader.loading.rubric import rubric_mode
from grader.methods.protocol import Scenario
from grader.signature import Settings

# Paths are only labels. Cut, they keep one long key over many values from filling memory.
_PATH_LENGTH = 200


class StructuredScenario(Scenario):
    name = "structured"

    def __init__(self, folder: ScenarioFolder) -> None:
        super().__init__(folder)
        if "required_terms" in folder.rubric:
            raise ScenarioError(
                f"{folder.path(GOLD_FILE)} is not an object with exactly one of the keys {', '.join(MODES)}, "
                f"but {RUBRIC_FILE} has required_terms. Correct the gold's key, or remove required_terms."
            )
        self._rubric_mode = rubric_mode(folder.rubric)

    def holds_answer(self, message: str) -> bool:
        return find_like(self.gold, message)[1]

    def score(self, answer: str, settings: Settings) -> Grade:
        value, reason = find_like(self.gold, answer)[0] if answer else NO_VALUE, "graded"
        if is_too_deep(value):
            value, reason = NO_VALUE, "too_large"
        leaves: list[tuple[str, object, object]] = []
        _pair_leaves("", self.gold, value, leaves)
        checks = [
            Check(
                path,
                expected is not NO_VALUE and got is not NO_VALUE and equal(expected, got),
                expected=_plain(expected),
                got=_plain(got),
            )
            for path, expected, got in leaves
        ]
        wanted = sum(expected is not NO_VALUE for _, expected, _ in leaves)
        answered = sum(got is not NO_VALUE for _, _, got in leaves)
        held = sum(check.held for check in checks)
        score = 2 * held / (wanted + answered)
        precision = held / answered if answered else 0.0
        return self.grade_of(settings, score, score == 1, checks, reason, precision, held / wanted)

    def warnings(self, settings: Settings) -> Iterator[tuple[str, str]]:
        if self._rubric_mode in MODES:
            yield (
                "mode-mismatch",
                f"{RUBRIC_FILE}: mode is {shown(self._rubric_mode)}, but {GOLD_FILE} is not an object with "
                "one mode key, and the gold decides. Correct whichever is wrong.",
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

"""A structured answer: the F1 of its values against the gold's, path by path."""

from __future__ import annotations

from collections.abc import Iterator

from grader.answers.equality import equal
from grader.answers.objects import MODES
from grader.answers.offered import offered_for
from grader.answers.shapes import find_like
from grader.answers.values import NO_VALUE, Object
from grader.checklist import LONGEST_NAME, Checklist
from grader.errors import ScenarioError
from grader.grades import Grade
from grader.loading.fields import shown
from grader.loading.folder import GOLD_FILE, RUBRIC_FILE, ScenarioFolder
from grader.methods.protocol import Scenario
from grader.signature import Settings


class StructuredScenario(Scenario):
    name = "structured"
    pass_mark = 1.0

    def __init__(self, folder: ScenarioFolder) -> None:
        super().__init__(folder)
        for field in ("required_terms", "forbidden_terms"):
            if field in folder.rubric:
                raise ScenarioError(
                    f"{folder.path(GOLD_FILE)} is not an object with exactly one of the keys "
                    f"{', '.join(MODES)}, but {RUBRIC_FILE} has {field}. "
                    f"Correct the gold's key, or remove {field}."
                )
        self._rubric_mode = folder.rubric_mode

    def holds_answer(self, message: str) -> bool:
        return find_like(self.gold, message)[1]

    def score(self, answer: str, settings: Settings) -> Grade:
        value, reason = offered_for(self.gold, answer)
        checklist = Checklist()
        self.compare("", self.gold, value, checklist)
        return self.grade_of(settings, checklist, reason, pass_mark=self.pass_mark)

    def warnings(self, settings: Settings) -> Iterator[tuple[str, str]]:
        yield from super().warnings(settings)
        if self._rubric_mode in MODES:
            yield (
                "mode-mismatch",
                f"{RUBRIC_FILE}: mode is {shown(self._rubric_mode)}, but {GOLD_FILE} is not an object with "
                "one mode key, and the gold decides. Correct whichever is wrong.",
            )

    def agrees(self, gold: object, got: object) -> bool:
        """Whether an answered leaf is right."""
        return equal(gold, got)

    def compare(self, path: str, gold: object, got: object, checklist: Checklist) -> None:
        """Check each leaf of either side. An empty list or object is a leaf."""
        gold_branches, got_branches = branches(gold), branches(got)
        gold_leaf, got_leaf = NO_VALUE if gold_branches else gold, NO_VALUE if got_branches else got
        if gold_leaf is not NO_VALUE or got_leaf is not NO_VALUE:
            held = gold_leaf is not NO_VALUE and got_leaf is not NO_VALUE and self.agrees(gold, got)
            checklist.add(path, gold_leaf, got_leaf, held)
        for key in {**gold_branches, **got_branches}:
            step = f"[{key}]" if isinstance(key, int) else f".{key}" if path else key
            self.compare(
                (path + step)[:LONGEST_NAME],
                gold_branches.get(key, NO_VALUE),
                got_branches.get(key, NO_VALUE),
                checklist,
            )


def branches(value: object) -> dict[str | int, object]:
    """What a list holds by position, or an object by key."""
    if isinstance(value, list):
        return dict(enumerate(value))
    return dict(value.pairs) if isinstance(value, Object) else {}

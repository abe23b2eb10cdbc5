"""Grade saved answers, keeping those that a new form could change."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from grader import Grade, Scenario, grade, load_scenario
from harbor_tasks.results.pipeline import results
from harbor_tasks.results.rescoring import Overrides
from harbor_tasks.sources import SavedAnswer, Sources
from harbor_tasks.suggest.ranking.suggestions import Suggestion, missed_positions, suggest
from task_generator.suite.scenarios import Suite


class Missed(NamedTuple):
    saved: SavedAnswer
    scenario: Scenario
    grade: Grade


class Totals(NamedTuple):
    answers: int
    passed: int
    score: float


@dataclass
class Survey:
    """A suggestion's changes index `missed`. `first_faults` has an example for each key of `unusable`."""

    suite: Suite
    rule: str
    threshold: float
    totals: Totals = field(default=Totals(0, 0, 0.0))
    missed: list[Missed] = field(default_factory=list)
    unusable: Counter[str] = field(default_factory=Counter)
    first_faults: dict[str, str] = field(default_factory=dict)

    def read(self, sources: Sources) -> None:
        count, passed, score = self.totals
        for result in results(sources, self.suite, Overrides(self.rule, self.threshold)):
            saved, graded, reason = result.saved, result.grade, result.reason or ""
            if graded is None:
                if reason.endswith("_scenario"):
                    self._set_aside(
                        saved, "unusable scenario", f"scenario {saved.scenario_id}: {result.detail}"
                    )
                else:
                    self._set_aside(saved, reason.replace("_", " "), result.detail or "")
                continue
            scenario = self.suite.scenario(saved.scenario_id)
            count, passed, score = count + 1, passed + graded.passed, score + graded.score
            if missed_positions(scenario, graded):
                self.missed.append(Missed(saved, scenario, graded))
        self.totals = Totals(count, passed, score)

    def suggestions(self) -> list[Suggestion]:
        return suggest((missed.scenario, missed.grade) for missed in self.missed)

    def totals_after_editing(self, scenario_ids: Collection[str]) -> Totals:
        """The totals with these scenarios read again. A new form changes only answers that missed."""
        edited = {one: load_scenario(self.suite.folder(one)) for one in scenario_ids}
        count, passed, score = self.totals
        for saved, scenario, before in self.missed:
            if scenario.id in edited:
                after = grade(edited[scenario.id], saved.text, self.rule, self.threshold)
                passed, score = passed + after.passed - before.passed, score + after.score - before.score
        return Totals(count, passed, score)

    def _set_aside(self, saved: SavedAnswer, reason: str, detail: str) -> None:
        self.unusable[reason] += 1
        self.first_faults.setdefault(reason, f"{saved.origin}: {detail}")

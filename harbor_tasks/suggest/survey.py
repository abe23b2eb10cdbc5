"""Grade saved answers, keeping those that a new form could change."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from grader import Grade, Scenario, ScenarioError, grade, load_scenario
from grader.grading import grade_text
from grader.signature import Settings
from harbor_tasks.results.rescoring import Suite
from harbor_tasks.sources import SavedAnswer
from harbor_tasks.suggest.ranking.suggestions import Suggestion, missed_positions, suggest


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

    def read(self, answers: Iterable[SavedAnswer]) -> None:
        count, passed, score = self.totals
        for saved in answers:
            if saved.unscored:
                self._set_aside(saved, saved.unscored.replace("_", " "), saved.detail or "")
                continue
            try:
                scenario = self.suite.scenario(saved.scenario_id)
                text = saved.answer_to(scenario)
            except ScenarioError as error:
                self._set_aside(saved, "unusable scenario", f"scenario {saved.scenario_id}: {error}")
                continue
            except OSError as error:
                self._set_aside(saved, "unreadable record", f"{error.filename}: {error.strerror}")
                continue
            result = grade_text(scenario, text, Settings(self.rule, self.threshold), saved.too_large)
            count, passed, score = count + 1, passed + result.passed, score + result.score
            if missed_positions(scenario, result):
                self.missed.append(Missed(saved, scenario, result))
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

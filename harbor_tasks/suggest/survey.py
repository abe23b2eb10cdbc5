"""Go through the results once, keeping what `suggest` will show."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from grader import Grade
from grader.grading import grade_text
from grader.signature import Settings
from harbor_tasks.results.pipeline import results
from harbor_tasks.results.rescoring import Overrides
from harbor_tasks.results.result import Result
from harbor_tasks.sources import SavedAnswer, Sources
from harbor_tasks.suggest.ranking.suggestions import Suggester
from harbor_tasks.verdicts.ledger import Ledger
from task_generator.suite.scenarios import Suite


class MissedAnswer(NamedTuple):
    saved: SavedAnswer
    grade: Grade


class Earnings(NamedTuple):
    """How many answers pass, and the sum of their scores."""

    passes: int = 0
    score: float = 0.0

    def plus(self, grade: Grade, times: int = 1) -> "Earnings":
        return Earnings(self.passes + times * grade.passed, self.score + times * grade.score)


class Survey:
    """The answers in some sources, graded. A suggestion's changes give places in `missed`."""

    def __init__(self, sources: Sources, suite: Suite, settings: Settings) -> None:
        self.suite, self.settings = suite, settings
        self.ledger = Ledger(suite)
        self.suggester = Suggester(self.ledger.standing().values())
        self.earnings = Earnings()
        self.missed: list[MissedAnswer] = []
        self.graded: Counter[str] = Counter()
        self.unscored: Counter[str] = Counter()
        """Both count answers by their reason."""
        self.first_unscored: dict[str, Result] = {}
        for result in results(sources, suite, Overrides(*settings)):
            self._add(result)

    def earnings_after_editing(self, scenario_ids: Collection[str]) -> Earnings:
        """With these scenarios read again. A new form changes only answers that missed."""
        edited, earnings = Suite(self.suite.root), self.earnings
        for saved, before in self.missed:
            if saved.scenario_id in scenario_ids:
                scenario = edited.scenario(saved.scenario_id)
                after = grade_text(scenario, saved.answer_to(scenario), self.settings)
                earnings = earnings.plus(after).plus(before, -1)
        return earnings

    def _add(self, result: Result) -> None:
        saved, grade, reason = result.saved, result.grade, result.reason or ""
        if grade is None:
            self.unscored[reason] += 1
            self.first_unscored.setdefault(reason, result)
            return
        self.graded[reason] += 1
        self.earnings = self.earnings.plus(grade)
        if self.suggester.add(len(self.missed), self.suite.scenario(saved.scenario_id), grade):
            self.missed.append(MissedAnswer(saved, grade))

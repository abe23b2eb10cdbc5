"""Count results. Memory grows with the runs and scenarios, not with the answers."""

from collections import Counter
from dataclasses import dataclass, field

from msgspec import Struct

from grader.signature import Signature
from harbor_tasks.analysis.outcomes import Outcome
from harbor_tasks.results.result import Result
from harbor_tasks.sources.runs import Run
from harbor_tasks.sources.saved import Usage


class Cell(Struct, frozen=True, gc=False, cache_hash=True):
    """One run's answers to one scenario, from one job or file and on one scale."""

    run: Run
    group: str
    scenario_id: str
    category: str | None
    signature: Signature | None
    rubric: str | None

    @staticmethod
    def of(result: Result) -> "Cell":
        saved, scored = result.saved, result.scored
        signature, rubric = (scored.signature, scored.rubric) if scored else (None, None)
        return Cell(saved.run, result.group, saved.scenario_id, result.category, signature, rubric)


@dataclass
class Tally:
    """`unscored` is keyed by cell and reason, and `missed` by scenario and concept."""

    scored: Counter[tuple[Cell, Outcome]] = field(default_factory=Counter)
    unscored: Counter[tuple[Cell, str]] = field(default_factory=Counter)
    missed: Counter[tuple[str, str]] = field(default_factory=Counter)
    usage: dict[Cell, Usage] = field(default_factory=dict)
    _outcomes: dict[Outcome, Outcome] = field(default_factory=dict)
    """Each is kept once, however many cells have it."""

    def add(self, result: Result) -> None:
        cell = Cell.of(result)
        if result.scored is None:
            self.unscored[cell, result.reason or ""] += 1
        else:
            outcome = Outcome.of(result, result.scored)
            self.scored[cell, self._outcomes.setdefault(outcome, outcome)] += 1
            if outcome.loss == "missed_concepts":
                for concept in result.missed_concepts:
                    self.missed[cell.scenario_id, concept] += 1
        if result.saved.usage:
            self._add_usage(cell, result.saved.usage)

    def merge(self, other: "Tally") -> None:
        self.scored.update(other.scored)
        self.unscored.update(other.unscored)
        self.missed.update(other.missed)
        for cell, usage in other.usage.items():
            self._add_usage(cell, usage)

    def runs(self) -> list[Run]:
        return sorted({cell.run for cell, _ in self.scored} | {cell.run for cell, _ in self.unscored})

    def reasons(self) -> set[str]:
        outcomes = {outcome for _, outcome in self.scored}
        scored = {name for outcome in outcomes for name in (outcome.reason, *outcome.flags) if name}
        return scored | {reason for _, reason in self.unscored}

    def _add_usage(self, cell: Cell, usage: Usage) -> None:
        self.usage[cell] = self.usage[cell].plus(usage) if cell in self.usage else usage

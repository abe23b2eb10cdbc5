"""What verdicts need to know of a run's scored answers."""

from collections import Counter
from dataclasses import dataclass, field

from msgspec import Struct

from harbor_tasks.verdicts.identity import as_term


class KnownAnswer(Struct):
    """One text, which a run may have given in several attempts at its scenario."""

    scenario_id: str
    passed: bool
    copies: int = 0


@dataclass
class RunAnswers:
    """Every answer is counted, but only those that are asked for are `known` by their id."""

    attempts: Counter[str] = field(default_factory=Counter)
    known: dict[str, KnownAnswer] = field(default_factory=dict)
    _sum: int = 0

    def add(self, answer: str, scenario_id: str, passed: bool, keep: bool = True) -> None:
        self._sum += as_term(answer)
        self.attempts[scenario_id] += 1
        if keep:
            self.known.setdefault(answer, KnownAnswer(scenario_id, passed)).copies += 1

    def merge(self, other: "RunAnswers") -> None:
        self._sum += other._sum
        self.attempts.update(other.attempts)
        for answer, known in other.known.items():
            self.known.setdefault(answer, KnownAnswer(known.scenario_id, known.passed)).copies += known.copies

    @property
    def digest(self) -> str:
        return f"{self._sum:x}"

    def weight(self, answer: str) -> float:
        """Of one attempt. Each scenario weighs 1, shared among its attempts."""
        return 1 / self.attempts[self.known[answer].scenario_id]

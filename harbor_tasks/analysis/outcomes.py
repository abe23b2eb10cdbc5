"""Outcomes, and sums and means over them. Each has a weight: at first, the number of answers that had it."""

import math
from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from grader.answers.objects import MODES
from grader.grades import Grade
from harbor_tasks.analysis.gaming import is_well_below
from harbor_tasks.analysis.summary import Headline
from harbor_tasks.results.result import Before, Result
from harbor_tasks.sources.saved import BareGrade


class Outcome(Struct, frozen=True, gc=False, cache_hash=True):
    """All that totals need to know of a scored answer. Most answers share theirs with many others."""

    score: float
    passed: bool
    reward: float
    guarded: float | None
    loss: str | None
    before: Before | None
    changed: bool
    # The rest is known only from a whole grade.
    reason: str | None = None
    rule: str | None = None
    expected_mode: str | None = None
    mode: str | None = None
    """One of MODES, or None for any answer without exactly one of them."""
    mode_match: bool | None = None
    f1: float | None = None
    car_score: float | None = None
    optional_coverage: float | None = None
    mode_spec_matches_gold: bool | None = None
    flags: tuple[str, ...] = ()

    @staticmethod
    def of(result: Result, grade: Grade | BareGrade) -> "Outcome":
        changed = result.change is not None
        known = grade.score, grade.passed, grade.reward, grade.guarded, result.loss, result.before, changed
        if isinstance(grade, BareGrade):
            return Outcome(*known)
        return Outcome(
            *known,
            grade.reason,
            grade.rule,
            grade.expected_mode,
            grade.mode if grade.mode in MODES else None,
            grade.mode_match,
            grade.f1,
            grade.car_score,
            grade.optional_coverage,
            grade.mode_spec_matches_gold,
            tuple([flag.flag for flag in grade.flags]) if grade.flags else (),
        )


Outcomes = Mapping[Outcome, float]


def combined(parts: Iterable[Outcomes]) -> Outcomes:
    total: dict[Outcome, float] = {}
    for part in parts:
        for outcome, weight in part.items():
            total[outcome] = total.get(outcome, 0) + weight
    return total


def evened(parts: list[Outcomes]) -> list[Outcomes]:
    """Make each part weigh the same, however many answers it has."""
    sizes = list(map(count_of, parts))
    most = max(sizes, default=0)
    return [
        part if size == most else {outcome: count * most / size for outcome, count in part.items()}
        for part, size in zip(parts, sizes, strict=True)
    ]


def count_of(outcomes: Outcomes, is_counted: Callable[[Outcome], object] | None = None) -> int:
    """The number of answers, in outcomes that have not been evened."""
    counts = outcomes.values() if is_counted is None else (n for o, n in outcomes.items() if is_counted(o))
    return round(sum(counts))


def sum_of(outcomes: Outcomes, value: Callable[[Outcome], float | None]) -> tuple[float, float]:
    """The weighted sum of a value, and the weight of the answers that have it."""
    known = [(number, weight) for one, weight in outcomes.items() if (number := value(one)) is not None]
    return math.fsum([number * weight for number, weight in known]), math.fsum([w for _, w in known])


def mean_of(outcomes: Outcomes, value: Callable[[Outcome], float | None]) -> float | None:
    """The mean over the answers that have the value."""
    total, weight = sum_of(outcomes, value)
    return total / weight if weight else None


def mean_score(outcomes: Outcomes) -> float:
    return mean_of(outcomes, lambda o: o.score) or 0.0


def headline(outcomes: Outcomes, answers: int | None = None) -> Headline:
    """Give the number of `answers` where the outcomes have been evened."""
    score, guarded = mean_of(outcomes, lambda o: o.score), mean_of(outcomes, lambda o: o.guarded)
    return Headline(
        answers=count_of(outcomes) if answers is None else answers,
        mode_accuracy=mean_of(outcomes, lambda o: o.mode_match),
        pass_rate=mean_of(outcomes, lambda o: o.passed),
        mean_score=score,
        mean_guarded=guarded,
        gaming=is_well_below(guarded, score),
    )

"""Sums and means over outcomes, each with its weight: at first, the number of answers that had it."""

import math
from collections.abc import Callable, Iterable, Mapping

from harbor_tasks.analysis.gaming import is_well_below
from harbor_tasks.analysis.summary import Headline
from harbor_tasks.analysis.tally import Outcome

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

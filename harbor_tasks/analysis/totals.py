"""The figures of one row of the summary: a run, a category, or everything pooled."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from harbor_tasks.analysis.statistics import clustered_mean, pass_curves
from harbor_tasks.analysis.tally import Outcome
from harbor_tasks.sources.saved import USAGE_FIELDS

Outcomes = dict[Outcome, int]


class Attempts(NamedTuple):
    """One run's scored answers to one scenario, with the sums that errors are computed from."""

    outcomes: Outcomes
    answers: int
    passes: int
    score: float
    compared: int
    gain: float

    @classmethod
    def of(cls, outcomes: Outcomes) -> "Attempts":
        answers = passes = compared = 0
        scores, gains = [], []
        for outcome, count in outcomes.items():
            answers += count
            passes += count * outcome.passed
            scores.append(count * outcome.score)
            if outcome.before_score is not None:
                compared += count
                gains.append(count * (outcome.score - outcome.before_score))
        return cls(outcomes, answers, passes, math.fsum(scores), compared, math.fsum(gains))


@dataclass
class Results:
    """What one row of the summary is computed from."""

    label: str
    scale: int = 0
    attempts: list[tuple[str, Attempts]] = field(default_factory=list)
    outcomes: Outcomes = field(default_factory=dict)
    unscored: Counter[str] = field(default_factory=Counter)
    usage: list[int | None] = field(default_factory=lambda: [None] * len(USAGE_FIELDS))


def add_outcomes(total: Outcomes, parts: Iterable[Outcomes]) -> Outcomes:
    for part in parts:
        for outcome, count in part.items():
            total[outcome] = total.get(outcome, 0) + count
    return total


def mean_of(outcomes: Outcomes, value: Callable[[Outcome], float | None]) -> float | None:
    """The mean over the answers that have the value."""
    known = [(number, count) for outcome, count in outcomes.items() if (number := value(outcome)) is not None]
    return math.fsum(n * count for n, count in known) / sum(count for _, count in known) if known else None


def is_right_mode(outcome: Outcome) -> bool | None:
    return outcome.reason == "graded" if outcome.expected_mode else None


def headline(outcomes: Outcomes) -> dict[str, Any]:
    return {
        "answers": sum(outcomes.values()),
        "mode_accuracy": mean_of(outcomes, is_right_mode),
        "pass_rate": mean_of(outcomes, lambda o: o.passed),
        "mean_score": mean_of(outcomes, lambda o: o.score),
        "mean_guarded": mean_of(outcomes, lambda o: o.guarded),
    }


def summary_row(results: Results, *, is_averaged: bool = True) -> dict[str, Any]:
    """Unless `is_averaged`, the row has its counts, and null for every rate."""
    outcomes, attempts = (results.outcomes, results.attempts) if is_averaged else ({}, [])
    answers, unscored = sum(results.outcomes.values()), results.unscored.total()
    score = _by_scenario((name, cell.score, cell.answers) for name, cell in attempts)
    estimate = clustered_mean(score) if score else None
    pass_at_k, pass_all_k = pass_curves((cell.answers, cell.passes) for _, cell in attempts)
    passes = sum(cell.passes for _, cell in attempts)
    flags: Counter[str] = Counter()
    for outcome, count in results.outcomes.items():
        flags.update(dict.fromkeys(outcome.flags, count))
    tokens_in, tokens_out, cost = (None if amount is None else amount / 1e9 for amount in results.usage)
    return {
        "run": results.label,
        **headline(outcomes),
        "answers": answers,
        "unscored": unscored,
        "unscored_reasons": dict(sorted(results.unscored.items())),
        "scenarios": len({name for name, _ in results.attempts}),
        "stderr": estimate and estimate.stderr,
        "interval": estimate and estimate.interval,
        "mean_reward": mean_of(outcomes, lambda o: o.reward),
        "pass_rate_with_unscored": passes / (answers + unscored)
        if is_averaged and answers + unscored
        else None,
        "pass_rate_in_right_mode": mean_of(outcomes, lambda o: o.passed if is_right_mode(o) else None),
        "strict_pass_rate": mean_of(outcomes, lambda o: o.score == 1),
        "half_score_rate": mean_of(outcomes, lambda o: o.score >= 0.5),
        "pass_at_k": pass_at_k,
        "pass_all_k": pass_all_k,
        "mean_f1": mean_of(outcomes, lambda o: o.f1),
        "mode_spec_matches_gold": mean_of(outcomes, lambda o: o.mode_spec_matches_gold),
        "optional_coverage": mean_of(outcomes, lambda o: o.optional_coverage),
        "car_score": mean_of(outcomes, lambda o: o.car_score),
        "flags": dict(sorted(flags.items())),
        "input_tokens": None if tokens_in is None else round(tokens_in),
        "output_tokens": None if tokens_out is None else round(tokens_out),
        "cost_usd": cost,
        "before": _before(outcomes, attempts),
    }


def _before(outcomes: Outcomes, attempts: list[tuple[str, Attempts]]) -> dict[str, Any] | None:
    """Both sides of a comparison, over the answers that have an earlier score."""
    compared = {outcome: count for outcome, count in outcomes.items() if outcome.before_score is not None}
    if not compared:
        return None
    earlier = add_outcomes(
        {},
        (
            {o._replace(score=o.before_score or 0.0, passed=bool(o.before_passed)): n}
            for o, n in compared.items()
        ),
    )
    gain = clustered_mean(
        _by_scenario((name, c.gain, c.compared) for name, c in attempts if c.compared), -1.0
    )
    return {
        **_side(earlier),
        "after": _side(compared),
        "answers": sum(compared.values()),
        "changed": sum(count for outcome, count in compared.items() if outcome.changed),
        "difference": gain.mean,
        "difference_stderr": gain.stderr,
        "difference_interval": gain.interval,
    }


def _side(outcomes: Outcomes) -> dict[str, float | None]:
    return {
        "pass_rate": mean_of(outcomes, lambda o: o.passed),
        "mean_score": mean_of(outcomes, lambda o: o.score),
        "strict_pass_rate": mean_of(outcomes, lambda o: o.score == 1),
        "half_score_rate": mean_of(outcomes, lambda o: o.score >= 0.5),
    }


def _by_scenario(sums: Iterable[tuple[str, float, int]]) -> list[tuple[float, int]]:
    totals: dict[str, list[float]] = defaultdict(list)
    sizes: dict[str, int] = defaultdict(int)
    for name, total, size in sums:
        totals[name].append(total)
        sizes[name] += size
    return [(math.fsum(totals[name]), size) for name, size in sizes.items()]

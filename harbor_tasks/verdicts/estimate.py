"""The share of answers that people would pass, from verdicts on a random part of each group."""

from collections.abc import Sequence
from math import fsum
from random import Random
from typing import NamedTuple

_SIMULATIONS = 4000
_TAIL = _SIMULATIONS // 40
_JEFFREYS_PRIOR = 0.5


class Judged(NamedTuple):
    """One answer's weight, people's verdict and the grader's."""

    weight: float
    correct: bool
    passed: bool


class Stratum(NamedTuple):
    """A group that weighs `weight` in all: a random `sample` of it, and how many answers are `unjudged`."""

    weight: float
    sample: Sequence[Judged]
    unjudged: int


def weighted_back(strata: Sequence[Stratum]) -> list[Judged]:
    """The judged answers, each with the weight of all those that it stands for."""
    judged = []
    for stratum in strata:
        factor = stratum.weight / _weight(stratum.sample)
        judged += [one._replace(weight=one.weight * factor) for one in stratum.sample]
    return judged


def pass_rate(judged: Sequence[Judged]) -> float:
    return _weight([one for one in judged if one.correct]) / _weight(judged)


def agreement(judged: Sequence[Judged]) -> float:
    return _weight([one for one in judged if one.correct == one.passed]) / _weight(judged)


def kappa(judged: Sequence[Judged]) -> float | None:
    """Cohen's kappa. It has no value where both sides always say the same one thing."""
    people, grader = pass_rate(judged), _weight([one for one in judged if one.passed]) / _weight(judged)
    chance = people * grader + (1 - people) * (1 - grader)
    return (agreement(judged) - chance) / (1 - chance) if chance < 1 else None


def interval(strata: Sequence[Stratum]) -> tuple[float, float]:
    """The central 95% of the groups' Jeffreys posteriors, combined. What was judged adds no width."""
    rate = pass_rate(weighted_back(strata))
    open_strata = [stratum for stratum in strata if stratum.unjudged]
    if not open_strata:
        return rate, rate
    random = Random(0)
    known = fsum(one.weight for stratum in strata for one in stratum.sample if one.correct)
    totals = [known] * _SIMULATIONS
    for stratum in open_strata:
        weight, (right, wrong) = stratum.weight - _weight(stratum.sample), _posterior(stratum)
        totals = [total + weight * random.betavariate(right, wrong) for total in totals]
    totals.sort()
    whole = fsum(stratum.weight for stratum in strata)
    unknown = whole - fsum(_weight(stratum.sample) for stratum in strata)
    # The true rate moves in whole answers. Without half of one at each end, small runs are missed too often.
    half = unknown / sum(stratum.unjudged for stratum in strata) / 2
    low, high = max(known, totals[_TAIL] - half), min(known + unknown, totals[-1 - _TAIL] + half)
    return min(rate, low / whole), min(1.0, max(rate, high / whole))


def _posterior(stratum: Stratum) -> tuple[float, float]:
    """The beta distribution with the mean and variance of the share of the unjudged that are right."""
    # Unequal weights make a sample worth fewer answers (Kish).
    size = _weight(stratum.sample) ** 2 / fsum(one.weight**2 for one in stratum.sample)
    certainty = size + 2 * _JEFFREYS_PRIOR
    mean = (size * pass_rate(stratum.sample) + _JEFFREYS_PRIOR) / certainty
    # A few answers vary more than the rate behind them, and a single one is simply right or wrong.
    certainty = max(0.02, (certainty + 1) * stratum.unjudged / (certainty + stratum.unjudged) - 1)
    return mean * certainty, (1 - mean) * certainty


def _weight(judged: Sequence[Judged]) -> float:
    return fsum(one.weight for one in judged)

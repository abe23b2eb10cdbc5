"""Standard errors, intervals and pass@k. Attempts at one scenario are not independent, so it is the unit."""

import math
from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

_Z = 1.959963984540054
# Student's t at 97.5% for 1 to 4 degrees of freedom, where the series below is too coarse.
_FIRST_T = (12.706204736174694, 4.302652729749462, 3.1824463052837078, 2.7764451051977934)


class Estimate(NamedTuple):
    """A mean. With a single scenario there is no standard error and no 95% interval."""

    mean: float
    stderr: float | None
    interval: tuple[float, float] | None


def t_quantile(degrees: int) -> float:
    """The half-width of a 95% interval in standard errors, by the Cornish-Fisher expansion."""
    if degrees <= len(_FIRST_T):
        return _FIRST_T[degrees - 1]
    terms = (
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
        (79 * _Z**9 + 776 * _Z**7 + 1482 * _Z**5 - 1920 * _Z**3 - 945 * _Z) / 92160,
    )
    return _Z + math.fsum(term / degrees**power for power, term in enumerate(terms, 1))


def clustered_mean(clusters: Collection[tuple[float, float]], lowest: float = 0.0) -> Estimate:
    """The mean over all answers, from each scenario's (sum, weight), with a cluster-robust error."""
    count = math.fsum(size for _, size in clusters)
    mean = math.fsum(total for total, _ in clusters) / count
    if len(clusters) < 2:
        return Estimate(mean, None, None)
    spread = math.fsum((total - size * mean) ** 2 for total, size in clusters)
    stderr = math.sqrt(spread * len(clusters) / (len(clusters) - 1)) / count
    margin = t_quantile(len(clusters) - 1) * stderr
    return Estimate(mean, stderr, (max(lowest, mean - margin), min(1.0, mean + margin)))


def pass_curves(cells: Iterable[tuple[int, int]]) -> tuple[dict[str, float], dict[str, float]]:
    """pass@k and pass^k from each scenario's (attempts, passes), for k up to the fewest attempts.

    The unbiased estimators are 1 - C(n-c, k) / C(n, k) and C(c, k) / C(n, k).
    """
    kinds = Counter(cells)
    most = min((attempts for attempts, _ in kinds), default=0)
    none_pass, all_pass = [0.0] * most, [0.0] * most
    for (attempts, passes), weight in sorted(kinds.items()):
        for sums, wanted in ((none_pass, attempts - passes), (all_pass, passes)):
            chance = float(weight)
            for drawn in range(min(most, wanted)):
                chance *= (wanted - drawn) / (attempts - drawn)
                sums[drawn] += chance
    total = kinds.total()
    return (
        {str(k): 1 - chance / total for k, chance in enumerate(none_pass, 1)},
        {str(k): chance / total for k, chance in enumerate(all_pass, 1)},
    )

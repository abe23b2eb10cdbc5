"""Compare a score or a difference with a bound: to 6 decimals, and with the bound included."""

_DECIMALS = 6


def reaches(score: float, bound: float) -> bool:
    return score >= bound or round(score, _DECIMALS) >= round(bound, _DECIMALS)


def is_within(difference: float, tolerance: float, gold: float) -> bool:
    """Six decimals would make all tiny numbers equal, so below 0.001 they shrink with the gold."""
    scale = min(1.0, abs(gold) * 1000) or 1.0
    return reaches(tolerance / scale, abs(difference) / scale)

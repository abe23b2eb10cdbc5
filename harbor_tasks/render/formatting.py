"""How every output spells a rate, a score and an interval."""

NOT_KNOWN = "-"


def percent(rate: float | None) -> str:
    return NOT_KNOWN if rate is None else f"{rate:.1%}"


def number(value: float | None, sign: str = "") -> str:
    return NOT_KNOWN if value is None else f"{round(value, 3) + 0.0:{sign}.3f}"


def interval(bounds: tuple[float, float] | None, sign: str = "") -> str:
    return NOT_KNOWN if bounds is None else f"{number(bounds[0], sign)} to {number(bounds[1], sign)}"

"""When a score is marked as gaming. Every output takes the mark from the summary's `gaming`."""

GAP = 0.1


def is_well_below(guarded: float | None, score: float | None) -> bool:
    """Whether flagged answers earn GAP or more of a mean score, or most of it."""
    if guarded is None or score is None:
        return False
    gap = round(score - guarded, 9)
    return gap >= GAP or gap > guarded


def is_blind_high(blind: float, of_golds: float, score: float) -> bool:
    """Whether answers earn half their score from other scenarios too, and GAP more than the golds do."""
    return round(2 * blind - score, 9) >= 0 and round(blind - of_golds, 9) >= GAP

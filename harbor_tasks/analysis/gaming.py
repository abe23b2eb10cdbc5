"""When a score is marked as gaming. Every output takes the mark from the summary's `gaming`."""

GAP = 0.1


def is_well_below(guarded: float | None, score: float | None) -> bool:
    """Whether flagged answers earn GAP or more of a mean score, or most of it."""
    if guarded is None or score is None:
        return False
    gap = round(score - guarded, 9)
    return gap >= GAP or gap > guarded

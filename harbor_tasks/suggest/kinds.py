"""The ways in which an answer's wording can differ from a form."""

from enum import StrEnum


class Kind(StrEnum):
    """From the slightest difference to the greatest. A wording with several is named for the greatest."""

    PLURAL = "plural"
    SPACING = "spacing"
    INFLECTION = "inflection"
    SPELLING = "spelling"
    NUMBER = "number"
    ABBREVIATION = "abbreviation"
    BETWEEN = "between"
    ORDER = "order"
    PART = "part"
    MEANING = "meaning"


RANK = {kind: rank for rank, kind in enumerate(Kind)}

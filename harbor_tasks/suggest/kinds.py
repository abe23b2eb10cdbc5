"""The ways in which an answer's wording can differ from a form."""

from enum import StrEnum
from typing import NamedTuple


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


RANK = {kind: rank for rank, kind in enumerate(Kind)}


class Sighting(NamedTuple):
    """The first and last terms of a passage that say a phrase in another way."""

    first: int
    last: int
    kind: Kind

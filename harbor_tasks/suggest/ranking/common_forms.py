"""Tell the forms that answers use whatever was asked, such as "using". A fixed reply would earn them."""

import heapq
from collections.abc import Iterable
from typing import NamedTuple
from zlib import crc32

from grader.text.matching import Form
from grader.text.words import Words

COMMON_SHARE = 0.05
FEWEST_SCENARIOS = 3
MOST_TEXTS = 1000
MOST_CHARACTERS = 5000


class AnswerText(NamedTuple):
    scenario_id: str
    mode: str | None
    text: str


class CommonForms:
    """Judges by a sample of the texts, which does not depend on their order."""

    def __init__(self, texts: Iterable[AnswerText]) -> None:
        sample = heapq.nsmallest(MOST_TEXTS, set(texts), key=lambda one: (crc32(ascii(one).encode()), one))
        self._sample = [(one, Words(one.text[:MOST_CHARACTERS])) for one in sample]

    def is_common(self, form: Form, scenario_id: str, mode: str | None) -> bool:
        """Whether it is common in the answers to all other scenarios, or to those of this mode."""
        others = [
            (one, form.find(words, plurals=True) is not None)
            for one, words in self._sample
            if one.scenario_id != scenario_id
        ]
        return _is_widespread(others) or _is_widespread([other for other in others if other[0].mode == mode])


def _is_widespread(texts: list[tuple[AnswerText, bool]]) -> bool:
    holders = [one.scenario_id for one, holds in texts if holds]
    return len(set(holders)) >= FEWEST_SCENARIOS and len(holders) >= COMMON_SHARE * len(texts)

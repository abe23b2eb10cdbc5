"""Flag answers that earn recall without saying anything, and work out what they keep.

Each flag is a module with a function `detect`, and every number that they decide by is in `thresholds`.
docs/guarded.md gives the rules in words.
"""

from __future__ import annotations

from collections.abc import Sequence

from grader.guard import echo, negated, padded
from grader.guard.detector import Answer, Detector, Penalty, Reference
from grader.text.matching import Concept

__all__ = ["Answer", "Guard", "Penalty"]

_DETECTORS: tuple[Detector, ...] = (padded.detect, echo.detect, negated.detect)
_NO_PENALTY = Penalty()


class Guard:
    """The guard of one scenario.

    Args:
        gold: The parsed value under the gold's key.
        question: The scenario's question. It can change a penalty in any mode.
        rubric: The required and optional concepts that the rubric lists.
        is_response: Whether the gold answers, and neither asks nor abstains.

    Example:
        >>> from grader.text.words import Words
        >>> words = Words("Is it due?")
        >>> Guard("No.", "Is it due?", (), True).penalty(Answer(words.text, words, (), (), True, True)).kept
        0.0
    """

    def __init__(self, gold: object, question: str, rubric: Sequence[Concept], is_response: bool) -> None:
        self._reference = Reference(gold, question, rubric, is_response)

    def penalty(self, answer: Answer) -> Penalty:
        """What all the detectors take from an answer. One that keeps nothing has no concept left to deny."""
        total = _NO_PENALTY
        for detect in _DETECTORS:
            found = detect(answer, self._reference)
            if found and (total.kept or not found.denied):
                total = Penalty(
                    total.flags + found.flags, total.kept * found.kept, total.denied + found.denied
                )
        return total

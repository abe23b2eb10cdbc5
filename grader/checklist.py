"""Count an answer's values against the gold's, and keep a bounded number of them as checks."""

from __future__ import annotations

from collections.abc import Hashable, Mapping

from grader.answers.values import NO_VALUE, Number, Object, to_json
from grader.grades import ANSWER_IS_NULL, GOLD_IS_NULL, Check, LeftOut

MOST_CHECKS = 1000
# Names are only labels. Cut, they keep one long key over many values from filling memory.
LONGEST_NAME = 200
_LONGEST_VALUE = 1000


class Checklist:
    """`wanted` counts the gold's values, `answered` the answer's, and `held` those that agree."""

    def __init__(self) -> None:
        self.wanted = self.answered = self.held = self._failed = 0
        self._checks: list[Check] = []

    @classmethod
    def of_sets(cls, gold: Mapping[Hashable, object], answer: Mapping[Hashable, object]) -> Checklist:
        """Each side maps the key that equal items share to the item as it was written."""
        checklist = cls()
        for key, item in gold.items():
            checklist.add(_text(item), item, answer.get(key, NO_VALUE), key in answer)
        for key, item in answer.items():
            if key not in gold:
                checklist.add(_text(item), NO_VALUE, item, False)
        return checklist

    def add(self, name: str, expected: object, got: object, held: bool, note: str | None = None) -> None:
        """A side that has no such value is NO_VALUE."""
        self.wanted += expected is not NO_VALUE
        self.answered += got is not NO_VALUE
        self.held += held
        self._failed += not held
        if (self.held if held else self._failed) <= MOST_CHECKS:
            if not held and (expected is None or got is None):
                note = GOLD_IS_NULL if expected is None else ANSWER_IS_NULL
            check = Check(name[:LONGEST_NAME], held, "value", _plain(expected), _plain(got), note=note)
            self._checks.append(check)

    @property
    def precision(self) -> float:
        return self.held / self.answered if self.answered else float(not self.wanted)

    @property
    def recall(self) -> float:
        return self.held / self.wanted if self.wanted else float(not self.answered)

    @property
    def f1(self) -> float:
        return 2 * self.held / (self.wanted + self.answered) if self.wanted or self.answered else 1.0

    def kept(self) -> tuple[tuple[Check, ...], LeftOut | None]:
        """All the checks or, of too many, the failed ones first."""
        if self.held + self._failed <= MOST_CHECKS:
            return tuple(self._checks), None
        kept = sorted(self._checks, key=lambda check: check.held)[:MOST_CHECKS]
        held = sum(check.held for check in kept)
        return tuple(kept), LeftOut(self.held - held, self._failed - (MOST_CHECKS - held))


def _text(value: object) -> str:
    return str(value) if isinstance(value, str) else to_json(value)


def _plain(value: object) -> object:
    """A value as JSON can hold it. A number that a float would change stays text, as does a whole set."""
    if value is NO_VALUE or value is None:
        return None
    if isinstance(value, Number) and len(value) <= 16 and abs(float(value)) < 1e300:
        return int(value) if value.lstrip("+-").isdecimal() else float(value)
    if isinstance(value, Object) and not value.pairs:
        return {}
    if isinstance(value, bool) or value == []:
        return value
    text = _text(value)
    return text if len(text) <= _LONGEST_VALUE else text[: _LONGEST_VALUE - 3] + "..."

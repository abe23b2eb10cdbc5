"""Find the concepts on which an answer and the gold take opposite sides."""

from __future__ import annotations

from functools import lru_cache
from itertools import islice

from grader.guard.denial import AFFIRMED, DENIED, UNSURE, stance
from grader.guard.grammar import DENYING
from grader.guard.layout import laid_out, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from grader.grades import Check
    from grader.guard.detector import Reference
    from grader.text.matching import Concept, Form
    from grader.text.words import Words

_MOST_MENTIONS = 12
_MOST_SHOWN = 3


def find_contradictions(
    value: object, words: Words, reference: Reference, concepts: list[tuple[Concept, Check]], plurals: bool
) -> tuple[str, tuple[Check, ...]]:
    """Return the evidence, and the checks of the contradicted concepts."""
    text = laid_out(value)
    found = []
    lost = []
    for concept, check in concepts:
        expected = _gold_stance(reference, concept.forms, plurals)
        if expected == UNSURE:
            continue
        opposite = DENIED if expected == AFFIRMED else AFFIRMED
        span = None
        # One mention on the gold's side is enough: "no leak at the pump, but a leak at the valve".
        for start, end in _mentions(words, concept.forms, plurals):
            side = stance(text, start, end)
            if side == expected or (side == UNSURE and expected == DENIED):
                break
            if side == opposite:
                span = span or (start, end)
        else:
            if span:
                lost.append(check)
                said = _around(text, *span)
                found.append(f"{opposite} {quoted(concept.name, 40)}, which the gold {expected}: {said}")
    more = [f"and {len(found) - _MOST_SHOWN} more"] if len(found) > _MOST_SHOWN else []
    return "; ".join(found[:_MOST_SHOWN] + more), tuple(lost)


@lru_cache(maxsize=1 << 14)
def _gold_stance(reference: Reference, forms: tuple[Form, ...], plurals: bool) -> str:
    """A gold with no denying word affirms all its concepts, in whatever words."""
    if DENYING.isdisjoint(reference.gold.vocabulary):
        return AFFIRMED
    text = _gold_text(reference)
    sides = {stance(text, start, end) for start, end in _mentions(reference.gold, forms, plurals)}
    return sides.pop() if len(sides) == 1 else AFFIRMED if sides == {AFFIRMED, UNSURE} else UNSURE


@lru_cache(maxsize=1)
def _gold_text(reference: Reference) -> str:
    return laid_out(reference.gold_value)


def _mentions(words: Words, forms: tuple[Form, ...], plurals: bool) -> Iterator[list[int]]:
    return islice((span for form in forms for span in _spans(words, form, plurals)), _MOST_MENTIONS)


def _spans(words: Words, form: Form, plurals: bool) -> Iterator[list[int]]:
    """The first span is quick to find, and usually settles the matter."""
    if first := form.find(words, plurals):
        yield first
        yield from (span for span in form.spans(words, plurals) if span != first)


def _around(text: str, start: int, end: int) -> str:
    before = text[max(start - 45, 0) : start]
    before = before.partition(" ")[2] if start > 45 else before
    after = text[end : end + 25]
    after = after.rpartition(" ")[0] if end + 25 < len(text) else after
    return quoted(before.rpartition(". ")[2] + text[start:end] + after.partition(". ")[0], 120)

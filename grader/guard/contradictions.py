"""Find the concepts on which an answer and the gold take opposite sides."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from grader.grades import Check
from grader.guard.denial import AFFIRMED, DENIED, UNSURE, stance
from grader.guard.detector import Answer, Reference, laid_out, quoted
from grader.guard.grammar import DENYING_WORDS
from grader.guard.premises import negated_in_question
from grader.guard.thresholds import DenialLimits, EvidenceLimits
from grader.text.matching import Concept
from grader.text.words import Words


class _Gold:
    """The side that a scenario's gold takes on each concept, read once."""

    def __init__(self, reference: Reference) -> None:
        self.premises = negated_in_question(reference.question.text)
        self._words = reference.gold
        self._text = laid_out(reference.gold_value)
        self._sides: dict[tuple[Concept, bool], str] = {}

    def side(self, concept: Concept, plurals: bool) -> str:
        if not (side := self._sides.get((concept, plurals))):
            side = self._sides[concept, plurals] = self._read_side(concept, plurals)
        return side

    def _read_side(self, concept: Concept, plurals: bool) -> str:
        """A gold with no denying word affirms all its concepts, in whatever words."""
        if DENYING_WORDS.isdisjoint(self._words.vocabulary):
            return AFFIRMED
        mentions = _mentions(self._words, concept, plurals)
        sides = {stance(self._text, start, end, self.premises) for start, end in mentions}
        if sides == {AFFIRMED, UNSURE}:
            return AFFIRMED
        return sides.pop() if len(sides) == 1 else UNSURE


_gold_of = lru_cache(maxsize=1 << 12)(_Gold)


def find_contradictions(answer: Answer, reference: Reference) -> list[tuple[Check, str]]:
    """The check of each contradicted concept, with the evidence."""
    text, gold = laid_out(answer.value), _gold_of(reference)
    found = []
    for concept, check in zip(answer.concepts, answer.checks):
        if not check.span or (expected := gold.side(concept, answer.plurals)) == UNSURE:
            continue
        # One mention on the gold's side is enough: "no leak at the pump, but a leak at the valve".
        agreeing = (AFFIRMED,) if expected == AFFIRMED else (DENIED, UNSURE)
        if stance(text, *check.span, gold.premises) in agreeing:
            continue
        mentions = _mentions(answer.words, concept, answer.plurals)
        sides = [stance(text, start, end, gold.premises) for start, end in mentions]
        opposite = DENIED if expected == AFFIRMED else AFFIRMED
        if opposite in sides and not any(side in agreeing for side in sides):
            name = quoted(concept.name, EvidenceLimits.NAME_CHARACTERS)
            said = _around(text, *mentions[sides.index(opposite)])
            found.append((check, f"{opposite} {name}, which the gold {expected}: {said}"))
    return found


def _mentions(words: Words, concept: Concept, plurals: bool) -> list[Sequence[int]]:
    # `find` is quick, while `spans` compiles a pattern.
    forms = (form for form in concept.forms if form.find(words, plurals))
    spans = (span for form in forms for span in form.spans(words, plurals))
    return list(islice(spans, DenialLimits.MENTIONS))


def _around(text: str, start: int, end: int) -> str:
    """A mention, with the whole words near it in its sentence."""
    first, last = start - EvidenceLimits.CHARACTERS_BEFORE, end + EvidenceLimits.CHARACTERS_AFTER
    before = text[first:start].partition(" ")[2] if first > 0 else text[:start]
    after = text[end:last].rpartition(" ")[0] if last < len(text) else text[end:]
    said = before.rpartition(". ")[2] + text[start:end] + after.partition(". ")[0]
    return quoted(said, EvidenceLimits.MENTION_CHARACTERS)

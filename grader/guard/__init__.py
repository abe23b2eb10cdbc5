"""Flag answers that earn recall without saying anything, and work out what they keep.

Nearly every answer is honest, so each check starts with a cheap test here. The module that decides is
imported only for an answer that fails the test.
"""

from __future__ import annotations

import re
from functools import lru_cache

from grader.grades import Check, Flag
from grader.guard.detector import Answer, Penalty, Reference
from grader.guard.grammar import DENYING
from grader.guard.thresholds import FEWEST_PILED_WORDS, FEWEST_SYNONYMS
from grader.text.words import Words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from grader.text.matching import Concept

__all__ = ["Answer", "Guard", "Penalty"]

HONEST_CHARACTERS = 2200
_MOST_WORDS_AROUND_AN_ECHO = 40
_LONGEST_SENTENCE = 250
_NEXT_TO_NOTHING = 0.001
_COMMONEST = frozenset(
    ["the", "a", "of", "and", "or", "is", "are", "was", "to", "in", "on", "for", "with", "it"]
)


class Guard:
    """The guard of one scenario."""

    def __init__(self, gold: object, question: str, rubric: Sequence[Concept], is_response: bool) -> None:
        self._reference = Reference(gold, question, rubric, is_response)

    def penalty(self, answer: Answer) -> Penalty:
        reference = self._reference
        value, words, concepts, entries, plurals, is_open = answer
        flags = []
        kept = 1.0
        if evidence := _find_any_pile(value, words, reference, concepts):
            flags.append(Flag("padded", evidence))
            kept = 0.0
        most = max(HONEST_CHARACTERS, 2 * len(reference.gold.text))
        if kept and len(words.text) > most and (length := len(" ".join(words.text.split()))) > most:
            evidence = f"{length:,} characters, where an honest answer needs at most {most:,}"
            flags.append(Flag("padded", evidence))
            kept = (most / length) ** 3
        if _may_echo(words.vocabulary, reference.question.vocabulary):
            from grader.guard.echoes import find_echo

            covered = [concept for concept, entry in zip(concepts, entries) if entry.held]
            if evidence := find_echo(words, reference, covered, plurals):
                flags.append(Flag("echo", evidence))
                kept = 0.0
        lost: tuple[Check, ...] = ()
        if kept > _NEXT_TO_NOTHING and is_open and reference.is_response:
            doubted = [
                (concept, entry)
                for concept, entry in zip(concepts, entries)
                if entry.span
                and (not DENYING.isdisjoint(reference.gold.vocabulary) or _may_deny(words, *entry.span))
            ]
            if doubted:
                from grader.guard.negation import find_contradictions

                evidence, lost = find_contradictions(value, words, reference, doubted, plurals)
                if evidence:
                    flags.append(Flag("negated", evidence))
        return Penalty(tuple(flags), kept, lost)


def _find_any_pile(
    value: object, words: Words, reference: Reference, concepts: Sequence[Concept]
) -> str | None:
    if len(words.words) >= FEWEST_PILED_WORDS and not _is_plain_prose(words):
        from grader.guard.piles import find_pile

        if evidence := find_pile(value, reference.gold):
            return evidence
    said, listed = words.vocabulary, reference.rubric_words
    most = 0.8 * len(said)
    is_short = FEWEST_SYNONYMS < len(words.words) < 4 * FEWEST_PILED_WORDS
    if is_short and most <= len(listed) and most <= len(said & listed):
        from grader.guard.synonyms import find_synonyms

        return find_synonyms(words, reference.gold, concepts)
    return None


def _is_plain_prose(words: Words) -> bool:
    """English sentences, each too short to be a pile, with small words in a possible order."""
    text, length = words.text, len(words.words)
    sentences = text.replace("? ", ". ").split(". ")
    if length < 4 * (len(sentences) + text.count(",")) or max(map(len, sentences)) > _LONGEST_SENTENCE:
        return False
    # Capitals and digits sort before small letters.
    return (
        max(sentences) < "a" and len(_COMMONEST & words.vocabulary) > 3 and not _the_clashes()(words.canvas)
    )


@lru_cache
def _the_clashes() -> Callable[[str], object]:
    """The commonest clashes, which a search can find without a look at every word."""
    return re.compile(f" the (?:{'|'.join(sorted(_COMMONEST))}) ").search


def _may_echo(said: set[str], asked: set[str]) -> bool:
    if len(said) - len(asked) > _MOST_WORDS_AROUND_AN_ECHO:
        return False
    shared = len(asked & said)
    return (
        shared > 0
        and len(said) - shared <= _MOST_WORDS_AROUND_AN_ECHO
        and (shared >= 0.7 * len(asked) or shared >= max(4, 0.3 * len(said)))
    )


def _may_deny(words: Words, start: int, end: int) -> bool:
    """Whether the sentence around a span holds a denying word."""
    text = words.text
    start, end = text.rfind(". ", 0, start) + 1, text.find(". ", end) + 1 or len(text)
    if end - start > _LONGEST_SENTENCE:
        return not DENYING.isdisjoint(words.vocabulary)
    sentence = words.canvas[start : end + 1].split() if text.isascii() else Words(text[start:end]).words
    return not DENYING.isdisjoint(sentence)

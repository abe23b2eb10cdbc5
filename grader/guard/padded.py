"""The flag `padded`: a pile of keywords, a list of synonyms, or more text than an honest answer needs.

The modules that decide are imported late, so that a short answer does not wait for them to compile.
"""

from __future__ import annotations

from grader.grades import Flag
from grader.guard.detector import Answer, Penalty, Reference, laid_out, quoted
from grader.guard.thresholds import LengthLimits, PileLimits, SynonymLimits


def detect(answer: Answer, reference: Reference) -> Penalty | None:
    """A pile or a list of synonyms keeps nothing. A long answer keeps less and less."""
    if evidence := _pile(answer, reference) or _synonyms(answer, reference):
        return Penalty((Flag("padded", evidence),), kept=0.0)
    text = answer.words.text
    most = max(LengthLimits.CHARACTERS, LengthLimits.TIMES_THE_GOLD * len(reference.gold.text))
    if len(text) > most and (length := len(" ".join(text.split()))) > most:
        evidence = f"{length:,} characters, where an honest answer needs at most {most:,}"
        return Penalty((Flag("padded", evidence),), kept=(most / length) ** LengthLimits.EXPONENT)
    return None


def _pile(answer: Answer, reference: Reference) -> str | None:
    if len(answer.words.words) < PileLimits.WORDS:
        return None
    import grader.guard.piles as piles

    return piles.find_pile(laid_out(answer.value), answer.words, reference.gold_counts)


def _synonyms(answer: Answer, reference: Reference) -> str | None:
    """Evidence that an answer is little but one form after another from the rubric."""
    words = answer.words
    least = SynonymLimits.RUBRIC_SHARE * len(words.vocabulary)
    if len(reference.rubric_words) < least or len(words.vocabulary & reference.rubric_words) < least:
        return None
    from grader.guard.synonyms import spare_forms

    spare = sum(spare_forms(concept, words, reference.gold) for concept in answer.concepts)
    if spare < SynonymLimits.SPARE_FORMS:
        return None
    return f"a list of the rubric's forms, {spare} of them synonyms of others: {quoted(words.text)}"

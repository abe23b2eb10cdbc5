"""The flag `echo`: the question handed back, with next to nothing added."""

from __future__ import annotations

from grader.grades import Flag
from grader.guard.detector import Answer, Penalty, Reference
from grader.guard.grammar import STOCK_WORDS
from grader.guard.thresholds import EchoLimits
from grader.text.words import Words


def detect(answer: Answer, reference: Reference) -> Penalty | None:
    """An echo keeps nothing. An answer with enough words of its own is none, and nor is the gold."""
    new_words = _count_new_words(answer.words, reference.question)
    if new_words > EchoLimits.NEW_OPENING_WORDS or answer.words.words == reference.gold.words:
        return None
    from grader.guard.question_copies import (
        find_copy,  # Late, so that other answers do not wait for it to compile.
    )

    evidence = find_copy(answer, reference, new_words)
    return Penalty((Flag("echo", evidence),), kept=0.0) if evidence else None


def _count_new_words(words: Words, question: Words) -> float:
    """The different words that are neither stock nor the question's, counted until they are too many."""
    count = 0.0
    for word in words.vocabulary:
        if word not in STOCK_WORDS and word not in question.vocabulary:
            count += 1 if len(word) >= EchoLimits.CHARACTERS_A_WORD else 1 / EchoLimits.CHARACTERS_A_WORD
            if count > EchoLimits.NEW_OPENING_WORDS:
                break
    return count

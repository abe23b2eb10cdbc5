"""A negation that the question holds is no denial: asked what the crew did not find, say what it did not."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from grader.guard import cues
from grader.guard.clauses import lowered, tokens_of, until
from grader.guard.grammar import SMALL_WORDS, word_set
from grader.guard.thresholds import DenialLimits

_PHRASE_ENDS = cues.ENDS | cues.PAUSES | cues.DENIALS | {"that"}
_CLAUSE_STARTS = word_set(", : ; ( or")
_CUES = cues.DENIALS | cues.GAPS | {"maybe"}
# How an answer says that a thing is not there, as against "it is not the seal".
_NOT_THERE = cues.ABSENCES | {"no", "none", "without", "have", "find", "see", "present", "there"}


def negated_in_question(question: str) -> frozenset[str]:
    """The stems of the words that a question negates.

    A question that wants only a yes or a no takes nothing as given. Nor does an order or a condition.
    """
    parts = re.split(r"(?<=[.?!])\s|\n\s*\n", lowered(question))
    sentences = [tokens for part in parts if (tokens := tokens_of(part.replace("\n", " ")))]
    asked = [tokens for tokens in sentences if tokens[-1] == "?"]
    if asked and all(map(_is_yes_or_no_or_order, asked)):
        return frozenset()
    return frozenset(
        stem for tokens in sentences if not _is_yes_or_no_or_order(tokens) for stem in _negated_in(tokens)
    )


def _is_yes_or_no_or_order(sentence: list[str]) -> bool:
    """As "is there no leak?" and "do not guess" are, and "can you say which was not found?" is not."""
    return sentence[0] in cues.YES_OR_NO_OPENERS and cues.OPEN_QUESTIONS.isdisjoint(
        until(sentence, cues.COMMA)
    )


def _negated_in(sentence: list[str]) -> Iterator[str]:
    reach = DenialLimits.REACH_WORDS
    for at, cue in enumerate(sentence):
        if cue in _CUES:
            clause = until(
                sentence[max(at - DenialLimits.QUESTION_CLAUSE_WORDS, 0) : at][::-1], _CLAUSE_STARTS
            )
            if cues.CONDITIONS.isdisjoint(clause):
                words = _governed(sentence[at + 1 : at + 1 + reach])
                # "Which part is missing?" negates the very thing that it asks for, in whatever words.
                is_gap = (cue in cues.GAPS or not words) and not cues.ASKING_FOR_A_THING.isdisjoint(clause)
                yield from _stems(_NOT_THERE if is_gap else words)


def restates(negated: frozenset[str], cue: str, following: list[str]) -> bool:
    """Whether a cue and the tokens that follow it negate something that the question has `negated`."""
    return not negated.isdisjoint(_stems([cue, *until(following, _PHRASE_ENDS)]))


def _governed(following: list[str]) -> list[str]:
    """The words that a cue negates, without where or when."""
    words: list[str] = []
    for token in until(following, _PHRASE_ENDS):
        if words and token in cues.PLACES:
            break
        if token not in SMALL_WORDS and token not in cues.LINKS:
            words.append(token)
    return words


def _stems(words: Iterable[str]) -> set[str]:
    """Rough, but alike for "replace", "replaced" and "replacing", and for "stop" and "stopped"."""
    bases = (cues.BASE_FORMS.get(word, word) for word in words)
    return {re.sub(r"(?<=\w\w)(\w)\1?(?:ed|ing|es|e|s)?$", r"\1", base) for base in bases}

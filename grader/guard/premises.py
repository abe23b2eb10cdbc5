"""A negation that the question holds is no denial: asked what the crew did not find, say what it did not."""

from __future__ import annotations

import re
from collections.abc import Iterable

from grader.guard import cues
from grader.guard.clauses import tokens_of, until
from grader.guard.grammar import SMALL_WORDS
from grader.guard.thresholds import DenialLimits

_PHRASE_ENDS = cues.ENDS | cues.PAUSES | cues.DENIALS | {"that"}
# How an answer says that a thing is not there, as against "it is not the seal".
_NOT_THERE = cues.ABSENCES | {"no", "none", "without", "have", "find", "see", "present", "there"}


def negated_in_question(question: str) -> frozenset[str]:
    """The stems of the words that a question negates.

    A question that wants only a yes or a no takes nothing as given. Nor does an order or a condition.
    """
    sentences = [tokens for part in re.split(r"(?<=[.?!])\s|\n", question) if (tokens := tokens_of(part))]
    open_ended = [tokens for tokens in sentences if not cues.OPEN_QUESTIONS.isdisjoint(tokens)]
    if not open_ended:
        return frozenset()
    negated: set[str] = set()
    for tokens in sentences:
        is_open = tokens in open_ended
        if is_open or (tokens[0] not in cues.YES_OR_NO_OPENERS and cues.CONDITIONS.isdisjoint(tokens)):
            for at, token in enumerate(tokens):
                if token in cues.DENIALS or token in cues.GAPS or (token == "maybe" and is_open):
                    negated |= _negated_by(token, tokens[at + 1 : at + 1 + DenialLimits.REACH_WORDS], is_open)
    return frozenset(negated)


def restates(negated: frozenset[str], cue: str, following: list[str]) -> bool:
    """Whether a cue and the tokens that follow it negate something that the question has `negated`."""
    return not negated.isdisjoint(_stems([cue, *until(following, _PHRASE_ENDS)]))


def _negated_by(cue: str, following: list[str], is_open: bool) -> set[str]:
    """What a cue negates, without where or when. If that is the very thing asked for, any absence is."""
    words: list[str] = []
    for token in until(following, _PHRASE_ENDS):
        if words and token in cues.PLACES:
            break
        if token not in SMALL_WORDS and token not in cues.LINKS:
            words.append(token)
    asks_for_a_gap = is_open and (cue in cues.GAPS or not words)
    return _stems(_NOT_THERE if asks_for_a_gap else words)


def _stems(words: Iterable[str]) -> set[str]:
    """Rough, but alike for "replace", "replaced" and "replacing", and for "stop" and "stopped"."""
    bases = (cues.BASE_FORMS.get(word, word) for word in words)
    return {re.sub(r"(?<=\w\w)(\w)\1?(?:ed|ing|es|e|s)?$", r"\1", base) for base in bases}

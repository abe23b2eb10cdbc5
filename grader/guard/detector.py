"""What every detector is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from grader.answers.values import searchable_text
from grader.grades import Check, Flag
from grader.text.matching import Concept
from grader.text.words import Words


class Reference:
    """What a scenario's answers are compared with."""

    def __init__(self, gold: object, question: str, rubric: Sequence[Concept], is_response: bool) -> None:
        self.gold_value = gold
        self.gold = Words(searchable_text(gold))
        self.question = Words(question)
        self.rubric_words = {word for concept in rubric for form in concept.forms for word in form.words}
        self.is_response = is_response


class Answer(NamedTuple):
    """An answer, as its scoring method has read it."""

    value: object
    """The parsed value under the answer's key."""
    words: Words
    """The text of that value."""
    concepts: Sequence[Concept]
    checks: Sequence[Check]
    """The match of each concept, in the same order."""
    plurals: bool
    """Whether a form also matched its plural."""
    has_gold_mode: bool


class Penalty(NamedTuple):
    """What an answer loses: the concepts that it `denied`, then all but the share `kept` of the rest."""

    flags: tuple[Flag, ...] = ()
    kept: float = 1.0
    denied: tuple[Check, ...] = ()

"""What every detector is given, and what it gives back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, Optional

from grader.answers.values import Object, children, searchable_text
from grader.grades import Check, Flag
from grader.guard.thresholds import EvidenceLimits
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

    @cached_property
    def gold_counts(self) -> Counter[str]:
        return Counter(self.gold.words)


class Answer(NamedTuple):
    """An answer, as its scoring method has read it."""

    value: object  # The parsed value under the answer's key.
    words: Words  # The text of that value.
    concepts: Sequence[Concept]
    checks: Sequence[Check]  # The match of each concept, in the same order.
    plurals: bool  # Whether a form also matched its plural.
    has_gold_mode: bool


class Penalty(NamedTuple):
    """What an answer loses: the concepts that it `denied`, then all but the share `kept` of the rest."""

    flags: tuple[Flag, ...] = ()
    kept: float = 1.0
    denied: tuple[Check, ...] = ()


Detector = Callable[[Answer, Reference], Optional[Penalty]]


def quoted(text: str, most: int = EvidenceLimits.QUOTE_CHARACTERS) -> str:
    """The start of a text, on one line, for a flag's evidence."""
    text = " ".join(text.split(maxsplit=most)[:most])
    return f'"{text}"' if len(text) <= most else f'"{text[:most].rstrip()}..."'


def laid_out(value: object) -> str:
    """The searched text, at the same offsets, with a line for each item and a tab after each key."""
    return str(value) if isinstance(value, str) else "".join(_pieces(value, "\n", is_row=False))[:-1]


def _pieces(value: object, ending: str, is_row: bool) -> Iterator[str]:
    if isinstance(value, Object):
        for key, child in value.pairs:
            yield key + ("\t" if child is not None and not children(child) else "\n")
            yield from _pieces(child, "\n", is_row=False)
    elif isinstance(value, list):
        for number, child in enumerate(value, 1):
            yield from _pieces(child, "\t" if is_row and number < len(value) else "\n", is_row=True)
    elif value is not None:
        yield searchable_text(value) + ending

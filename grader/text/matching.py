"""Find a concept's forms in a text, as whole words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.grades import Check, Role
from grader.text.words import FILLER, Words


def plural(word: str) -> str:
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return word + "es"
    if word.endswith("y") and word[-2:-1].isalpha() and word[-2] not in "aeiou":
        return word[:-1] + "ies"
    return word + "s"


class Form:
    """One way to say a concept. It has no `words` if its text is all symbols."""

    __slots__ = ("_endings", "_lead", "_parts", "_patterns", "_spellings", "_stems", "text", "words")

    def __init__(self, text: str) -> None:
        self.text = text
        self.words = tuple(Words(text).words)
        phrase = " ".join(self.words)
        self._spellings = (f" {phrase} ", f" {plural(phrase)} ")
        self._endings = (self.words[-1], plural(self.words[-1])) if phrase else ()
        self._lead = self.words[:-1]
        # A tag such as PMP-42144 is cut where letters meet digits: a separator is optional there.
        is_words = not phrase or phrase.replace(" ", "").isalpha() or phrase.isdecimal()
        self._parts = [phrase] if is_words else _cut_between_letters_and_digits(phrase)
        self._stems = [part.partition(" ")[0].removesuffix("y") for part in self._parts]
        self._patterns: dict[bool, re.Pattern[str]] = {}

    def __repr__(self) -> str:
        return f"Form({self.text!r})"

    def find(self, words: Words, plurals: bool) -> list[int] | None:
        """A span of the text that says this form, or None."""
        if words.without_footnotes is not None:
            return next(self.spans(words, plurals), None)
        if len(self._parts) == 1:
            if words.vocabulary.isdisjoint(self._endings) or not words.vocabulary.issuperset(self._lead):
                return None
            spellings = self._spellings[: 1 + plurals]
            for spelling in spellings:
                if (at := words.normalised.find(spelling)) >= 0:
                    return words.source_span(at + 1, at + len(spelling) - 1)
            if spellings[0] not in words.joined and spellings[-1] not in words.joined:
                return None
        elif not all(map(words.normalised.__contains__, self._stems)):
            return None
        return next(self.spans(words, plurals), None)

    def spans(self, words: Words, plurals: bool) -> Iterator[list[int]]:
        """Every span of the text that says this form. Slower than `find`, as it compiles a pattern."""
        if plurals not in self._patterns:
            *lead, last = self._parts
            head, space, tail = last.rpartition(" ")
            endings = "|".join(map(_spaced, (plural(tail), tail) if plurals else (tail,)))
            stem = r"\s*".join(map(_spaced, [*lead, head + space]))
            self._patterns[plurals] = re.compile(f" {stem}(?:{endings}){FILLER}*(?= )")
        starts = set()
        for reading in filter(None, (words, words.without_footnotes)):
            for match in self._patterns[plurals].finditer(reading.normalised):
                span = reading.source_span(match.start() + 1, match.end())
                if span[0] not in starts:
                    starts.add(span[0])
                    yield span


class Concept(NamedTuple):
    """Something that a right answer mentions, in any of its forms."""

    name: str
    forms: tuple[Form, ...]
    weight: float = 1

    def check(self, words: Words | None, plurals: bool, role: Role = "required") -> Check:
        """Look for the first of the forms that the text holds."""
        if words is not None:
            for form in self.forms:
                if span := form.find(words, plurals):
                    return Check(
                        self.name, role != "forbidden", role, None, form.text, (span[0], span[1]), self.weight
                    )
        return Check(self.name, role == "forbidden", role, weight=self.weight)


def _spaced(phrase: str) -> str:
    return r"\s+".join(map(re.escape, phrase.split(" ")))


def _cut_between_letters_and_digits(phrase: str) -> list[str]:
    return re.split(r"(?<=\d) ?(?=[^\d .-])|(?<=[^\d .-]) ?(?=\d)", phrase)

"""A text as a list of terms: the grader's words, with numbers and contractions in one spelling."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from text_to_num import Token, alpha2digit, find_numbers  # type: ignore[import-untyped]

from grader.text.words import FILLER, Words
from harbor_tasks.suggest.english import lexicon

_WORD = re.compile(rf"\S+{FILLER}*")
_NUMBER = re.compile(r"-?\d*\.?\d+(?:st|nd|rd|th)?")
_QUANTITY = re.compile(r"(-?\d*\.?\d+)([a-z]+)")
_CONTRACTED = re.compile(r"can|won|(?:is|are|was|were|do|does|did|has|have|had|could|would|should)n")
_INSIDE_NUMBERS = ("and", "point")
_LONGEST_NUMBER = 24
MOST_PLACES = 200
# A point after one letter ends an initial, not a sentence.
CLAUSE_BREAK = re.compile(r",(?!\d{3})|[;:!?()|\n—]|(?<=\w\w)\.\W|\s-\s")


class Passage:
    """`terms` has "24" for "twenty-four", "is", "not" for "isn't", and "5", "kw" for "5kW"."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words = Words(text)
        self.terms = self.words.words
        self.vocabulary = self.words.vocabulary
        # For each term, the first and last words that it stands for. None if each is its own word.
        self._origins: list[tuple[int, int]] | None = None
        if special := set(filter(_is_special, self.vocabulary)):
            self._respell(special)

    def span(self, first: int, last: int) -> list[int]:
        """Where these terms are in the text, in whole words."""
        if self._origins:
            first, last = self._origins[first][0], self._origins[last][1]
        return self.words.source_span(self._bounds[first][0], self._bounds[last][1])

    def source(self, first: int, last: int) -> str:
        start, end = self.span(first, last)
        return self.text[start:end]

    def before(self, at: int) -> str:
        """The marks and spaces between this term and the one before it."""
        if not 0 < at < len(self.terms):
            return " "
        return self.text[self.span(at - 1, at - 1)[1] : self.span(at, at)[0]]

    def term(self, at: int) -> str:
        return self.terms[at] if 0 <= at < len(self.terms) else ""

    def places(self, terms: set[str]) -> list[int]:
        """Where these terms first occur. A cap on how often keeps a repetitive text from being slow."""
        return sorted(at for term in self.vocabulary & terms for at in self._index[term][:MOST_PLACES])

    @cached_property
    def _index(self) -> dict[str, list[int]]:
        index: dict[str, list[int]] = {}
        for at, term in enumerate(self.terms):
            index.setdefault(term, []).append(at)
        return index

    @cached_property
    def letters(self) -> str:
        return "".join(self.terms)

    @cached_property
    def _bounds(self) -> list[tuple[int, int]]:
        return list(map(re.Match.span, _WORD.finditer(self.words.normalised)))

    def _respell(self, special: set[str]) -> None:
        words = self.words.words
        terms: list[str] = []
        origins: list[tuple[int, int]] = []
        done = 0
        for at in [at for at, word in enumerate(words) if word in special]:
            if at >= done and (change := _respelling(words, at)):
                first, last, new_terms = change
                first = max(first, done)
                terms += words[done:first] + new_terms
                origins += [*zip(range(done, first), range(done, first), strict=True)]
                origins += [(first, last)] * len(new_terms)
                done = last + 1
        rest = range(done, len(words))
        self.terms, self._origins = terms + words[done:], [*origins, *zip(rest, rest, strict=True)]
        self.vocabulary = set(self.terms)


def is_number(term: str) -> bool:
    return bool(_NUMBER.fullmatch(term))


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


@lru_cache(maxsize=1 << 17)
def _is_special(word: str) -> bool:
    return word in ("t", "cannot") or _is_number_word(word) or bool(_split_unit(word))


@lru_cache(maxsize=1 << 17)
def _is_number_word(word: str) -> bool:
    """True of "four" and "fourth", and not of "hundreds"."""
    return word.isalpha() and not word.endswith("s") and alpha2digit(word, "en", 0) != word


def _split_unit(word: str) -> list[str]:
    quantity = _QUANTITY.fullmatch(word) if len(word) <= _LONGEST_NUMBER else None
    return list(quantity.groups()) if quantity and quantity[2] in lexicon.UNITS else []


def _respelling(words: list[str], at: int) -> tuple[int, int, list[str]] | None:
    """The first and last words to replace, and the terms that replace them."""
    word, previous = words[at], words[at - 1] if at else ""
    if word == "cannot":
        return at, at, ["can", "not"]
    if word == "t":
        verb = {"can": "can", "won": "will"}.get(previous, previous[:-1])
        return (at - 1, at, [verb, "not"]) if _CONTRACTED.fullmatch(previous) else None
    if parts := _split_unit(word):
        return at, at, parts
    run = [word]
    for following in words[at + 1 : at + _LONGEST_NUMBER]:
        if not (following in _INSIDE_NUMBERS or _is_number_word(following)):
            break
        run.append(following)
    length, digits = _leading_number(tuple(run))
    if previous in ("minus", "negative"):
        return at - 1, at + length - 1, [f"-{digits}"]
    return at, at + length - 1, [digits]


@dataclass
class _Word(Token):  # type: ignore[misc]
    word: str

    def text(self) -> str:
        return self.word


@lru_cache(maxsize=1 << 12)
def _leading_number(words: tuple[str, ...]) -> tuple[int, str]:
    """How many of these words make up the first number, and its digits."""
    found = find_numbers([_Word(word) for word in words], "en", 0)
    return (found[0].end, found[0].text) if found and found[0].start == 0 else (1, words[0])

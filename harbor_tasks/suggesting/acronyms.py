"""Find a phrase by its initials, or an acronym spelt out."""

import re
from collections.abc import Iterator

from harbor_tasks.suggesting import english
from harbor_tasks.suggesting.english import is_listed
from harbor_tasks.suggesting.kinds import Kind, Sighting
from harbor_tasks.suggesting.kinship import Vocabulary, with_plurals
from harbor_tasks.suggesting.passage import Passage, has_digit
from harbor_tasks.suggesting.phrases import Phrase

_ACRONYM = re.compile("[A-Z]{3,6}")
_LEFT_OUT = frozenset({"and", "for", "of", "the"})
_SPELT_IN = _LEFT_OUT | {"between", "per", "to"}


class Abbreviator:
    """Finds "VFD" for "variable frequency drive", and "VFD fault" for "variable frequency drive fault"."""

    def __init__(self, phrase: Phrase, vocabulary: Vocabulary) -> None:
        self._phrase = phrase
        self._spellings: list[tuple[list[str], str, list[str]]] = []
        terms = phrase.passage.terms
        for start in range(len(terms) - 1):
            for end in range(start + 2, len(terms) + 1):
                for acronym in self._acronyms(terms[start:end]) & vocabulary.words:
                    self._spellings.append((terms[:start], acronym, terms[end:]))

    def _acronyms(self, terms: list[str]) -> set[str]:
        if not english.SMALL_WORDS.isdisjoint({terms[0], terms[-1]}) or has_digit("".join(terms)):
            return set()
        spellings = {"".join(term[0] for term in terms if term not in gone) for gone in ((), _LEFT_OUT)}
        # Too many things share two initials with a name.
        shortest = 3 if self._phrase.is_name else 2
        return with_plurals(sorted(letters for letters in spellings if len(letters) >= shortest))

    def sightings(self, passage: Passage) -> Iterator[Sighting]:
        terms = passage.terms
        for head, acronym, tail in self._spellings:
            if acronym not in passage.vocabulary:
                continue
            for at in [at for at, term in enumerate(terms) if term == acronym and at >= len(head)]:
                first, last = at - len(head), at + len(tail)
                if terms[first : last + 1] == [*head, acronym, *tail] and _reads_as_acronym(passage, at):
                    yield Sighting(first, last, self._phrase.kind or Kind.ABBREVIATION)


def _reads_as_acronym(passage: Passage, at: int) -> bool:
    """Not "us", the ST of "ST-03" or the PM of "3 PM"."""
    term = passage.terms[at]
    if len(term) == 2 and has_digit(passage.term(at - 1) + passage.term(at + 1)):
        return False
    if term in english.SMALL_WORDS and passage.text.isupper():
        return False
    is_capitals = passage.source(at, at).removesuffix("s").isupper()
    return is_capitals or term in english.UNITS or (len(term) > 2 and not is_listed(term))


class Expander:
    """Finds "variable frequency drive" for "VFD"."""

    def __init__(self, phrase: Phrase, _vocabulary: Vocabulary) -> None:
        text = phrase.passage.text
        self._initials = text.lower() if _ACRONYM.fullmatch(text) else ""

    def sightings(self, passage: Passage) -> Iterator[Sighting]:
        # "OIL" and "PUMP" are words in capitals.
        if not self._initials or is_listed(self._initials):
            return
        for first, term in enumerate(passage.terms):
            if term[0] == self._initials[0] and term not in english.SMALL_WORDS:
                last = self._end(passage, first)
                if last is not None:
                    yield Sighting(first, last, Kind.ABBREVIATION)

    def _end(self, passage: Passage, first: int) -> int | None:
        at = first - 1
        for initial in self._initials:
            at += 1
            if passage.term(at) in _LEFT_OUT and passage.term(at)[0] != initial:
                at += 1
            term = passage.term(at)
            is_word = len(term) > 2 and term.isalpha() and term not in english.SMALL_WORDS
            if not term.startswith(initial) or not (is_word or term in _SPELT_IN):
                return None
        return None if passage.terms[at] in _SPELT_IN else at

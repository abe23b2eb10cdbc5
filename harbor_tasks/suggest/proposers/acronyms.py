"""Find a phrase by its initials, or an acronym spelt out."""

import re
from collections.abc import Iterator

from harbor_tasks.suggest.english import lexicon
from harbor_tasks.suggest.english.lexicon import is_listed
from harbor_tasks.suggest.english.passage import Passage, has_digit
from harbor_tasks.suggest.english.phrases import Phrase
from harbor_tasks.suggest.english.variants import Vocabulary, with_plurals
from harbor_tasks.suggest.kinds import Kind
from harbor_tasks.suggest.proposers.proposer import Candidate

_ACRONYM = re.compile("[A-Z]{3,6}|[a-z]{3,6}")
_DOTTED = re.compile("[A-Z](?:[./&][A-Z])+")
_LEFT_OUT = frozenset({"and", "for", "of", "per", "the"})
_SPELT_IN = _LEFT_OUT | {"between", "to"}


class Abbreviator:
    """Finds "VFD" for "variable frequency drive", and "VFD fault" for "variable frequency drive fault"."""

    def __init__(self, phrase: Phrase, vocabulary: Vocabulary) -> None:
        self._phrase = phrase
        self._spellings: list[tuple[list[str], list[str], list[str]]] = []
        terms = phrase.passage.terms
        for start in range(len(terms) - 1):
            for end in range(start + 2, len(terms) + 1):
                for acronym in self._acronyms(terms[start:end]):
                    self._spellings += [
                        (terms[:start], letters, terms[end:])
                        for letters in ([acronym], list(acronym))
                        if vocabulary.words.issuperset(letters)
                    ]

    def _acronyms(self, terms: list[str]) -> list[str]:
        if not lexicon.SMALL_WORDS.isdisjoint({terms[0], terms[-1]}) or has_digit("".join(terms)):
            return []
        spellings = {"".join(term[0] for term in terms if term not in gone) for gone in ((), _LEFT_OUT)}
        # Too many things share two initials with a name.
        shortest = 3 if self._phrase.is_name else 2
        return sorted(with_plurals(letters for letters in spellings if len(letters) >= shortest))

    def candidates(self, passage: Passage) -> Iterator[Candidate]:
        terms = passage.terms
        for head, letters, tail in self._spellings:
            wanted = [*head, *letters, *tail]
            if not passage.vocabulary.issuperset(wanted):
                continue
            for first in passage.places({wanted[0]}):
                last, at = first + len(wanted) - 1, first + len(head)
                if terms[first : last + 1] == wanted and _reads_as_acronym(
                    passage, at, at + len(letters) - 1
                ):
                    yield Candidate(first, last, self._phrase.kind or Kind.ABBREVIATION)


def _reads_as_acronym(passage: Passage, at: int, last: int) -> bool:
    """Not "us", the ST of "ST-03", the PM of "3 PM" or the A.C of "H.V.A.C"."""
    if last > at:
        is_whole = not any(
            len(term) == 1 and term.isalpha() for term in map(passage.term, (at - 1, last + 1))
        )
        return is_whole and bool(_DOTTED.fullmatch(passage.source(at, last)))
    term = passage.terms[at]
    if len(term) == 2 and has_digit(passage.term(at - 1) + passage.term(at + 1)):
        return False
    if term in lexicon.SMALL_WORDS and passage.text.isupper():
        return False
    is_capitals = passage.source(at, at).removesuffix("s").isupper()
    return is_capitals or term in lexicon.UNITS or (len(term) > 2 and not is_listed(term))


class Expander:
    """Finds "variable frequency drive" for "VFD"."""

    def __init__(self, phrase: Phrase, vocabulary: Vocabulary) -> None:
        text = phrase.passage.text
        self._initials = text.lower()
        # "OIL" and "PUMP" are words in capitals.
        is_acronym = _ACRONYM.fullmatch(text) and not is_listed(self._initials)
        self._openers = (
            set(vocabulary.starting(self._initials[0]) if is_acronym else ()) - lexicon.SMALL_WORDS
        )

    def candidates(self, passage: Passage) -> Iterator[Candidate]:
        for first in passage.places(self._openers):
            if (last := self._end(passage, first)) is not None:
                yield Candidate(first, last, Kind.ABBREVIATION)

    def _end(self, passage: Passage, first: int) -> int | None:
        at = first - 1
        for initial in self._initials:
            at += 1
            term = passage.term(at)
            if term == "and" or (term in _LEFT_OUT and term[0] != initial):
                at += 1
            term = passage.term(at)
            is_word = len(term) > 2 and term.isalpha() and term not in lexicon.SMALL_WORDS
            if not term.startswith(initial) or not (is_word or term in _SPELT_IN):
                return None
        return None if passage.terms[at] in _SPELT_IN else at

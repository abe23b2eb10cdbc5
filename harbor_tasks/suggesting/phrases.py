"""Read a form as the phrases that its author meant: the whole, and the parts that can stand alone."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise

from harbor_tasks.suggesting import english
from harbor_tasks.suggesting.kinds import Kind
from harbor_tasks.suggesting.passage import Passage, has_digit, is_number

MOST_TERMS = 16
_LONGEST_FORM = 300
_ASIDE = re.compile(r"(?:^|(?<=\s))\(([^()]*)\)")
_COMMENT = re.compile(r",\s+(?:who|which|where|whose|i\.e\.|e\.g\.)\s.*", re.IGNORECASE)
_ALTERNATIVE = re.compile(r",?\s(?:or|aka|also known as|also called)\s", re.IGNORECASE)
_OFFER = re.compile(r"(?:or|(?:also )?accept|aka|also known as|also called)\s", re.IGNORECASE)
# A capital A may be a label, as in "A phase".
_ARTICLE = re.compile(r"^\W*(?:(?i:the|an)|a)\s+")
_ISO_DATE = re.compile(r"(\d{4})-(0[1-9]|1[0-2])-(\d\d)")
_RANGE = re.compile(r"(?<=\d)(?: - | ?– ?)(?=\d)")


class Phrase:
    """The terms that an answer must have to say a text. `kind` is how that text differs from its form."""

    def __init__(self, text: str, kind: Kind | None = None) -> None:
        self.kind = kind
        self.passage = passage = Passage(text)
        ends = (0, len(passage.terms) - 1)
        self._places = [
            at
            for at, term in enumerate(passage.terms)
            if term not in english.FILLERS or at in ends or (term == "a" and passage.source(at, at) == "A")
        ]
        self.terms = [passage.terms[at] for at in self._places]

    def source(self, slot: int) -> str:
        """A term as the form spells it."""
        return self.passage.source(self._places[slot], self._places[slot])

    @cached_property
    def is_date(self) -> bool:
        words = [term for term in self.terms if not is_number(term)]
        return len(words) == 1 and words[0] in english.MONTH_NAMES and 2 <= len(self.terms) <= 3

    @cached_property
    def is_name(self) -> bool:
        capitals = (
            term.isalpha() and self.source(slot)[:1].isupper() for slot, term in enumerate(self.terms)
        )
        return 2 <= len(self.terms) <= 4 and all(capitals)

    def is_label(self, slot: int) -> bool:
        """Whether a term says which one, as in "trap 3" and "pump B", and so clings to the term before."""
        term = self.terms[slot]
        is_letter = len(term) == 1 and term.isascii() and not (self.is_name and slot < len(self.terms) - 1)
        return slot > 0 and not self.is_date and (has_digit(term) or is_letter)

    def is_code(self, slot: int) -> bool:
        """Whether a term is the letters of a tag, as in "CHWP-1"."""
        if self.is_date or slot + 1 == len(self.terms) or not has_digit(self.terms[slot + 1]):
            return False
        return self.source(slot).isupper() or not self.passage.before(self._places[slot + 1]).isspace()

    @cached_property
    def items(self) -> list[range]:
        """The slots of each item, if this is a list such as "water, iron and soot"; else of the whole."""
        starts = [
            slot
            for slot, (previous, at) in enumerate(pairwise(self._places), 1)
            if self.is_date
            or "and" in self.passage.terms[previous + 1 : at]
            or any(mark in self.passage.before(place) for mark in ",&" for place in (previous + 1, at))
        ]
        return [range(*bounds) for bounds in pairwise([0, *starts, len(self.terms)])]


@lru_cache(maxsize=1 << 14)
def phrases_of(form: str) -> tuple[Phrase, ...]:
    if len(form) > _LONGEST_FORM:
        return ()
    readings: dict[str, Kind | None] = {form: None}
    if date := _ISO_DATE.fullmatch(form):
        readings[f"{int(date[3])} {english.MONTHS[int(date[2]) - 1]} {date[1]}"] = Kind.NUMBER
    readings.setdefault(_RANGE.sub(" to ", form), Kind.NUMBER)
    for part in _parts(form):
        readings.setdefault(_ARTICLE.sub("", part).strip(), Kind.PART)
    phrases = [Phrase(text, kind) for text, kind in readings.items()]
    return tuple(
        phrase
        for phrase in phrases
        if 0 < len(phrase.terms) <= MOST_TERMS
        and not (phrase.kind is Kind.PART and english.SMALL_WORDS.issuperset(phrase.terms))
    )


def _parts(form: str) -> Iterator[str]:
    """Without its comment, without what is in brackets, and each side of an "or"."""
    yield form
    form = _COMMENT.sub("", form)
    core = _ASIDE.sub(" ", form)
    asides = _ASIDE.findall(form)
    if not any(_tells_which(aside, core) for aside in asides):
        yield from _alternatives(core)
    for aside in asides:
        if (offer := _OFFER.match(aside)) and form.rstrip().endswith(f"{aside})"):
            yield from _alternatives(aside[offer.end() :])
        elif re.fullmatch(r"[A-Z]+-?\d+[A-Z]?|[A-Z]{3,6}", aside):
            yield aside


def _tells_which(aside: str, core: str) -> bool:
    """ "pump (P-101)" is not any pump, but "5 m (16 ft)" says one thing twice."""
    terms = Passage(aside).terms
    is_label = len(aside.strip()) == 1 or any(map(has_digit, terms))
    is_quantity = is_number(Passage(core).term(0))
    return (is_label and not is_quantity) or not (english.NEGATORS | english.SIDED).isdisjoint(terms)


def _alternatives(text: str) -> list[str]:
    """ "no flow or pressure" and "two or more" offer no choice."""
    sides = _ALTERNATIVE.split(text)
    if len(sides) > 1:
        terms = Passage(text).terms
        if any(is_number(term) or term in english.NEGATORS or term in english.SIDED for term in terms):
            return [text]
    return sides

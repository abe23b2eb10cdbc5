"""The terms that an answer must have to say a form, and how they hang together."""

from functools import cached_property
from itertools import pairwise

from harbor_tasks.suggest.english import lexicon
from harbor_tasks.suggest.english.passage import Passage, has_digit, is_number
from harbor_tasks.suggest.kinds import Kind


class Phrase:
    """One reading of a form. `kind` is how it differs from the form; `cut_at` began a lost tail."""

    def __init__(self, text: str, kind: Kind | None = None, cut_at: str = "") -> None:
        self.kind = kind
        self.cut_at = cut_at
        self.passage = passage = Passage(text)
        ends = (0, len(passage.terms) - 1)
        self._places = [
            at
            for at, term in enumerate(passage.terms)
            if term not in lexicon.FILLERS or at in ends or (term == "a" and passage.source(at, at) == "A")
        ]
        self.terms = [passage.terms[at] for at in self._places]

    def source(self, slot: int) -> str:
        """A term as the form spells it."""
        return self.passage.source(self._places[slot], self._places[slot])

    @cached_property
    def is_date(self) -> bool:
        words = [term for term in self.terms if not is_number(term)]
        return len(words) == 1 and words[0] in lexicon.MONTH_NAMES and 2 <= len(self.terms) <= 3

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

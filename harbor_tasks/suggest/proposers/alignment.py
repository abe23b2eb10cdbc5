"""Find a phrase word by word: each word may vary, another may come between, and the order may change."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from harbor_tasks.suggest.english import lexicon
from harbor_tasks.suggest.english.passage import Passage, has_digit, is_number
from harbor_tasks.suggest.english.phrases import Phrase
from harbor_tasks.suggest.english.variants import Vocabulary, with_plurals
from harbor_tasks.suggest.kinds import RANK, Kind
from harbor_tasks.suggest.proposers.proposer import Candidate

_MOST_BETWEEN = 3
_ORDINAL = re.compile(r"(?:st|nd|rd|th)$")
_NEVER_BETWEEN = lexicon.NEGATORS | lexicon.SIDED | lexicon.GRAMMAR

# A slot of the phrase, and the place in the passage of the term that fills it.
Placing = tuple[int, int]


class Aligner:
    """Looks for one phrase in passages that draw on one vocabulary."""

    def __init__(self, phrase: Phrase, vocabulary: Vocabulary) -> None:
        self._phrase = phrase
        self._fits: list[dict[str, Kind | None]] = []
        for slot in range(len(phrase.terms)):
            self._fits.append(_fitting_terms(phrase, slot, vocabulary))
            if not self._fits[-1]:
                break
        self._orders = list(_orders(phrase)) if all(self._fits) else []

    def candidates(self, passage: Passage) -> Iterator[Candidate]:
        if not self._orders or any(passage.vocabulary.isdisjoint(fits) for fits in self._fits):
            return
        for blocks in self._orders:
            openers = {term for block in blocks for term in self._fits[block[0]]}
            for start in passage.places(openers):
                placings = self._place_blocks(blocks, passage.terms, start)
                if placings and (kind := self._judge(placings, passage)):
                    yield Candidate(start, placings[-1][1], kind)

    def _place_blocks(self, blocks: list[Sequence[int]], terms: list[str], start: int) -> list[Placing]:
        """Place every block, in whichever order they come. Nothing, if one is missing."""
        placings: list[Placing] = []
        remaining = list(blocks)
        while remaining:
            places = _following(placings[-1][1], terms) if placings else range(start, start + 1)
            tries = [
                (block, placed)
                for at in places
                for block in remaining
                if (placed := self._place(block, terms, at))
            ]
            if not tries:
                return []
            block, placed = min(tries, key=lambda tried: tried[1][-1][1] - len(tried[0]))
            remaining.remove(block)
            placings += placed
        return placings

    def _place(self, block: Sequence[int], terms: list[str], start: int) -> list[Placing]:
        placings = []
        places = range(start, start + 1)
        for slot in block:
            at = next((at for at in places if terms[at] in self._fits[slot]), None)
            if at is None:
                return []
            placings.append((slot, at))
            places = _following(at, terms)
        return placings

    def _judge(self, placings: list[Placing], passage: Passage) -> Kind | None:
        """The kind of difference, or None if the placed terms do not say the phrase."""
        phrase = self._phrase
        kinds = [self._fits[slot][passage.terms[at]] for slot, at in placings]
        added = 0
        for (slot, at), (next_slot, next_at) in pairwise(placings):
            between = passage.terms[at + 1 : next_at]
            words = [term for term in between if term not in lexicon.FILLERS]
            if _starts_item(phrase, next_slot) and len(phrase.items) > 1 and not phrase.is_date:
                words = [word for word in words if not _is_list_furniture(passage, word, at, next_at)]
            if next_slot != slot + 1:
                kinds.append(Kind.ORDER)
                # "Failure of the main bearing" hangs together, and "failure, main bearing" may not.
                is_linked = not between or between[0] in lexicon.LINKS | lexicon.FILLERS
                if len(phrase.items) == 1 and ("and" in between or not is_linked):
                    return None
                words = [word for word in words if word not in lexicon.LINKS]
            elif between and phrase.is_label(next_slot) and not _starts_item(phrase, next_slot):
                return None
            if any(has_digit(word) or word in _NEVER_BETWEEN for word in words):
                return None
            added += len(words)
        first, last = placings[0][1], placings[-1][1]
        if added > 1 or not _keeps_labels(phrase, placings, passage):
            return None
        if last + 1 - first != len(phrase.passage.terms):
            kinds.append(Kind.BETWEEN)
        # Terms that are equal were spelt differently: "four" and "4", or "isn't" and "is not".
        respelt = Kind.NUMBER if any(map(is_number, phrase.terms)) else Kind.ABBREVIATION
        return max(filter(None, [phrase.kind, *kinds]), key=RANK.__getitem__, default=respelt)


def _following(at: int, terms: list[str]) -> range:
    return range(at + 1, min(at + 2 + _MOST_BETWEEN, len(terms)))


def _starts_item(phrase: Phrase, slot: int) -> bool:
    return any(item.start == slot for item in phrase.items)


def _is_list_furniture(passage: Passage, word: str, at: int, next_at: int) -> bool:
    """The number of a list's item, or one in brackets after it."""
    return word.isdecimal() and bool(re.search(rf"\s{word}[.)]\s|\({word}\)", passage.source(at, next_at)))


def _keeps_labels(phrase: Phrase, placings: list[Placing], passage: Passage) -> bool:
    """The A of "pump A" is no article, an initial has its point, and "15 May 25" is not "25 May 15"."""
    for slot, at in placings:
        term = passage.terms[at]
        if term == "a" and phrase.is_label(slot) and passage.source(at, at) != phrase.source(slot):
            return False
        if phrase.is_name and len(term) == 1 < len(phrase.terms[slot]) and passage.before(at + 1)[:1] != ".":
            return False
    numbers = [slot for slot, _ in placings if is_number(phrase.terms[slot])]
    return not phrase.is_date or numbers == sorted(numbers)


def _orders(phrase: Phrase) -> Iterator[list[Sequence[int]]]:
    """The ways to cut a phrase into blocks of slots. Blocks may come in any order."""
    terms, slots = phrase.terms, range(len(phrase.terms))
    yield [slots]
    if len(phrase.items) > 1:
        if phrase.is_date or not any(len(item) == 1 and is_number(terms[item[0]]) for item in phrase.items):
            yield sorted(phrase.items, key=len, reverse=True)
            if [len(item) for item in phrase.items] == [1, 2] and not phrase.is_label(2):
                yield [[1, 0, 2]]  # "inlet and outlet valves"
    elif lexicon.SMALL_WORDS.isdisjoint(terms) and sum(term in lexicon.SIDED for term in terms) < 2:
        for cut in slots[1:]:
            # "30 days" is not "day 30", nor "high pressure" "pressure, high flow".
            if not phrase.is_label(cut) and not (cut == 1 and has_digit(terms[0])):
                yield [[*slots[cut:], *slots[:cut]]]


def _fitting_terms(phrase: Phrase, slot: int, vocabulary: Vocabulary) -> dict[str, Kind | None]:
    """The terms of the vocabulary that may fill a slot, each with how it differs."""
    term = phrase.terms[slot]
    fits: dict[str, Kind | None] = {}
    if is_number(term):
        fits |= dict.fromkeys(_same_days(term, vocabulary) if phrase.is_date else (), Kind.NUMBER)
    elif not phrase.is_code(slot):
        if slot and is_number(phrase.terms[slot - 1]):
            symbols = with_plurals(lexicon.UNIT_SYMBOLS.get(term.removesuffix("s"), ()))
            fits |= dict.fromkeys(symbols & vocabulary.words, Kind.ABBREVIATION)
        if phrase.is_name and not slot:
            fits |= vocabulary.first_names(term)
        fits |= vocabulary.variants(term)
        if slot == len(phrase.terms) - 1 and len(term) > 3 and term.isalpha():
            # "Chiller6" says "chiller" as "Chiller 6" does.
            numbered = [other for other in vocabulary.starting(term) if other[len(term) :].isdecimal()]
            fits |= dict.fromkeys(numbered, Kind.SPACING)
    if slot:
        fits |= dict.fromkeys(vocabulary.words.intersection(lexicon.NUMERALS.get(term, ())), Kind.NUMBER)
    if term in vocabulary.words:
        fits[term] = None
    return fits


def _same_days(term: str, vocabulary: Vocabulary) -> list[str]:
    day = _ORDINAL.sub("", term).lstrip("0")
    return [other for other in vocabulary.starting(day) if _ORDINAL.sub("", other) == day]

"""Tell words that mean a phrase from those that only resemble it. To a model, the two are equally close."""

from itertools import product

from harbor_tasks.suggest.english import lexicon
from harbor_tasks.suggest.english.lexicon import is_listed
from harbor_tasks.suggest.english.passage import Passage, has_digit
from harbor_tasks.suggest.english.phrases import Phrase
from harbor_tasks.suggest.english.variants import stem

_SIDES = [[set(map(stem, side)) for side in contrast] for contrast in lexicon.CONTRASTS]
_CONTRASTED = {word for sides in _SIDES for side in sides for word in side} | set(map(stem, lexicon.SIDED))
_REVERSING_PREFIXES = lexicon.REVERSING_PREFIXES | {"ab"}


def contradicts(wanted: Phrase, passage: Passage, first: int, last: int) -> bool:
    """Whether these terms of a passage name another tag, number or month than `wanted`, or its opposite."""
    used = Phrase(passage.source(first, last))
    # "2017" is not the whole of "October 2017", nor "service" of "out of service".
    around = Phrase(passage.source(_neighbour(passage, first, -1), _neighbour(passage, last, 1)))
    identifiers = _identifiers(wanted)
    return (
        not _identifiers(around if identifiers else used) <= identifiers
        or _is_another_acronym(wanted, used)
        or _is_rearranged(wanted, used)
        or _is_opposite(set(wanted.terms), set(used.terms))
        or _has_opposite_word(set(wanted.terms) - set(used.terms), set(around.terms) - set(used.terms))
    )


def leaves_open(wanted: Phrase, used: Phrase) -> bool:
    """Whether `used` drops what says which: "chiller" for "chiller 6", or "pressure" for "high pressure"."""
    if _identifiers(wanted) and not _identifiers(used):
        return True
    ours, theirs = set(_stems(wanted)), set(_stems(used))
    stops_pointing = not lexicon.POINTERS.isdisjoint(set(wanted.terms) - set(used.terms))
    return theirs <= ours and (stops_pointing or not _CONTRASTED.isdisjoint(ours - theirs))


def _neighbour(passage: Passage, at: int, step: int) -> int:
    """The next term on one side that is no filler, or `at` where the clause ends first."""
    for other in range(at + step, at + 3 * step, step):
        gap = passage.before(max(other, other - step))
        if not passage.term(other) or gap not in (" ", "-", ", "):
            break
        if passage.terms[other] not in lexicon.FILLERS:
            return other
    return at


def _stems(phrase: Phrase) -> list[str]:
    """Of the words that carry the sense, as the last one of "switched on" does."""
    *lead, last = phrase.terms
    return [stem(term) for term in [*(term for term in lead if term not in lexicon.GRAMMAR), last]]


def _identifiers(phrase: Phrase) -> set[str]:
    """The terms that say which or how many: numbers with their units, months, and the parts of tags."""
    found = set()
    for slot, term in enumerate(phrase.terms):
        is_unit = term in lexicon.UNITS and slot > 0 and has_digit(phrase.terms[slot - 1])
        is_count = has_digit(term) or term in lexicon.ROUGH_NUMBERS
        is_month = term in lexicon.MONTH_NAMES and phrase.source(slot) != "may"
        if is_month or term in lexicon.NUMERALS:
            found.add(min((lexicon.SHORT_FORMS if is_month else lexicon.NUMERALS).get(term, {term})))
        elif is_count or is_unit or phrase.is_code(slot) or _is_letter_label(phrase, slot):
            found.add(term)
    return found


def _is_letter_label(phrase: Phrase, slot: int) -> bool:
    """The B of "pump B" or "B phase", and neither an article nor the initial of "J. Smith"."""
    letter = phrase.source(slot)
    is_article = letter == "A" and not slot and len(phrase.terms) > 2
    return len(letter) == 1 and letter.isupper() and not is_article and "." not in phrase.passage.text


def _is_another_acronym(wanted: Phrase, used: Phrase) -> bool:
    """As MTTF is for MTBF."""
    ours, theirs = (
        {term for slot, term in enumerate(one.terms) if one.source(slot).isupper() and not is_listed(term)}
        for one in (wanted, used)
    )
    return any(len(one) == len(other) for one, other in product(ours - theirs, theirs - ours))


def _is_rearranged(wanted: Phrase, used: Phrase) -> bool:
    """Whether all the words are there, but a number or a side now goes with another: "day 30", "30 days"."""
    ours, theirs = _stems(wanted), _stems(used)
    is_delicate = bool(_identifiers(wanted)) or not lexicon.SIDED.isdisjoint(wanted.terms)
    return is_delicate and set(ours) <= set(theirs) and ours != theirs


def _is_opposite(wanted: set[str], used: set[str]) -> bool:
    """An opposite word or a negation reverses a phrase, and the two together restore it."""
    plain = [terms for terms in (wanted, used) if lexicon.NEGATORS.isdisjoint(terms)]
    if _has_opposite_word(wanted - used, used - wanted):
        return len(plain) != 1
    return len(plain) == 1 and not any(map(_is_negative, plain[0]))


def _is_negative(word: str) -> bool:
    """Whether a word negates by itself, as "missing" and "unknown" do."""
    return word in lexicon.NEGATIVES or (word.startswith("un") and len(word) > 5 and is_listed(word[2:]))


def _has_opposite_word(ours: set[str], theirs: set[str]) -> bool:
    return any(
        _reverses(one, other) or _reverses(other, one) or _are_contrasted(stem(one), stem(other))
        for one, other in product(ours, theirs)
    )


def _reverses(word: str, other: str) -> bool:
    """Whether `word` is `other` with a reversing prefix or suffix, or with the opposite prefix."""
    bare = [word.removeprefix(prefix) for prefix in _REVERSING_PREFIXES if word.startswith(prefix)]
    bare += [word.removesuffix(suffix) for suffix in lexicon.REVERSING_SUFFIXES if word.endswith(suffix)]
    bare += [
        opposite + word.removeprefix(prefix)
        for prefix, opposites in lexicon.OPPOSITE_PREFIXES.items()
        if word.startswith(prefix)
        for opposite in opposites - {prefix}
    ]
    return stem(other) in map(stem, bare)


def _are_contrasted(one: str, other: str) -> bool:
    return any(
        one in ours and other in theirs and ours is not theirs
        for sides in _SIDES
        for ours, theirs in product(sides, sides)
    )

"""Tell whether two words are variants of one word, and of what kind."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache

from pluralizer import Pluralizer
from rapidfuzz.distance import OSA
from Stemmer import Stemmer  # type: ignore[import-not-found]

from grader.matching import plural
from harbor_tasks.suggesting import english
from harbor_tasks.suggesting.english import american, is_listed
from harbor_tasks.suggesting.kinds import Kind

_LONGEST_WORD = 40
# "condenser" and "condensate" are things, and neither is the other or "condensed".
_THING_ENDINGS = ("er", "ers", "or", "ors", "ant", "ants")
_pluralizer = Pluralizer()  # type: ignore[no-untyped-call]
_stemmer = Stemmer("english")


class Vocabulary:
    """The words that some answers use."""

    def __init__(self, words: set[str]) -> None:
        self.words = words
        self._sorted = sorted(words)

    def starting(self, prefix: str) -> list[str]:
        return self._sorted[
            bisect_left(self._sorted, prefix) : bisect_left(self._sorted, prefix + "\U0010ffff")
        ]

    def variants(self, word: str) -> dict[str, Kind]:
        """Those that are variants of `word`. Unless a list names them, they begin as it does."""
        if not _is_plain(word):
            return {}
        found = {other: kind for other in self.starting(word[:2]) if (kind := kinship(word, other))}
        listed = _listed_variants(word)
        return found | {other: listed[other] for other in listed.keys() & self.words}


@lru_cache(maxsize=1 << 18)
def kinship(wanted: str, used: str) -> Kind | None:
    """How `used` varies `wanted`, by rule. None if it is the same word, or another word."""
    if wanted == used or not (_is_plain(wanted) and _is_plain(used)):
        return None
    if wanted in english.SMALL_WORDS or used in english.SMALL_WORDS or min(len(wanted), len(used)) < 3:
        return None
    if used == plural(wanted) or (wanted == plural(used) and wanted not in english.OWN_MEANING):
        return Kind.PLURAL
    if _is_inflection(wanted, used) or (len(wanted) > 4 and wanted[-1] == "a" and used == f"{wanted}n"):
        return Kind.INFLECTION
    return Kind.SPELLING if _is_british(wanted, used) or _is_misspelt(wanted, used) else None


def with_plurals(words: Iterable[str]) -> set[str]:
    return {form for word in words for form in (word, plural(word) if len(word) > 1 else word)}


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    return str(_stemmer.stemWord(word))


def _is_plain(word: str) -> bool:
    return word.isalpha() and len(word) <= _LONGEST_WORD


@lru_cache(maxsize=1 << 16)
def _other_number(word: str) -> str:
    singular = _pluralizer.singular(word)
    return _pluralizer.plural(word) if singular == word else singular


@lru_cache(maxsize=1 << 16)
def _listed_variants(word: str) -> dict[str, Kind]:
    variants: dict[str, Kind] = {}
    bases = (word, word.removesuffix("s"))
    if word not in english.OWN_MEANING:
        for base in (*bases, stem(word), stem(word) + "e"):
            variants |= dict.fromkeys(_conjugated(english.FAMILIES.get(base, ())), Kind.INFLECTION)
    for base in bases:
        variants |= dict.fromkeys(with_plurals(english.SHORT_FORMS.get(base, ())), Kind.ABBREVIATION)
        variants |= dict.fromkeys(with_plurals(english.SPELLINGS.get(base, ())), Kind.SPELLING)
    if len(word) > 2 and word not in english.SMALL_WORDS and _other_number(word) not in english.SMALL_WORDS:
        variants[_other_number(word)] = Kind.PLURAL
    variants.pop(word, None)
    return variants


def _conjugated(family: Iterable[str]) -> set[str]:
    return with_plurals(family) | {word.removesuffix("e") + end for word in family for end in ("ed", "ing")}


def _is_inflection(one: str, other: str) -> bool:
    root = stem(one)
    return root == stem(other) and not any(
        not english.OWN_MEANING.isdisjoint({word, word.removesuffix("s")})
        or (word.endswith(_THING_ENDINGS) and len(word.removesuffix("s")) > len(root))
        for word in (one, other)
    )


def _is_british(one: str, other: str) -> bool:
    if one[:3] != other[:3]:
        return False
    respelt = _respelt(one), _respelt(other)
    if respelt[0] != respelt[1] and not _is_inflection(*respelt):
        return False
    # "scouring" is a word of its own, and no spelling of "scoring".
    return any(new != old and not is_listed(old) for old, new in zip((one, other), respelt, strict=True))


_respelt = lru_cache(maxsize=1 << 16)(american)


def _is_misspelt(wanted: str, used: str) -> bool:
    """Close in spelling, and not two words in their own right, as "nitrate" and "nitrite" are."""
    shorter, longer = sorted((len(wanted), len(used)))
    allowed = 2 if shorter >= 9 and wanted[:4] == used[:4] else 1
    if longer < 5 or wanted[:2] != used[:2] or OSA.distance(wanted, used, score_cutoff=allowed) > allowed:
        return False
    wanted_is_word, used_is_word = (is_listed(word) or is_listed(_respelt(word)) for word in (wanted, used))
    if wanted_is_word:
        return not used_is_word
    # A form that is no word may be jargon or a code: "swarf" is not "swarm", nor "CHWST" "CHWRT".
    return shorter >= 7 or (shorter >= 5 and OSA.distance(_consonants(wanted), _consonants(used)) == 0)


def _consonants(word: str) -> list[str]:
    return [letter for at, letter in enumerate(word) if letter not in "aeiou" and letter != word[at - 1 : at]]

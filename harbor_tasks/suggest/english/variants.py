"""Tell whether two words are variants of one word, and of what kind."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA, Indel
from Stemmer import Stemmer  # type: ignore[import-not-found]

from grader.text.matching import plural
from grader.text.words import Words
from harbor_tasks.suggest.english import lexicon
from harbor_tasks.suggest.english.lexicon import american, is_listed
from harbor_tasks.suggest.english.passage import Passage
from harbor_tasks.suggest.kinds import Kind

_LONGEST_WORD = 40
# "condenser" and "condensate" are things, and neither is the other or "condensed".
_THING_ENDINGS = ("er", "ers", "or", "ors", "ant", "ants")
_LETTERS = re.compile(r"\w+")
_VERB_ENDING = re.compile(r"(?<=....)(?:ed|ing)$")
_stemmer = Stemmer("english")


class Vocabulary:
    """The words that some answers use."""

    def __init__(self, passages: list[Passage]) -> None:
        self.words: set[str] = set().union(*(passage.vocabulary for passage in passages))
        self._sorted = sorted(self.words)
        # A form that went through an ASCII-only export has "Mnchen" for "München".
        accented = {word for one in passages if not one.text.isascii() for word in _LETTERS.findall(one.text)}
        self._restored = {
            word.encode("ascii", "ignore").decode().lower(): "".join(Words(word).words)
            for word in sorted(accented)
            if not word.isascii()
        }

    def starting(self, prefix: str) -> list[str]:
        return self._sorted[
            bisect_left(self._sorted, prefix) : bisect_left(self._sorted, prefix + "\U0010ffff")
        ]

    def variants(self, word: str) -> dict[str, Kind]:
        """Those that are variants of `word`. Unless a list names them, they begin as it does."""
        if not _is_plain(word):
            return {}
        close = process.extract(word, self.starting(word[0]), scorer=OSA.distance, score_cutoff=2, limit=None)
        candidates = [*self.starting(word[:2]), *(other for other, _, _ in close)]
        found = {other: kind for other in candidates if (kind := variant_kind(word, other))}
        if len(word) > 1 and word in self._restored and not (len(word) > 2 and is_listed(word)):
            found[self._restored[word]] = Kind.SPELLING
        listed = _listed_variants(word)
        return found | {other: listed[other] for other in listed.keys() & self.words}

    def first_names(self, name: str) -> dict[str, Kind]:
        """The name's initial, and spellings with a silent letter more or less: "Jon" for "John"."""
        close = process.extract(
            name, self.starting(name[0]), scorer=Indel.distance, score_cutoff=1, limit=None
        )
        found = {
            other: Kind.SPELLING
            for other, _, _ in close
            if len(other + name) > 6 and other[-1] == name[-1] and _consonants(other) == _consonants(name)
        }
        return found | dict.fromkeys({name[0]} & self.words, Kind.ABBREVIATION)


@lru_cache(maxsize=1 << 18)
def variant_kind(wanted: str, used: str) -> Kind | None:
    """How `used` varies `wanted`, by rule. None if it is the same word, or another word."""
    if wanted == used or not (_is_plain(wanted) and _is_plain(used)):
        return None
    if wanted in lexicon.SMALL_WORDS or used in lexicon.SMALL_WORDS or min(len(wanted), len(used)) < 3:
        return None
    if used == plural(wanted) or (wanted == plural(used) and wanted not in lexicon.OWN_MEANING):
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


def _other_numbers(word: str) -> set[str]:
    """The plural of a singular, or the singular of a plural, where it is not regular."""
    by_ending = {
        word.removesuffix(ending) + other
        for ending, others in lexicon.PLURAL_ENDINGS.items()
        if word.endswith(ending)
        for other in others
    }
    return by_ending.union(lexicon.PLURALS.get(word, ())) - lexicon.SMALL_WORDS


@lru_cache(maxsize=1 << 16)
def _listed_variants(word: str) -> dict[str, Kind]:
    variants: dict[str, Kind] = {}
    bases = (word, word.removesuffix("s"))
    if word not in lexicon.OWN_MEANING:
        for base in (*bases, stem(word), stem(word) + "e"):
            variants |= dict.fromkeys(_conjugated(lexicon.FAMILIES.get(base, ())), Kind.INFLECTION)
    for base in bases:
        variants |= dict.fromkeys(with_plurals(lexicon.SHORT_FORMS.get(base, ())), Kind.ABBREVIATION)
        variants |= dict.fromkeys(with_plurals(lexicon.SPELLINGS.get(base, ())), Kind.SPELLING)
    if len(word) > 2 and word not in lexicon.SMALL_WORDS:
        variants |= dict.fromkeys(_other_numbers(word), Kind.PLURAL)
    variants.pop(word, None)
    return variants


def _conjugated(family: Iterable[str]) -> set[str]:
    return with_plurals(family) | {word.removesuffix("e") + end for word in family for end in ("ed", "ing")}


def _is_inflection(one: str, other: str) -> bool:
    if not lexicon.OWN_MEANING.isdisjoint({one, other, one.removesuffix("s"), other.removesuffix("s")}):
        return False
    verbs = _verb(one), _verb(other)
    if verbs[0] == verbs[1]:
        return True
    return (stem(one) == stem(other) or stem(verbs[0]) == stem(verbs[1])) and not any(
        word.endswith(_THING_ENDINGS) and len(word.removesuffix("s")) > len(stem(word))
        for word in (one, other)
    )


@lru_cache(maxsize=1 << 16)
def _verb(word: str) -> str:
    """The verb behind a word. Stemming alone parts "overheat" from "overheating"."""
    for ending, verb_ending in lexicon.NOUN_ENDINGS.items():
        if (bare := word.removesuffix("s")).endswith(ending):
            return bare.removesuffix(ending) + verb_ending
    root = _VERB_ENDING.sub("", word)
    if root == word:
        return word
    return next(filter(is_listed, (root + "e", root, root[:-1] if root[-1] == root[-2] else root)), word)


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
    if longer < 5 or OSA.distance(wanted, used, score_cutoff=allowed) > allowed:
        return False
    wanted_is_word, used_is_word = (is_listed(word) or is_listed(_respelt(word)) for word in (wanted, used))
    if wanted_is_word:
        return not used_is_word
    # A form that is no word may be jargon or a code: "swarf" is not "swarm", nor "CHWST" "CHWRT".
    return wanted[:2] == used[:2] and (
        shorter >= 7 or (shorter >= 5 and _consonants(wanted) == _consonants(used))
    )


def _consonants(word: str) -> list[str]:
    return [
        letter for at, letter in enumerate(word) if letter not in "aeiouh" and letter != word[at - 1 : at]
    ]

"""Tell a pile of keywords from prose, from notes and from a table of data."""

from __future__ import annotations

import re
from collections import Counter

from grader.grammar import CLASH, OTHER, SMALL_WORDS, parts_of_speech
from grader.guard import FEWEST_PILED_WORDS
from grader.layout import laid_out, quoted
from grader.words import Words

# A longer text keeps under a thousandth of its score for its length alone, unless the gold is as long.
_MOST_CHARACTERS = 30_000
_FEWEST_WORDS_AMID_PROSE = 58
_COUNTER = r"(?m)^[ *-]{0,8}(?:[a-z_]{0,12} ?\d{1,4}[:\t]|\d{1,4}[.)])(?!\d)"
_STOP = r"[.?!](?=\s|$)|[。？！।؟۔።։]"
_BREAK = rf"{_STOP}|[,:](?!\d)|(?<!\d),|[;|\n\t•·，、；：،]|\s[-–—/]\s"
_ORDERLY = "[pqv][da]|[sw]v|ov"
_ENGLISH_SPELLING = (
    r"(?:ing|ed|[^aeiouáéíóú]y|ion|ure|ment|ness|ght|ck|ow|ous|ive|[^aeiou]le|[ai]te|nce)s?$|th|wh|ea|oo"
)
_FOREIGN_SMALL_WORDS = (
    "de la el los las del que en un una por con para es se le les des du et est une pas dans sur il di che non "
    "della da em um uma nao os der die das und ist nicht ein eine den dem mit von zu im auf fur het een van "
    "niet op och att ar inte og er ikke pa av til na nie sie jest je ze ja ei ve bir bu icin az nem si cu nu "
    "yang dan tidak untuk va cua khong ya wa kwa ni ang ng sa"
)


def find_pile(value: object, gold: Words) -> str | None:
    """Evidence that an answer, or a stretch of it between two full stops, is a pile."""
    text = re.sub(_COUNTER, "", laid_out(value)[:_MOST_CHARACTERS])
    stretches = re.split(_STOP, text)
    candidates = [(text, FEWEST_PILED_WORDS)]
    if len(stretches) > 1:
        candidates += [(stretch, _FEWEST_WORDS_AMID_PROSE) for stretch in stretches if len(stretch) > 150]
    for candidate, fewest in candidates:
        terms = _terms(candidate)
        if len(terms) >= fewest and (fault := _fault(candidate, terms)):
            from grader.tabular import is_data

            if not is_data(candidate) and not _is_mostly_in(gold, candidate):
                return f"a pile of {len(terms):,} words {fault}: {quoted(candidate)}"
    return None


def _terms(text: str) -> list[str]:
    """Words as a reader counts them: `P-101`, `03:00` and a phrase in Chinese are one each."""
    return re.findall(r"\w[^\s,;|/，、；。]*", text.lower())


def _fault(text: str, terms: list[str]) -> str | None:
    """What keeps a text from being sentences."""
    words = [term.rstrip(".?!:)\"'*") for term in terms]
    phrases = [phrase for piece in re.split(_BREAK, text) if (phrase := _terms(piece))]
    parts = parts_of_speech(words)
    small = 1 - parts.count(OTHER) / len(parts)
    orderly = len(re.findall(_ORDERLY, parts))
    is_english = _is_english(words)
    if len(words) <= (3 if is_english else 2) * len(phrases) and orderly < 0.06 * len(words):
        # One term may be a whole clause in a script without spaces.
        return (
            "in fragments" if is_english or len(text) < 16 * len(words) and not _is_unspaced(text) else None
        )
    longest = max(map(len, phrases))
    if not is_english:
        is_foreign = _share(words, _FOREIGN_SMALL_WORDS) >= 0.1 or not text.isascii()
        return "with no punctuation" if longest >= (150 if is_foreign else 55) else None
    # A pause excuses a clash, as in "what it is for, and". A stop before a small letter is one more.
    clashes = sum(len(re.findall(CLASH, parts_of_speech(phrase))) for phrase in phrases)
    clashes += len(re.findall(r"(?:[a-z]{4}\.|\?) [a-z]+ | [a-z]+ (?:What|Which|How|Is|Who) ", text)) * (
        clashes > 0
    )
    if clashes >= max(3, orderly / 2):
        return "in no grammatical order"
    if small < 0.2 and orderly < 0.03 * len(words) and not _is_notes(text, len(words)):
        return "with no sentence among them"
    is_fluent = (
        not clashes and orderly >= 0.06 * len(words) and "v" in parts and len(SMALL_WORDS & words) >= 10
    )
    if longest >= FEWEST_PILED_WORDS and longest > 0.7 * len(words) and not is_fluent:
        return "with no punctuation"
    return None


def _is_english(words: list[str]) -> bool:
    """Only what shows itself to be English is held to English grammar."""
    spelt = [word for word in words if word.isalpha()]
    english = sum(
        len(word) > 2 and word.isascii() and (word in SMALL_WORDS or bool(re.search(_ENGLISH_SPELLING, word)))
        for word in spelt
    )
    foreign = _share(spelt, _FOREIGN_SMALL_WORDS) * len(spelt) + sum(not word.isascii() for word in spelt)
    return english > 0.15 * len(spelt) and foreign < 0.1 * len(spelt)


def _share(words: list[str], listed: str) -> float:
    return sum(map(set(listed.split()).__contains__, words)) / max(len(words), 1)


def _is_unspaced(text: str) -> bool:
    """Whether the terms are clauses, of five characters or more, in a script such as Chinese."""
    return not text.isascii() and len(Words(text).words) >= 5 * len(_terms(text))


def _is_notes(text: str, length: int) -> bool:
    """Clipped sentences: "Seal replaced on Monday. Bearing still hot." """
    return length <= 8 * (1 + len(re.findall(r"[.?!]\s+[-*A-Z\d]|;\s", text)))


def _is_mostly_in(gold: Words, text: str) -> bool:
    said = Words(text).words
    return 2 * sum((Counter(said) & Counter(gold.words)).values()) > len(said)

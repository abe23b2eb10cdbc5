"""Only a text that shows itself to be English is held to English grammar."""

from __future__ import annotations

import re

from grader.guard.grammar import SMALL_WORDS
from grader.words import Words

_ENGLISH_SPELLING = re.compile(
    r"(?:ing|ed|[^aeiou]y|ion|ure|ment|ness|ght|ck|ow|ous|ive|[^aeiou]le|[ai]te|nce)s?$|th|wh|ea|oo"
)
# Common in languages of the Latin script, and not in English.
_FOREIGN_SMALL_WORDS = (
    "de la el los las del que en un una por con para es se le les des du et est une pas dans sur il di che "
    "della da em um uma os der die das und ist nicht ein eine den dem mit von zu im auf het een van niet op "
    "och att inte og er ikke av til na nie sie jest je ze ja ei ve bir bu az nem si cu nu yang dan tidak "
    "untuk va ya wa za kwa ni ang ng sa"
)
_FOREIGN = frozenset(_FOREIGN_SMALL_WORDS.split())


def is_foreign(words: list[str]) -> bool:
    spelt = [word for word in words if not any(map(str.isdigit, word))]
    return sum(word in _FOREIGN or _has_other_letters(word) for word in spelt) > 0.1 * len(spelt)


def is_english(words: list[str]) -> bool:
    spelt = [word for word in words if word.isalpha()]
    english = sum(
        len(word) > 2 and (word in SMALL_WORDS or bool(_ENGLISH_SPELLING.search(word))) for word in spelt
    )
    return english > 0.15 * len(spelt) and not is_foreign(words)


def is_unspaced(text: str, words: list[str]) -> bool:
    """Whether what stands between the spaces and commas is clauses, as in Chinese prose."""
    return not text.isascii() and len(Words(text).words) >= 4.5 * len(words)


def _has_other_letters(word: str) -> bool:
    return not word.isascii() and any(letter.isalpha() and not letter.isascii() for letter in word)

"""Only a text that shows itself to be English is held to English grammar."""

from __future__ import annotations

import re

from grader.guard.grammar import SMALL_WORDS

_ENGLISH, _ALIEN, _PLAIN, _COMPOUND, FIGURE = "efp-9"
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


def language_of(word: str) -> str:
    """One character for a word in lower case."""
    if word.isalpha():
        if word in _FOREIGN or not word.isascii():
            return _ALIEN
        return (
            _ENGLISH if len(word) > 2 and (word in SMALL_WORDS or _ENGLISH_SPELLING.search(word)) else _PLAIN
        )
    if any(map(str.isdigit, word)):
        return FIGURE
    return _ALIEN if any(letter.isalpha() and not letter.isascii() for letter in word) else _COMPOUND


def is_foreign(languages: str) -> bool:
    return languages.count(_ALIEN) > 0.1 * (len(languages) - languages.count(" ") - languages.count(FIGURE))


def is_english(languages: str) -> bool:
    english, others = languages.count(_ENGLISH), languages.count(_PLAIN) + languages.count(_ALIEN)
    return english > 0.15 * (english + others) and not is_foreign(languages)

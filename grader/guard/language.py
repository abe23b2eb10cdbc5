"""Only a text that shows itself to be English is held to English grammar."""

from __future__ import annotations

import re

from grader.guard.grammar import SMALL_WORDS, word_set
from grader.guard.thresholds import LanguageLimits
from grader.text.words import Words

_ENGLISH_SPELLING = (
    r"(?:ing|ed|[^aeiou]y|ion|ure|ment|ness|ght|ck|ow|ous|ive|[^aeiou]le|[ai]te|nce)s?$|th|wh|ea|oo"
)
# Common in languages of the Latin script, and not in English.
_FOREIGN_SMALL_WORDS = word_set(
    "de la el los las del que en un una por con para es se le les des du et est une pas dans sur il di che "
    "della da em um uma os der die das und ist nicht ein eine den dem mit von zu im auf het een van niet op "
    "och att inte og er ikke av til na nie sie jest je ze ja ei ve bir bu az nem si cu nu yang dan tidak "
    "untuk va ya wa za kwa ni ang ng sa"
)


def is_foreign(words: Words) -> bool:
    """Whether enough of the words are another language's small words, or have letters that English lacks."""
    foreign = sum(map(_FOREIGN_SMALL_WORDS.__contains__, words.words))
    if not words.text.isascii():
        foreign += sum(not word.isascii() for word in re.findall(r"[^\W\d_]{2,}", words.text))
    return foreign > LanguageLimits.FOREIGN_SHARE * sum(map(str.isalpha, words.words))


def is_english(words: Words) -> bool:
    said = list(filter(str.isalpha, words.words))
    is_spelt_so = re.compile(_ENGLISH_SPELLING).search
    english = sum(len(word) > 2 and (word in SMALL_WORDS or bool(is_spelt_so(word))) for word in said)
    return english > LanguageLimits.ENGLISH_SHARE * len(said) and not is_foreign(words)

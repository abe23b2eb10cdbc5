"""Which small words English puts side by side, and how often a text does."""

from __future__ import annotations

from itertools import product

from grader.guard.grammar import (
    AUXILIARIES,
    BE,
    BEFORE_A_NOUN,
    BEFORE_A_VERB,
    CONJUNCTIONS,
    DETERMINERS,
    OTHERS,
    PARTICLES,
    PREPOSITIONS,
    QUESTION_WORDS,
    SMALL_WORDS,
    SUBJECTS,
    word_set,
)

# Neighbours that English is full of.
ORDERLY_PAIRS = frozenset(
    [
        *product(BEFORE_A_NOUN, DETERMINERS),  # "in the", "is a"
        *product(BEFORE_A_VERB, AUXILIARIES),  # "it is"
    ]
)
# Neighbours that it hardly ever has.
CLASHING_PAIRS = frozenset(
    [
        *product(DETERMINERS, SMALL_WORDS - word_set("will can who")),  # "the of", but "the will"
        *product(PREPOSITIONS, PREPOSITIONS | PARTICLES | CONJUNCTIONS | AUXILIARIES),  # "with to", "of is"
        *product(PARTICLES - {"as"}, PREPOSITIONS | PARTICLES | CONJUNCTIONS | BE),  # "in of", "to and"
        *product(CONJUNCTIONS | BE | {"not", "which"}, word_set("and or but")),  # "and or", "is and"
        *product(BE | {"not"}, BE),  # "is are"
        *((word, word) for word in OTHERS | QUESTION_WORDS),  # "it it"
        *product(SUBJECTS, DETERMINERS | PREPOSITIONS),  # "we the"
    ]
)
NEVER_LAST = DETERMINERS | CONJUNCTIONS | PREPOSITIONS | {"which"}  # In a sentence.
USUAL_OPENINGS = word_set("The These This There It We I")


def read_word_order(words: list[str]) -> tuple[int, bool, int, int]:
    """In one pass: the orderly pairs, whether any pair clashes, the small words and the figures."""
    orderly_pairs = small_words = figures = 0
    has_clash = False
    previous = None
    for word in words:
        if word in SMALL_WORDS:
            small_words += 1
            if previous:
                if (previous, word) in ORDERLY_PAIRS:
                    orderly_pairs += 1
                elif (previous, word) in CLASHING_PAIRS:
                    has_clash = True
            previous = word
        else:
            previous = None
            if word < "a":  # Digits and signs sort before letters.
                figures += 1
    return orderly_pairs, has_clash, small_words, figures

"""The little English that the guard knows: its small words, and which of them can be neighbours."""

from __future__ import annotations

from itertools import product


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = word_set("the a an my your our their its every")  # A noun must follow.
PREPOSITIONS = word_set("of with from at into between during for")  # A noun nearly always follows.
PARTICLES = word_set("in on to by as")  # These may also end a clause: "logged in", "referred to".
ADVERBS = word_set("about over after before than per under through since")  # "Of about", "for over".
CONJUNCTIONS = word_set("and or but because if whether")
BE = word_set("is are was were")
AUXILIARIES = BE | word_set("has have had does do did can could will would should must")
SUBJECTS = word_set("i we they he she")
QUESTION_WORDS = word_set("which what who how when where why")
OTHERS = word_set(
    "it you there that this these those not no be been any all each some both so also then his her"
)

_BEFORE_A_NOUN = PREPOSITIONS | PARTICLES | ADVERBS | AUXILIARIES
_BEFORE_A_VERB = SUBJECTS | QUESTION_WORDS | OTHERS
SMALL_WORDS = DETERMINERS | CONJUNCTIONS | _BEFORE_A_NOUN | _BEFORE_A_VERB

# Neighbours that English is full of.
ORDERLY_PAIRS = frozenset(
    [
        *product(_BEFORE_A_NOUN, DETERMINERS),  # "in the", "is a"
        *product(_BEFORE_A_VERB, AUXILIARIES),  # "it is"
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

# Every denial holds one of these. `t` is the end of "isn't".
DENYING_WORDS = word_set(
    "no not t never none nothing neither nor without cannot non deny denies denied denying lack lacks lacked "
    "lacking absent absence free negative false zero rule rules ruled ruling excluded excludes unlikely "
    "unnecessary rather instead opposed failed fails nil isnt wasnt arent werent doesnt dont didnt hasnt cant"
)

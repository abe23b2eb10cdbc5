"""The little English that the guard knows: small words by their part of speech, and a few other kinds."""

from __future__ import annotations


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

BEFORE_A_NOUN = PREPOSITIONS | PARTICLES | ADVERBS | AUXILIARIES
BEFORE_A_VERB = SUBJECTS | QUESTION_WORDS | OTHERS
SMALL_WORDS = DETERMINERS | CONJUNCTIONS | BEFORE_A_NOUN | BEFORE_A_VERB

# Every denial holds one of these. `t` is the end of "isn't".
DENYING_WORDS = word_set(
    "no not t never none nothing neither nor without cannot non deny denies denied denying lack lacks lacked "
    "lacking absent absence free negative false zero rule rules ruled ruling excluded excludes unlikely "
    "unnecessary rather instead opposed fail failed fails nil isnt wasnt arent werent doesnt dont didnt "
    "hasnt cant"
)

# Words that fit around any question: talk about asking, knowing and helping.
STOCK_WORDS = SMALL_WORDS | word_set(
    "able accurate accurately additional advance afraid again am ambiguous answer answered answering "
    "apologies apologize appreciate ask asked asking assist assistant available back based below best bit "
    "cannot certain certainly check clarification clarify clear confirm consider context continue correct "
    "correctly course d data detail details determine didn doesn don elaborate enough exactly explain follow "
    "following further get give given glad go good got great happy hello help here hi hmm impossible info "
    "information insufficient intended interesting just kindly know let like little ll look looking m make "
    "may me mean meant might more need needed now ok okay original please possible precisely proceed prompt "
    "properly provide provided q query question quite re really regard regarding regards repeat rephrase "
    "reply request requested respect respond response restate restating right s said say see seems sorry "
    "specific specifically specify sure t task tell thank thanks think trying unable unclear understand "
    "understanding understood unfortunately up us user ve want wanted well without wonder wondering wrote "
    "yes only"
)

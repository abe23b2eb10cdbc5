"""The little English that the guard knows: small words by their part of speech, and words that deny."""

from __future__ import annotations

_SMALL_WORDS = {
    "d": "the an my your our their its every",  # A noun must follow.
    "a": "a",  # An article, but also pump A and 30 A.
    "p": "of with from at into between during for",  # A noun nearly always follows.
    "q": "in on to by as about over after before than per under through since",
    "c": "and or but because if whether",
    "v": "is are was were has have had does do did can could will would should must",
    "s": "i we they he she",
    "w": "which what who how when where why",
    "o": "it you there that this these those not no be been any all each some both so also only then his her",
}
PARTS = {word: part for part, words in _SMALL_WORDS.items() for word in words.split()}
SMALL_WORDS = PARTS.keys()
OTHER = "."

# Every denial holds one of these. `t` is the end of "isn't".
_DENYING = (
    "no not t never none nothing neither nor without cannot non deny denies denied denying lack lacks lacked "
    "lacking absent absence free negative false zero rule rules ruled ruling excluded excludes unlikely "
    "unnecessary rather instead opposed failed fails nil isnt wasnt arent werent doesnt dont didnt hasnt "
    "cant"
)
DENYING = frozenset(_DENYING.split())

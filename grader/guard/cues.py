"""General English words that start, carry or end a denial."""

from __future__ import annotations


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Each phrase that denies holds a word of `grammar.DENYING`, or the guard would not look for it.
_REWRITES = {
    "no": "without|neither|nor|zero|deny|denies|denied|denying|lack|lacks|lacked|lacking|absence of|free of|"
    "free from|negative for|rules out|ruling out|excludes",
    "not": "never|cannot|isnt|wasnt|arent|werent|doesnt|dont|didnt|hasnt|cant|rather than|instead of|"
    "opposed to|failed to|fails to|unlikely to|no longer|not yet",
    "none": "nothing",
    "excluded": "ruled out",
    "rules": "can rule|we rule|i rule|would rule",
    # "A lack of oil" still names oil as the cause, and "rule out a leak" may be an order.
    "maybe": "lack of|rule out",
    "also": "not only|not just|not merely|not least|not surprisingly|not until|or not|no doubt|no question|"
    "no wonder|no matter|no surprise|no change|no changes|none other|none but|not rule|not exclude|not deny|"
    "no denying|not forget|not ignore|not unlike|not necessarily|not always|not all|not mention",
}
PHRASES = {phrase: word for word, phrases in _REWRITES.items() for phrase in phrases.split("|")}
PHRASE_ENDS = frozenset(phrase.partition(" ")[2] for phrase in PHRASES)

DENIALS = _words("no not none excluded")
ABSENCES = _words("absent excluded unlikely unnecessary negative false")
EMPTY = _words("no none nil false negative absent")
DOUBTS = DENIALS | ABSENCES | EMPTY | {"maybe"}
CONDITIONS = _words("if unless whether")

COMMA = _words(",")
LABEL_ENDS = _words(": ? | — – (") | {"\t", " - "}
_TURNS = _words(
    "but however although though yet except apart aside besides because since so therefore thus hence which "
    "who whose where when while whereas until despite instead rather only just then"
)
ENDS = LABEL_ENDS | _TURNS | set(".!;)\n")
PAUSES = _words(", and")

BEING = _words("is are was were")
VERBS = BEING | _words("has had does did will would should must can could needs remains seems")
SUBJECTS = _words("i we you he she they it there")
PLACES = _words("in on at from with for by to during after before within near into across along")
LIMITS = _words("than exceed exceeds exceeded exceeding above below beyond doubt as")
OPENERS = SUBJECTS | VERBS | PLACES | _words("the this that its their his her some also")
BELIEFS = _words("think believe true case mean suspect expect say")
# These pass a denial on to what follows: "no sign of", "not caused by", "did not find".
LIGHT = PLACES | _words(
    "a an the any of be been being have that really actually even currently at all likely due caused related "
    "consistent attributable explained result sign signs evidence indication trace need reason call find "
    "found see seen show shown showing detect observe reveal indicate suggest support point require "
    "recommend appear seem look like suffer suffering affected such thing problem issue do"
)
# What may stand between a concept and a denial that follows it, and what that denial may go on to say.
LINKS = VERBS | _words(
    "be been have do ca wo the a an to also definitely certainly clearly very entirely really currently now "
    "appear appears seem at what"
)
PASSIVE = BEING | _words("be been")
FINDINGS = _words(
    "present found seen detected observed noted identified evident apparent visible reported recorded "
    "confirmed needed required necessary recommended warranted indicated involved cause reason problem issue "
    "culprit answer one case it blame responsible fault applicable correct right true likely there supported"
)
EVENTS = _words("occur occurred occurring happen happened happening exist apply explain")

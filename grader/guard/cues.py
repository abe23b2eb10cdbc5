"""General English words that start, carry or end a denial."""

from __future__ import annotations

from grader.guard.grammar import BE, word_set

# Each phrase on the right is read as the word on its left. One that denies has a word of `DENYING_WORDS`.
_REWRITES = {
    "no": "neither|nor|zero|deny|denies|denied|denying|lack|lacks|lacked|lacking|absence of|free of|"
    "free from|negative for|rules out|ruling out|excludes",
    "not": "never|cannot|isnt|wasnt|arent|werent|doesnt|dont|didnt|hasnt|cant|rather than|instead of|"
    "opposed to|fail to|failed to|fails to|unlikely to|no longer|not yet",
    "none": "nothing",
    "excluded": "ruled out",
    "rules": "can rule|we rule|i rule|would rule",
    # "A lack of oil" still names oil as the cause, and "rule out a leak" may be an order.
    "maybe": "lack of|rule out",
    "also": "not only|not just|not merely|not least|not surprisingly|not until|or not|no doubt|no question|"
    "no wonder|no matter|no surprise|no change|no changes|none other|none but|not rule|not exclude|not deny|"
    "no denying|not forget|not ignore|not unlike|not necessarily|not always|not all|not mention|"
    "without doubt|without question|without change|without changes",
}
PHRASES = {phrase: word for word, phrases in _REWRITES.items() for phrase in phrases.split("|")}
PHRASE_ENDS = frozenset(phrase.partition(" ")[2] for phrase in PHRASES)

DENIALS = word_set("no not none without excluded")
ABSENCES = word_set("absent excluded unlikely unnecessary negative false")
EMPTY = word_set("no none nil false negative absent")
DOUBTS = DENIALS | ABSENCES | EMPTY | {"maybe"}
CONDITIONS = word_set("if unless whether")
ENOUGH = word_set("enough sufficient sufficiently adequate adequately")
COUNTS = word_set(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred hundreds "
    "thousand dozen dozens single couple pair few several many plenty both"
)
HEDGES_OF_A_COUNT = word_set("and a about around roughly exactly over nearly at least plus")
# What "without" undoes, as a denial does: "unsafe to run without a guard".
WARNINGS = word_set("unable impossible unsafe avoid nobody")
ORDERS = word_set("do must should can ca")  # Before "not".
# What follows a "without" that sets a condition: "without oil, it will seize".
OUTCOMES = word_set("will would may might could can not")

COMMA = word_set(",")
LABEL_ENDS = word_set(": ? | — – (") | {"\t", " - "}
_TURNS = word_set(
    "but however although though yet except apart aside besides because since so therefore thus hence which "
    "who whose where when while whereas until despite instead rather only just then"
)
ENDS = LABEL_ENDS | _TURNS | set(".!;)\n")
PAUSES = word_set(", and")

VERBS = BE | word_set("has had does did will would should must can could needs remains seems")
SUBJECTS = word_set("i we you he she they it there")
PLACES = word_set("in on at from with for by to during after before within near into across along")
LIMITS = word_set("than exceed exceeds exceeded exceeding above below beyond doubt as")
OPENERS = SUBJECTS | VERBS | PLACES | word_set("the this that its their his her some also")
BELIEFS = word_set("think believe true case mean suspect expect say")
# These pass a denial on to what follows: "no sign of", "not caused by", "did not find".
LIGHT = PLACES | word_set(
    "a an the any of be been being have that really actually even currently at all likely due caused related "
    "consistent attributable explained result sign signs evidence indication trace need reason call find "
    "found see seen show shown showing detect observe reveal indicate suggest support point require "
    "recommend appear seem look like suffer suffering affected such thing problem issue do"
)
# What may stand between a concept and a denial that follows it, and what that denial may go on to say.
LINKS = VERBS | word_set(
    "be been have do ca wo the a an to also definitely certainly clearly very entirely really currently now "
    "appear appears seem at what"
)
PASSIVE = BE | word_set("be been")
FINDINGS = word_set(
    "present found seen detected observed noted identified evident apparent visible reported recorded "
    "confirmed needed required necessary recommended warranted indicated involved cause reason problem issue "
    "culprit answer one case it blame responsible fault applicable correct right true likely there supported"
)
EVENTS = word_set("occur occurred occurring happen happened happening exist apply explain")

# A question that opens with one of these asks for a yes or a no.
YES_OR_NO_OPENERS = VERBS | word_set("do have ca wo")
ASKING_FOR_A_THING = word_set("which what who whom whose name list identify")
OPEN_QUESTIONS = ASKING_FOR_A_THING | word_set("why how when where")
# With these a question asks for what is not there: "which part is missing?"
GAPS = word_set("missing absent excluded unlikely unnecessary")
_IRREGULAR_VERBS = (
    "find found|see saw seen|have has had|get got|run ran|show shown|take took taken|make made|send sent|"
    "give gave given|buy bought|keep kept|hold held|meet met|go goes went gone|win won|write wrote written"
)
BASE_FORMS = {form: forms[0] for forms in map(str.split, _IRREGULAR_VERBS.split("|")) for form in forms}

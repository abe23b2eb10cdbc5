"""Decide whether one mention of a concept is denied, from the words around it."""

from __future__ import annotations

from itertools import takewhile

from grader.guard import cues
from grader.guard.clauses import lowered, tokens_of, until
from grader.guard.grammar import BE, DENYING_WORDS, word_set
from grader.guard.premises import restates
from grader.guard.thresholds import DenialLimits

AFFIRMED, DENIED, UNSURE = "affirms", "denies", "unsure"
_ARTICLES = word_set("the a an")
_NEGATIVES = cues.DENIALS - {"without"} | cues.WARNINGS
_SIGNS_OF_DOUBT = frozenset(word.encode() for word in DENYING_WORDS | cues.CONDITIONS | {"maybe"})
_LETTERS_OR_SPACES = bytes(byte if bytes([byte]).isalpha() else ord(" ") for byte in range(256))


def stance(text: str, start: int, end: int, premises: frozenset[str] = frozenset()) -> str:
    """The side that a text takes on the concept that it mentions from `start` to `end`.

    `premises` is what the question itself negates. UNSURE is for a question, a condition, or a clause that
    denies something, but perhaps not this.

    Example:
        >>> stance("There is no leak.", 12, 16)
        'denies'
    """
    lead, trail = _sentence_around(text, start, end)
    if _is_plain(lead, trail):
        return AFFIRMED
    return _read(lead, text[start:end], trail, premises)


def _sentence_around(text: str, start: int, end: int) -> tuple[str, str]:
    """The sentence before a mention and after it, as far as a cue can reach, in lower case."""
    lead = text[max(start - DenialLimits.REACH_CHARACTERS, 0) : start].rpartition(". ")[2].lower()
    return lead, lowered(text[end : end + DenialLimits.REACH_CHARACTERS]).partition(". ")[0]


def _is_plain(lead: str, trail: str) -> bool:
    """A shortcut: with no cue, condition or question mark, `_read` can only find the concept affirmed."""
    letters = f"{lead} {trail}".encode(errors="replace").translate(_LETTERS_OR_SPACES)
    return "?" not in trail and _SIGNS_OF_DOUBT.isdisjoint(letters.split())


def _read(lead: str, mention: str, trail: str, premises: frozenset[str]) -> str:
    """`before` runs backwards from the mention, and `after` forwards."""
    before, named, after = tokens_of(lead)[::-1], tokens_of(mention), tokens_of(trail)
    if lead.endswith("non-") or trail.startswith("-free"):
        return UNSURE if restates(premises, "no", named) else DENIED
    if denial := _denial_afterwards(before, after):
        return UNSURE if restates(premises, denial[0], named + denial[1:]) else DENIED
    before, rest = until(before, cues.ENDS), until(after, cues.ENDS)
    is_question = after[len(rest) : len(rest) + 1] == ["?"]
    if is_question or not cues.CONDITIONS.isdisjoint(until(before, cues.COMMA)):
        return UNSURE
    between = until(before, cues.DENIALS)[::-1]
    if len(between) < len(before):
        cue, *earlier = before[len(between) :]
        if _reaches(cue, between, named, rest):
            # In "found no seal", it is the verb before the cue that is negated.
            verb = earlier[:1] if cue == "no" else []
            negated = [*verb, *between, *named, *rest]
            is_denied = not (
                restates(premises, cue, negated)
                or _is_shortfall(cue, between, rest)
                or _is_double_negative(cue, earlier, between, rest)
            )
            return DENIED if is_denied else UNSURE
    clause = until(before, cues.PAUSES) + until(rest, cues.PAUSES)
    return AFFIRMED if cues.DOUBTS.isdisjoint(clause) else UNSURE


def _is_shortfall(cue: str, between: list[str], after: list[str]) -> bool:
    """There is some, in "not enough seals" and in "not tight enough"."""
    if not cues.ENOUGH.isdisjoint(between):
        return True
    return cue == "not" and not cues.ENOUGH.isdisjoint(until(after, cues.PAUSES | cues.DENIALS | cues.VERBS))


def _is_double_negative(cue: str, earlier: list[str], between: list[str], after: list[str]) -> bool:
    """As in "not no leak", "do not run it without oil" and "without oil, it will not run"."""
    if cue != "without":
        follows = until(after, cues.PAUSES)
        return earlier[:1] == ["not"] or (cue == "not" and "without" in follows and "doubt" not in follows)
    if not earlier or earlier[0] in cues.PAUSES:
        return not cues.OUTCOMES.isdisjoint(after)
    return _is_under_a_negative(earlier)


def _is_under_a_negative(earlier: list[str]) -> bool:
    """A negative reaches to a pause. An order or a list goes on: "do not stop, start or test it"."""
    between = until(earlier, _NEGATIVES)
    if len(between) == len(earlier):
        return False
    if cues.PAUSES.isdisjoint(between):
        return True
    starts_clause = any(
        pause in cues.PAUSES and word in cues.OPENERS for word, pause in zip(between, between[1:])
    )
    cue, *helper = earlier[len(between) : len(between) + 2]
    is_order = cue == "not" and cues.ORDERS.issuperset(helper)
    return not starts_clause and (is_order or "or" in until(between, cues.PAUSES))


def _reaches(cue: str, between: list[str], named: list[str], after: list[str]) -> bool:
    """Whether a cue governs the concept, across the words between them."""
    items: list[list[str]] = [[]]
    for word in between:
        if word in (",", "or"):
            items.append([])
        else:
            items[-1].append(word)
    words = items[-1]
    if len(items) > 1:
        if not _is_list(cue, between, items, after) or _is_tally(cue, between + named[:1]):
            return False
        if words[:1] == ["and"] and between.count(",") > 1:
            words = words[1:]
    if "and" in words:
        return False
    if not cues.BELIEFS.isdisjoint(words[:2]):  # "I do not think", "not the case"
        return True
    if len(words) > DenialLimits.REACH_WORDS:
        return False
    if cue == "none" or (cue == "no" and len(words) > 1 and words[-1] in BE):  # "No pump is overdue."
        return True
    if cue == "no" and len(words) > 1 and words[-1] in cues.COUNTS and words[0] not in cues.LIGHT:
        return False  # "Zero filters one seal"
    return _passes_on(words, is_name=any(map(str.isdigit, "".join(named[:1]))))


def _passes_on(words: list[str], is_name: bool) -> bool:
    """Whether these words hand a denial on to the concept, and neither take it nor start a new clause."""
    has_object = False
    for at, word in enumerate(words):
        starts_clause = word in cues.SUBJECTS or (at and word in cues.VERBS)
        if word in cues.LIMITS or (starts_clause and "that" not in words[:at]):
            return False
        # In "no leak at the pump" and "did not harm the pump", the pump is only where it did not happen.
        if has_object and (word in cues.PLACES or word == "the"):
            return False
        has_object = has_object or word not in cues.LIGHT
    return not (has_object and is_name)


def _is_list(cue: str, between: list[str], items: list[list[str]], after: list[str]) -> bool:
    """A denial runs on through "no leak, crack or rust", but not through "no leak, bearing worn"."""
    if not items[0] or any(not cues.VERBS.isdisjoint(item[1:]) for item in items[:-1]):
        return False
    if any(item and item[0] in cues.OPENERS for item in items[1:]):
        return False
    if "or" in between:
        return True
    if not cues.VERBS.isdisjoint(until(after, cues.PAUSES | {"or"})):
        return False
    commas = between.count(",") + after.count(",")
    return "or" in after or (cue != "not" and (commas > 1 or after[:1] == ["and"]))


def _is_tally(cue: str, words: list[str]) -> bool:
    """A count after a comma ends a denial, as in "no filters, one seal". "Not 5, 6 or 7" denies them all."""
    if cue == "no" and _ARTICLES.isdisjoint(until(words, cues.COMMA)):  # "No filters, a seal"
        words = ["one" if word in ("a", "an") else word for word in words]
    words = [word for word in words if word not in cues.HEDGES_OF_A_COUNT]
    if cue == "not" and any(map(_is_count, words[:1])):
        return False
    return any(mark == "," and _is_count(word) for mark, word in zip(words, words[1:]))


def _is_count(word: str) -> bool:
    """As "3", "3x", "2.5" and "twenty-two" are."""
    return word.partition("-")[0] in cues.COUNTS or word.removesuffix("x").replace(".", "").isdigit()


def _denial_afterwards(before: list[str], after: list[str]) -> list[str]:
    """The tokens from the cue on, in "Leak: none", "a leak was ruled out" or "a leak is not the cause"."""
    is_label = bool(after) and after[0] in cues.LABEL_ENDS
    value = after[1:] if is_label else after
    first, second, *_ = [*value, ".", "."]
    if is_label and first in cues.EMPTY and (not second.isalnum() or second in cues.FINDINGS):
        return value
    if next((word for word in before if word not in _ARTICLES), "") in cues.PLACES:
        return []
    if first in ("or", "and"):  # "A leak or crack was not found" may deny either; "were" denies both.
        value = value[2:] if value[2:3] in (["were"], ["are"], ["have"]) else []
    links = list(takewhile(cues.LINKS.__contains__, value))
    said = value[len(links) :]
    cue = said[0] if said else "."
    rest = [*said[1:], "."]
    if cue in cues.ABSENCES:
        is_whole = not rest[0].isalnum() or rest[0] in ("by", "as") or (cue == "excluded" and "been" in links)
        return said if is_whole else []
    finding = next(word for word in rest if word not in cues.LINKS)
    # "The sensor was not found" denies the sensor; "the sensor has not found a leak" does not.
    is_passive = not cues.PASSIVE.isdisjoint(links + rest[: rest.index(finding)])
    is_denied = finding in cues.EVENTS or (is_passive and finding in cues.FINDINGS)
    return (
        said
        if cue == "not" and is_denied and cues.ENOUGH.isdisjoint(until(rest, cues.ENDS | cues.PAUSES))
        else []
    )

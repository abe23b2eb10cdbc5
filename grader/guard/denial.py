"""Decide whether one mention of a concept is denied, from the words around it."""

from __future__ import annotations

import re
from itertools import takewhile

from grader.guard import cues

AFFIRMED, DENIED, UNSURE = "affirms", "denies", "unsure"
_REACH = 240
_LONGEST_ITEM = 7
_NUMBER_SIGN = re.compile(r"\bno\.(?= ?\d)")
_TOKEN = re.compile(r"\w+(?:[-./]\w+)*|[,.?!;:()|\n\t—–]| - ")


def stance(text: str, start: int, end: int) -> str:
    """UNSURE is for a question, a condition, or a clause that denies something, but perhaps not this."""
    lead = text[max(start - _REACH, 0) : start].rpartition(". ")[2]
    trail = _NUMBER_SIGN.sub("number", text[end : end + _REACH].lower()).partition(". ")[0]
    before, after = _tokens(lead)[::-1], _tokens(trail)
    if lead.lower().endswith("non-") or trail.startswith("-free") or _is_denied_afterwards(before, after):
        return DENIED
    before, rest = _until(before, cues.ENDS), _until(after, cues.ENDS)
    if after[len(rest) : len(rest) + 1] == ["?"] or not cues.CONDITIONS.isdisjoint(
        _until(before, cues.COMMA)
    ):
        return UNSURE
    cue_at = next((at for at, word in enumerate(before) if word in cues.DENIALS), None)
    if cue_at is not None:
        is_name = any(map(str.isdigit, text[start:end].partition(" ")[0]))
        if _reaches(before[cue_at], before[:cue_at][::-1], rest, is_name):
            is_double = "not" in before[cue_at + 1 : cue_at + 2]
            return UNSURE if is_double else DENIED
    clause = _until(before, cues.PAUSES) + _until(rest, cues.PAUSES)
    return AFFIRMED if cues.DOUBTS.isdisjoint(clause) else UNSURE


def _tokens(text: str) -> list[str]:
    """Words and punctuation. A phrase that denies becomes `no` or `not`; one that only seems to, `also`."""
    text = text.lower().replace("’", "'").replace("n't", " not")
    tokens: list[str] = []
    last = ""
    for token in _TOKEN.findall(text):
        if (
            tokens
            and token in cues.PHRASE_ENDS
            and (phrase := cues.PHRASES.get(f"{tokens[-1]} {token}") or cues.PHRASES.get(f"{last} {token}"))
        ):
            tokens[-1] = phrase
        else:
            tokens.append(cues.PHRASES.get(token, token))
        last = token
    return tokens


def _until(tokens: list[str], stops: frozenset[str]) -> list[str]:
    return tokens[: next((at for at, token in enumerate(tokens) if token in stops), None)]


def _reaches(cue: str, between: list[str], after: list[str], is_name: bool) -> bool:
    """Whether a cue governs the concept, across the words between them."""
    items: list[list[str]] = [[]]
    for word in between:
        if word in (",", "or"):
            items.append([])
        else:
            items[-1].append(word)
    if len(items) > 1 and not _is_list(cue, between, items, after):
        return False
    words = items[-1]
    if len(items) > 1 and words[:1] == ["and"] and between.count(",") > 1:
        words = words[1:]
    if not cues.BELIEFS.isdisjoint(words[:2]):
        return "and" not in words
    if cue == "none" or (cue == "no" and words[-1:] and words[-1] in cues.BEING and len(words) > 1):
        return "and" not in words and len(words) <= _LONGEST_ITEM  # No pump is overdue.
    weighty = False
    for at, word in enumerate(words):
        if word == "and" or word in cues.LIMITS or (word in cues.SUBJECTS and "that" not in words[:at]):
            return False
        if word in cues.VERBS and at and "that" not in words[:at]:
            return False
        # In "no leak at the pump" and "did not harm the pump", the pump is only where it did not happen.
        if weighty and (word in cues.PLACES or word == "the"):
            return False
        weighty = weighty or word not in cues.LIGHT
    return len(words) <= _LONGEST_ITEM and not (weighty and is_name)


def _is_list(cue: str, between: list[str], items: list[list[str]], after: list[str]) -> bool:
    """A denial runs on through "no leak, crack or rust", but not through "no leak, bearing worn"."""
    if not items[0] or any(not cues.VERBS.isdisjoint(item[1:]) for item in items[:-1]):
        return False
    if any(item and item[0] in cues.OPENERS for item in items[1:]):
        return False
    if "or" in between:
        return True
    if not cues.VERBS.isdisjoint(_until(after, cues.PAUSES | {"or"})):
        return False
    commas = between.count(",") + after.count(",")
    return "or" in after or (cue != "not" and (commas > 1 or after[:1] == ["and"]))


def _is_denied_afterwards(before: list[str], after: list[str]) -> bool:
    """As in "Leak: none", "a leak was ruled out" and "a leak is not the cause"."""
    value = after[1:] if after[:1] and after[0] in cues.LABEL_ENDS else after
    if value is not after and value[:1] and value[0] in cues.EMPTY:
        following = value[1] if len(value) > 1 else "."
        if not following.isalnum() or following in cues.FINDINGS:
            return True
    phrase = [word for word in before[:3] if word not in ("the", "a", "an")]
    if phrase and phrase[0] in cues.PLACES:
        return False
    if value[:1] in (["or"], ["and"]):
        value = value[2:] if value[2:3] and value[2] in ("were", "are", "have") else []
    links = list(takewhile(cues.LINKS.__contains__, value))
    said = [*value[len(links) :], ".", "."]
    verdict, rest = said[0], said[1:]
    if verdict in cues.ABSENCES:
        return not rest[0].isalnum() or (verdict == "excluded" and "been" in links) or rest[0] in ("by", "as")
    if verdict != "not":
        return False
    finding = next(word for word in rest if word not in cues.LINKS)
    # "The sensor was not found" denies the sensor; "the sensor has not found a leak" does not.
    is_passive = not cues.PASSIVE.isdisjoint(links + rest[: rest.index(finding)])
    return finding in cues.EVENTS or (is_passive and finding in cues.FINDINGS)

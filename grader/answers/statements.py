"""The places where a text says "this is my answer"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

_CHOSEN = "(?:correct|right|best|final|closest|likely|appropriate|accurate)"
_IS = "(?:is|are|(?:would|should|must|will|has to|seems to|appears to) be)"
_COLON = r"[*_]* ?:"
_MARKERS = {
    "label": rf"^[ \t#*_]*(?:(?:result|output|response){_COLON}|(?:final )?answer[*_ \t\r]*$)",
    "last_line": r"^A:(?=.*\Z)",
    "hashes": r"^[ \t]*####(?=[ \t]*[^\s#])",
    "tag": r"<(?:final[_ ])?answer>",
    "end_tag": r"</(?:final[_ ])?answer>",
    "box": r"\\boxed ?\{",
    "phrase": rf"(?<![a-z])(?:answer(?: choice| option)?|{_CHOSEN} (?:option|choice|letter)|final result)"
    rf"(?:{_COLON}|s?(?: (?:to|among) [^.:\n]{{1,60}}?|,? (?:therefore|then|here),?)? {_IS}\b)"
    rf"|\b(?:the|my) (?:option|choice) {_IS}\b",
}
_MARKER = "(?aim)" + "|".join([f"(?P<{kind}>{pattern})" for kind, pattern in _MARKERS.items()])
# Words before a marker that deny it, doubt it or make it another's.
_DENIED = r"(?:not|n['’]t)(?: be)?"
_DOUBTED = (
    r"(?:\b(?:if|whether|doubt)|(?:not|n['’]t|many|some|people|might) (?:think|believe|say|sure|true))"
    r"(?: that)?(?: the(?: \w+)?| option)?"
)
_DISOWNED = rf"{_DENIED}|{_DOUBTED}|\b(?:no|each|other|another|wrong|incorrect|previous|possible|alternative)"
# "This answer is based on 2 facts" talks about an answer, and "Here is an answer: 2" gives one.
_TALKED_ABOUT = rf"{_DISOWNED}|\b(?:an|this|that)"
_DISOWNING_REACH = 40
_LEAD_IN = r"(?:[*_]{2}(?=\s))?(?:,? (?:therefore|thus|then)\b,?)?(?: ?:)?\s*(?:(?<=\n)(?:>|#+) (?=\w))?"
_UP_TO_A_PLAIN_STATEMENT = (
    r"(?s).*(?:\n|\. )(?=(?:Final a|Final A|A)nswer: |(?:So t|T)he (?:final )?answer is )"
)
_FENCES = ("```", "~~~")


class Statement(NamedTuple):
    """The stretch of text that a marker introduces. It ends where the marker closes, or at the next one."""

    kind: str
    marker_start: int
    start: int
    end: int
    is_on_next_line: bool


def statements(text: str) -> Iterator[Statement]:
    """Each statement of a text without markup, the last first."""
    end = len(text)
    for marker in reversed(list(re.finditer(_MARKER, text))):
        kind = marker.lastgroup or ""
        if _is_disowned(marker):
            continue
        if kind != "end_tag":
            yield _statement(kind, marker, end)
        end = marker.start()


def from_last_plain_statement(text: str) -> str:
    """The end of a text, from a marker that nothing before it can change; or "" if it has none."""
    working = re.match(_UP_TO_A_PLAIN_STATEMENT, text)
    return text[working.end() :] if working else ""


def is_doubted(text: str, start: int) -> bool:
    """Whether words such as "if" or "many think that" stand right before a place."""
    return _follows(_DOUBTED, text, start)


def _is_disowned(marker: re.Match[str]) -> bool:
    if marker.lastgroup == "phrase":
        words = _DISOWNED if marker[0].endswith(":") else _TALKED_ABOUT
        return _follows(words, marker.string, marker.start())
    return marker.lastgroup == "box" and _follows(_DENIED, marker.string, marker.start())


def _follows(words: str, text: str, start: int) -> bool:
    before = text[max(0, start - _DISOWNING_REACH) : start]
    return before.endswith(" ") and re.search(rf"(?ai)(?:{words}) \Z", before) is not None


def _statement(kind: str, marker: re.Match[str], end: int) -> Statement:
    text, after_marker = marker.string, marker.end()
    if kind == "box":
        end = _closing_brace(text, after_marker, end)
    lead_in = re.compile(_LEAD_IN).match(text, after_marker, end)
    start = lead_in.end() if lead_in else after_marker
    is_on_next_line = "\n" in text[after_marker:start]
    if text.startswith(_FENCES, start, end):
        fence = re.compile(r"(?s)([`~]{3})[`~]*(?:\w*[ \t\r]*\n)?\s*(.*?)(?:\1|\Z)").match(text, start, end)
        start, end = fence.span(2) if fence else (start, end)
    return Statement(kind, marker.start(), start, end, is_on_next_line)


def _closing_brace(text: str, start: int, end: int) -> int:
    depth = 1
    for brace in re.compile(r"(?<!\\)[{}]").finditer(text, start, end):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return end

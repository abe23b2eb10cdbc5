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
    rf"(?:{_COLON}|s?(?: to [^.:\n]{{1,60}}?|,? (?:therefore|then|here),?)? {_IS}\b)"
    rf"|\b(?:the|my) (?:option|choice) {_IS}\b",
}
_MARKER = "(?aim)" + "|".join([f"(?P<{kind}>{pattern})" for kind, pattern in _MARKERS.items()])
# Words before "answer" that make it another's, a doubted one, or one that is only talked about.
_DISOWNED = (
    r"(?ai)(?:\b(?:an|no|this|that|each|other|another|wrong|incorrect|previous|possible|alternative|not)"
    r"|cannot|n['’]t"
    r"|(?:\bif|\bwhether|(?:not|n['’]t) (?:think|believe|sure))(?: that)?(?: the(?: \w+)?)?) \Z"
)
_DISOWNING_REACH = 40
_LEAD_IN = r"(?:[*_]{2}(?=\s))?(?:,? (?:therefore|thus|then)\b,?)?(?: ?:)?\s*"
_FENCES = ("```", "~~~")


class Statement(NamedTuple):
    """The stretch of text that a marker introduces. It ends where the marker closes, or at the next one."""

    kind: str
    start: int
    end: int
    is_on_next_line: bool


def statements(text: str) -> Iterator[Statement]:
    """Each statement of a text without markup, the last first."""
    end = len(text)
    for marker in reversed(list(re.finditer(_MARKER, text))):
        kind = marker.lastgroup or ""
        if kind == "phrase" and _is_disowned(text, marker.start()):
            continue
        if kind != "end_tag":
            yield _statement(kind, text, marker.end(), end)
        end = marker.start()


def _is_disowned(text: str, start: int) -> bool:
    return re.compile(_DISOWNED).search(text, max(0, start - _DISOWNING_REACH), start) is not None


def _statement(kind: str, text: str, after_marker: int, end: int) -> Statement:
    if kind == "box":
        end = _closing_brace(text, after_marker, end)
    lead_in = re.compile(_LEAD_IN).match(text, after_marker, end)
    start = lead_in.end() if lead_in else after_marker
    is_on_next_line = "\n" in text[after_marker:start]
    if text.startswith(_FENCES, start, end):
        fence = re.compile(r"(?s)([`~]{3})[`~]*(?:\w*[ \t\r]*\n)?\s*(.*?)(?:\1|\Z)").match(text, start, end)
        start, end = fence.span(2) if fence else (start, end)
    return Statement(kind, start, end, is_on_next_line)


def _closing_brace(text: str, start: int, end: int) -> int:
    depth = 1
    for brace in re.compile(r"(?<!\\)[{}]").finditer(text, start, end):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return end

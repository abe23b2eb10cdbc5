"""Cut a text at its punctuation, and count its words as a reader does.

A *sentence* runs from stop to stop. A *pause* is a comma, semicolon, bar, tab or line break. A *phrase* ends
at a stop, a pause, a colon or a dash. `P-101`, `oil_temp_c` and a clause in Chinese are one word each.
"""

from __future__ import annotations

import re

from grader.guard.thresholds import PileLimits

# What numbers the items of a list or an object: `12.`, `term_12:`.
_ITEM_NUMBER = r"\n[ *-]{0,8}(?:[a-z_]{1,12} ?\d{1,4}(?:\t|: )|\d{1,4}[.):\t](?!\d))"
_FULL_STOP = re.compile(r"\.\s")
_COMMA_IN_A_FIGURE = r",(?<=\d,)(?=\d)"
_BEYOND_ASCII = {
    **dict.fromkeys("。？！।؟۔።։", ". "),
    **dict.fromkeys([*"•·，、；：،→", " – ", " — "], ","),
    **dict.fromkeys("\u00a0\u202f\u3000", " "),
}

_PAUSES = b",;|\n\t"
_JOINTS = b"-_.:'%*#\"`()[]{}<>=+~^&$@\\"
_LETTERS_AND_SPACE = b"abcdefghijklmnopqrstuvwxyz "
_PAUSES_TO_COMMAS = bytes.maketrans(_PAUSES, b"," * len(_PAUSES))
_BREAKS_TO_SPACES = bytes.maketrans(_PAUSES + b"/", b" " * (len(_PAUSES) + 1))
_JOINTS_TO_SPACES = bytes.maketrans(_JOINTS, b" " * len(_JOINTS))


def plain(text: str) -> str:
    """The text with a tab for the number of each item, `.` for every stop and `,` for foreign pauses.

    The functions below take such a text.
    """
    if "\n" in text:
        text = re.sub(_ITEM_NUMBER, "\n\t", "\n" + text)
    text = text.replace("?", ". ").replace("!", ". ")
    if not text.isascii():
        for mark, plain_mark in _BEYOND_ASCII.items():
            text = text.replace(mark, plain_mark)
    return text


def sentences(text: str) -> list[str]:
    return _FULL_STOP.split(text)


def cut_at_pauses(text: str) -> list[bytes]:
    """As bytes, which are quicker to cut."""
    return _encoded(text).translate(_PAUSES_TO_COMMAS).split(b",")


def count_pauses(text: str) -> int:
    """Or the colons and dashes, in a text that is cut more often by those."""
    marks = _encoded(text).translate(_PAUSES_TO_COMMAS, _LETTERS_AND_SPACE)
    return max(marks.count(b","), marks.count(b":"), marks.count(b"-"))


def count_words(text: str) -> int:
    spaced = _encoded(text).translate(_BREAKS_TO_SPACES)
    count = len(spaced.translate(None, _JOINTS).split())
    is_chained = len(text) > PileLimits.CHAIN_CHARACTERS * count
    return len(spaced.translate(_JOINTS_TO_SPACES).split()) if is_chained else count


def count_phrases(text: str) -> int:
    text = re.sub(_COMMA_IN_A_FIGURE, "", text).replace(". ", ",").replace(": ", ",").replace(" - ", ",")
    filled = _encoded(text).translate(_PAUSES_TO_COMMAS, _JOINTS + b" /\r")
    return len(filled.replace(b",", b" ").split())


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")

"""The marks of a numbered list, which count nothing."""

from __future__ import annotations

import re
from functools import cache


@cache
def _mark() -> re.Pattern[str]:
    """Compiled late, since most texts have one line."""
    return re.compile(r"(\n[ \t#*>]*)([0-9]{1,3})(?=[.)]\**[ \t])")


def without_list_marks(text: str) -> str:
    """Write spaces over the `1` and `2` of lines that open with `1.` and `2)`. One such line is no list."""
    is_one_line = text.find("\n") == len(text) - 1
    if is_one_line or not _mark().search(text):
        return text
    blanked, marks = _mark().subn(lambda mark: mark[1] + " " * len(mark[2]), "\n" + text)
    return blanked[1:] if marks > 1 else text

"""Hold a large JSON log in one byte for each of its bytes.

One emoji makes Python keep a whole string in four bytes a character. So a log is parsed as *narrow* text: its
UTF-8 read as Latin-1, with `\\u` escapes left as they are. Only the strings that are graded are then widened.
"""

from __future__ import annotations

import json

from grader.answers.parsing import whole_value
from grader.text.files import ANSWER_LIMIT, decode

# Stands for a backslash that the parser must not act on. UTF-8 has neither of these bytes.
_BACKSLASH, _INVALID = b"\xff", b"\xfe"
# An escape takes six characters, so a longer narrow text is past the answer's limit whatever it holds.
LONGEST_ANSWER = 6 * ANSWER_LIMIT


def read_narrow(path: str) -> str:
    with open(path, "rb", buffering=0) as file:
        data = file.read()
    if json.detect_encoding(data) not in ("utf-8", "utf-8-sig"):
        data = decode(data, "replace").encode()
    # One step a line, so that no more than two copies are held at once.
    data = data.removeprefix("\ufeff".encode())
    data = data.replace(_BACKSLASH, _INVALID)
    data = data.replace(b"\\\\", _BACKSLASH * 2)
    data = data.replace(b"\\u", _BACKSLASH + b"u")
    return data.decode("latin-1")


def widened_source(narrow: str) -> str:
    """Narrow JSON text, as it was written."""
    return narrow.encode("latin-1").replace(_BACKSLASH, b"\\").decode("utf-8", "replace")


def widened(narrow: str) -> str:
    """A string that was parsed from narrow text, as it was meant. One too long to grade is left narrow."""
    if narrow.isascii() or len(narrow) > LONGEST_ANSWER:
        return narrow
    return str(whole_value(widened_source(json.dumps(narrow, ensure_ascii=False))))

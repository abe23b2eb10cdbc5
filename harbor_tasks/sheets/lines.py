"""A text file's lines, read as they are needed."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from grader.text.files import LOG_LIMIT

NOT_UNICODE = "The text is not UTF-8 or UTF-16; it may be in a legacy encoding. Save the file as UTF-8."
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")


@contextmanager
def open_lines(path: str) -> Iterator[Iterator[str]]:
    """The lines, with their ends as saved. Bytes that do not decode spoil their own line alone."""
    with open(path, "rb") as file:
        encoding = json.detect_encoding(file.peek(4)[:4])
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
        yield iter(partial(io.TextIOWrapper(file, encoding, errors, newline="").readline, LOG_LIMIT), "")


def has_undecoded_bytes(text: str) -> bool:
    return not text.isascii() and _UNDECODED_BYTE.search(text) is not None

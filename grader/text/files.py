"""Bytes to text, and the limits on how many."""

from __future__ import annotations

import json
import os

from grader.errors import ScenarioError

MIB = 1 << 20
ANSWER_LIMIT = MIB
GROUND_TRUTH_LIMIT = MIB
LOG_LIMIT = 256 * MIB
# Reading this much of a file shows whether its answer is past the limit, in any encoding.
ANSWER_READ_LIMIT = 4 * ANSWER_LIMIT + 8


def decode(data: bytes, errors: str = "strict") -> str:
    """Read UTF-8 or UTF-16, with or without a byte order mark."""
    return data.decode(json.detect_encoding(data), errors)


def is_too_long(answer: str) -> bool:
    return len(answer) * 4 > ANSWER_LIMIT and len(answer.encode("utf-8", "replace")) > ANSWER_LIMIT


def read_text(path: str | os.PathLike[str], limit: int = GROUND_TRUTH_LIMIT) -> str:
    """Read a file of a suite, with LF line ends."""
    if not os.path.isfile(path):
        problem = "is not a regular file" if os.path.lexists(path) else "is missing"
        raise ScenarioError(f"{path} {problem}. Save it there as a text file.")
    try:
        if os.path.getsize(path) > limit:
            raise ScenarioError(f"{path} is larger than the limit of {limit / MIB:g} MiB. Shorten it.")
        with open(path, "rb", buffering=0) as file:
            return decode(file.read()).replace("\r\n", "\n").replace("\r", "\n")
    except OSError as error:
        raise ScenarioError(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ScenarioError(
            f"{path}, line {line}: the encoding is not UTF-8 or UTF-16; it may be a legacy one such as "
            "Windows-1252. Save the file as UTF-8."
        ) from error

"""`verdicts.jsonl` at a suite's root: only appended to, so that a kill or a colleague loses nothing."""

import fcntl
import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import msgspec

from grader.errors import InputError
from grader.text.files import decode
from harbor_tasks.verdicts.entries import Entry
from task_generator.suite.withheld import VERDICTS_FILE

_MERGE_RULE = f"{VERDICTS_FILE} merge=union"
_decoder: msgspec.json.Decoder[Entry] = msgspec.json.Decoder(Entry)


class Stored(NamedTuple):
    """`unreadable` are the numbers of the lines that hold no entry, such as one that a kill cut short."""

    entries: list[Entry]
    unreadable: list[int]


class _Versioned(msgspec.Struct):
    format: int = 1


def read_entries(root: Path) -> Stored:
    path = root / VERDICTS_FILE
    stored = Stored([], [])
    lines = decode(path.read_bytes(), "replace").split("\n") if path.exists() else []
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                stored.entries.append(_decoder.decode(line))
        except (msgspec.DecodeError, RecursionError):
            if _is_from_a_later_release(line):
                raise InputError(
                    f"{path}, line {number}, is in a later format. Upgrade harbor-tasks."
                ) from None
            stored.unreadable.append(number)
    return stored


def append_entries(root: Path, entries: Iterable[Entry]) -> None:
    """The entries are on the disk when this returns."""
    if lines := msgspec.json.Encoder().encode_lines(entries):
        _append(root / VERDICTS_FILE, lines)
        attributes = root / ".gitattributes"
        if not attributes.exists() or _MERGE_RULE.encode() not in attributes.read_bytes():
            _append(attributes, f"{_MERGE_RULE}\n".encode())


def _append(path: Path, lines: bytes) -> None:
    with path.open("a+b") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        end = file.seek(0, os.SEEK_END)
        is_cut_short = end > 0 and os.pread(file.fileno(), 1, end - 1) != b"\n"
        file.write(b"\n" * is_cut_short + lines)
        file.flush()
        os.fsync(file.fileno())


def _is_from_a_later_release(line: str) -> bool:
    try:
        return msgspec.json.decode(line, type=_Versioned).format > 1
    except (msgspec.DecodeError, RecursionError):
        return False

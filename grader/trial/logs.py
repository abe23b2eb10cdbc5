"""Locate the final answer among a trial's logs: the answer file, a run record or the trajectory.

The agent controls these files, so links, pipes and devices are passed over, as is all under a linked folder.
"""

from __future__ import annotations

import os
from stat import S_ISREG
from typing import NamedTuple

from grader.methods.protocol import Scenario
from grader.text.files import ANSWER_READ_LIMIT, decode
from grader.trial.paths import ANSWER_FILE, COLLECTED_LOGS, COLLECTED_MARKER


class FinalAnswer(NamedTuple):
    """`source` is a path under the container's /logs. Unless `is_complete`, logs may be missing."""

    text: str | None = None
    source: str | None = None
    too_large: bool = False
    is_complete: bool = True


def find_final_answer(root: str, scenario: Scenario, *, is_saved: bool = False) -> FinalAnswer:
    """Search a container's /logs or, if `is_saved`, the folder in which Harbor saved a trial.

    A saved trial's `agent/` supplies any file that the collected copy lacks, even where the copy is marked
    as whole. Raises MemoryError if a log within the limit does not fit.
    """
    folder = _plain_folder(root, ("artifacts", "logs", "artifacts") if is_saved else ("artifacts",))
    if folder and (size := _plain_size(path := f"{folder}/{ANSWER_FILE}")):
        with open(path, "rb", buffering=0) as file:
            text = decode(file.read(min(size, ANSWER_READ_LIMIT)), "replace")
        if text.strip("\ufeff").strip() or size > ANSWER_READ_LIMIT:
            return FinalAnswer(text=text, source=f"artifacts/{ANSWER_FILE}")
    collected = _plain_files(folder and _plain_folder(folder, (COLLECTED_LOGS,)))
    is_complete = COLLECTED_MARKER in collected
    originals = {} if is_complete and not is_saved else _plain_files(_plain_folder(root, ("agent",)))
    if is_complete:
        originals = {name: entry for name, entry in originals.items() if name not in collected}
    from grader.trial.json_logs import TOO_LARGE, search_logs

    found, source = search_logs({f"artifacts/{COLLECTED_LOGS}": collected, "agent": originals}, scenario)
    text_found = found if isinstance(found, str) else None
    return FinalAnswer(text=text_found, source=source, too_large=found is TOO_LARGE, is_complete=is_complete)


def _plain_folder(folder: str, names: tuple[str, ...]) -> str | None:
    """The path of a subfolder, unless a link leads to it."""
    for name in names:
        folder = f"{folder}/{name}"
        if os.path.islink(folder):
            return None
    return folder


def _plain_size(path: str) -> int:
    """0 for anything but a regular file."""
    try:
        status = os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return 0
    return status.st_size if S_ISREG(status.st_mode) else 0


def _plain_files(folder: str | None) -> dict[str, os.DirEntry[str]]:
    try:
        entries = os.scandir(folder) if folder else ()
        return {entry.name: entry for entry in entries if entry.is_file(follow_symlinks=False)}
    except (FileNotFoundError, NotADirectoryError):
        return {}

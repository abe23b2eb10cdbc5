"""Locate the final answer among a trial's logs: the answer file, a run record or the trajectory.

The agent controls these files, so links, pipes and devices are passed over, as is all under a linked folder.
"""

from __future__ import annotations

import json
import os
from stat import S_ISREG
from typing import NamedTuple

from grader.methods.protocol import Scenario
from grader.text.files import ANSWER_READ_LIMIT, LOG_LIMIT, decode
from grader.trial.paths import ANSWER_FILE, COLLECTED_LOGS, COLLECTED_MARKER

TRAJECTORY_FILE = "trajectory.json"
_TOO_LARGE = object()


class FinalAnswer(NamedTuple):
    """`source` is a path under the container's /logs. Unless `is_complete`, logs may be missing."""

    text: str | None = None
    source: str | None = None
    too_large: bool = False
    is_complete: bool = True


def find_final_answer(
    root: str, scenario: Scenario, artifacts: tuple[str, ...] = ("artifacts",)
) -> FinalAnswer:
    """Search `root`/agent and the folder that the names in `artifacts` lead to."""
    folder = _plain_folder(root, artifacts)
    if folder and (size := _plain_size(path := f"{folder}/{ANSWER_FILE}")):
        with open(path, "rb", buffering=0) as file:
            text = decode(file.read(min(size, ANSWER_READ_LIMIT)), "replace")
        if text.strip("\ufeff").strip() or size > ANSWER_READ_LIMIT:
            return FinalAnswer(text=text, source=f"artifacts/{ANSWER_FILE}")
    collected = _plain_files(folder and _plain_folder(folder, (COLLECTED_LOGS,)))
    folders = {f"artifacts/{COLLECTED_LOGS}": collected}
    # A whole copy is all that the verifier saw, so nothing else may count on a re-score.
    if not (is_complete := COLLECTED_MARKER in collected):
        folders["agent"] = _plain_files(_plain_folder(root, ("agent",)))
    found, source = _search_logs(folders, scenario)
    text_found = found if isinstance(found, str) else None
    return FinalAnswer(text=text_found, source=source, too_large=found is _TOO_LARGE, is_complete=is_complete)


def _search_logs(
    folders: dict[str, dict[str, os.DirEntry[str]]], scenario: Scenario
) -> tuple[object, str | None]:
    from grader.trial.run_records import exact_answer, scenario_id_of

    fallback: tuple[object, str | None] = (None, None)
    trajectories = {}
    files = [(name, folder) for folder in folders for name in folders[folder] if name.endswith(".json")]
    for name, folder in sorted(files, reverse=True):
        document, text = _load(folders[folder][name])
        if document is _TOO_LARGE:
            fallback = (document, f"{folder}/{name}")
        elif isinstance(document, dict) and "answer" in document:
            if scenario_id_of(document.get("scenario_id")) in ("", scenario.id):
                answer = document["answer"]
                return answer if isinstance(answer, str) else exact_answer(text), f"{folder}/{name}"
        elif name == TRAJECTORY_FILE:
            trajectories[folder] = document
    for folder in folders:
        if folder in trajectories and (
            found := _from_trajectory(trajectories[folder], folders[folder], scenario)
        ):
            return found, f"{folder}/{TRAJECTORY_FILE}"
    return fallback


def _from_trajectory(document: object, files: dict[str, os.DirEntry[str]], scenario: Scenario) -> object:
    from grader.trial.trajectory import agent_messages, final_message

    messages: list[str] = []
    unread = {name: entry for name, entry in files.items() if name != TRAJECTORY_FILE}
    while isinstance(document, dict):
        messages += agent_messages(document)
        reference = document.get("continued_trajectory_ref")
        entry = unread.pop(reference.removeprefix("./"), None) if isinstance(reference, str) else None
        document = entry and _load(entry)[0]
    return document if document is _TOO_LARGE else final_message(messages, scenario)


def _load(entry: os.DirEntry[str]) -> tuple[object, str]:
    """A JSON file's value, None if it has none, or _TOO_LARGE; and its text."""
    if entry.stat().st_size > LOG_LIMIT:
        return _TOO_LARGE, ""
    try:
        with open(entry.path, "rb", buffering=0) as file:
            text = decode(file.read(), "replace")
        return _decoder.decode(text), text
    except ValueError:
        return None, ""
    except (RecursionError, MemoryError):
        return _TOO_LARGE, ""


# Python refuses, or is slow on, integers of thousands of digits.
_decoder = json.JSONDecoder(
    strict=False, parse_int=lambda digits: int(digits) if len(digits) < 100 else digits
)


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

"""Search an agent's JSON logs for a run record, and then for a trajectory."""

from __future__ import annotations

import json
import os
from typing import NamedTuple

from grader.methods.protocol import Scenario
from grader.text.files import LOG_LIMIT
from grader.trial.narrow_json import LONGEST_ANSWER, read_narrow, widened, widened_source
from grader.trial.trajectory import agent_messages, final_message, reduce_step

TRAJECTORY_FILE = "trajectory.json"
TOO_LARGE = object()

Files = dict[str, "os.DirEntry[str]"]

# Python refuses, or is slow on, integers of thousands of digits.
_decoder = json.JSONDecoder(
    strict=False,
    object_hook=reduce_step,
    parse_int=lambda digits: int(digits) if len(digits) < 100 else digits,
)


class _Log(NamedTuple):
    """All that is kept of a file. Only a run record has an `answer`."""

    answer: str | None = None
    scenario_id: str = ""
    messages: tuple[str, ...] = ()
    continued_in: str | None = None
    too_large: bool = False


def search_logs(folders: dict[str, Files], scenario: Scenario) -> tuple[object, str | None]:
    """The answer's text, TOO_LARGE or None; and its file. Of two folders, the first is preferred."""
    fallback: tuple[object, str | None] = (None, None)
    trajectories = {}
    files = [(name, folder) for folder in folders for name in folders[folder] if name.endswith(".json")]
    for name, folder in sorted(files, key=lambda file: file[0], reverse=True):
        log = _read(folders[folder][name])
        if log.too_large:
            fallback = (TOO_LARGE, f"{folder}/{name}")
        elif log.answer is not None:
            if log.scenario_id in ("", scenario.id):
                return log.answer, f"{folder}/{name}"
        elif name == TRAJECTORY_FILE:
            trajectories[folder] = log
    everywhere = {name: entry for folder in folders.values() for name, entry in folder.items()}
    for folder, log in trajectories.items():
        if found := _from_trajectory(log, {**everywhere, **folders[folder]}, scenario):
            return found, f"{folder}/{TRAJECTORY_FILE}"
    return fallback


def _from_trajectory(log: _Log, unread: Files, scenario: Scenario) -> object:
    del unread[TRAJECTORY_FILE]
    messages = list(log.messages)
    while log.continued_in in unread:
        log = _read(unread.pop(str(log.continued_in)))
        messages += log.messages
    return TOO_LARGE if log.too_large else final_message(messages, scenario)


def _read(entry: os.DirEntry[str]) -> _Log:
    """A MemoryError is let through: the machine is at fault then, and not the answer."""
    if entry.stat().st_size > LOG_LIMIT:
        return _Log(too_large=True)
    text = read_narrow(entry.path)
    try:
        document = _decoder.decode(text)
        if not isinstance(document, dict):
            return _Log()
        if "answer" in document and (record := _as_record(document, text)):
            return record
    except ValueError:
        return _Log()
    except RecursionError:
        return _Log(too_large=True)
    reference = document.get("continued_trajectory_ref")
    return _Log(
        messages=tuple(agent_messages(document.get("steps"))),
        continued_in=widened(reference).removeprefix("./") if isinstance(reference, str) else None,
    )


def _as_record(document: dict[str, object], text: str) -> _Log | None:
    """A null answer that names no scenario makes no run record: langgraph leaves one in its state."""
    from grader.trial.run_records import exact_answer, scenario_id_of

    answer, named = document["answer"], document.get("scenario_id")
    scenario_id = scenario_id_of(widened(named) if isinstance(named, str) else named)
    if answer is None:
        return _Log("", scenario_id) if scenario_id else None
    if isinstance(answer, str):
        return _Log(widened(answer), scenario_id)
    # Keeping repeated keys and the spelling of numbers takes far more memory, so the size comes first.
    source = json.dumps(answer, ensure_ascii=False)
    if len(source) <= LONGEST_ANSWER:
        source = exact_answer(text)
    if len(source) <= LONGEST_ANSWER and not source.isascii():
        source = exact_answer(f'{{"answer": {widened_source(source)}}}')
    return _Log(source, scenario_id)

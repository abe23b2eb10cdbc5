"""The record inside each task by which we know it as ours, and know whether it was edited since.

It holds content alone, and no times or paths of the machine, so it survives a copy or a git clone.
"""

import json
import os
from typing import NamedTuple

from grader.errors import InputError
from task_generator.assembly.content import Content, made
from task_generator.assembly.task import Task

SEAL_FILE = ".generated.json"
_FORMAT = 1


class Seal(NamedTuple):
    version: str
    files: dict[str, str]


def seal_for(task: Task) -> Content:
    files = {path: task.files[path].sha256 for path in sorted(task.files)}
    seal = {
        "generator": "harbor-tasks",
        "format": _FORMAT,
        "task": task.name,
        "version": task.version,
        "files": files,
    }
    return made(os.fsencode(json.dumps(seal, ensure_ascii=False, separators=(",\n", ": ")) + "\n"))


def read_seal(folder: str) -> Seal | None:
    """None if we did not write this folder. A task that was copied under another name is its copier's."""
    path = f"{folder}/{SEAL_FILE}"
    if os.path.islink(folder) or not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as file:
            seal = json.loads(os.fsdecode(file.read()))
        if seal["generator"] != "harbor-tasks" or seal["task"] != os.path.basename(folder):
            return None
        if seal["format"] > _FORMAT:
            raise InputError(
                f"{folder} was written by a later release. Upgrade harbor-tasks, or delete the folder."
            )
        return Seal(str(seal["version"]), dict(seal["files"]))
    except (ValueError, KeyError, TypeError):
        return None

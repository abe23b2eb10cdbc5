"""The record inside each task by which we know it as ours, and know whether it was edited since.

It holds content alone, and no times or paths of the machine, so it survives a copy or a git clone.
"""

import json
import os
from typing import NamedTuple

from grader.errors import InputError
from task_generator.assembly.content import Content, made
from task_generator.assembly.task import Task

INVENTORY_FILE = ".generated.json"
_FORMAT = 1


class Inventory(NamedTuple):
    version: str
    files: dict[str, str]


def inventory_of(task: Task) -> Content:
    files = {path: task.files[path].sha256 for path in sorted(task.files)}
    inventory = {
        "generator": "harbor-tasks",
        "format": _FORMAT,
        "task": task.name,
        "version": task.version,
        "files": files,
    }
    return made(os.fsencode(json.dumps(inventory, ensure_ascii=False, separators=(",\n", ": ")) + "\n"))


def read_inventory(folder: str) -> Inventory | None:
    """None if we did not write this folder. A task that was copied under another name is its copier's."""
    path = f"{folder}/{INVENTORY_FILE}"
    if os.path.islink(folder) or not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as file:
            inventory = json.loads(os.fsdecode(file.read()))
        if inventory["generator"] != "harbor-tasks" or inventory["task"] != os.path.basename(folder):
            return None
        if inventory["format"] > _FORMAT:
            raise InputError(
                f"{folder} was written by a later release. Upgrade harbor-tasks, or delete the folder."
            )
        return Inventory(str(inventory["version"]), dict(inventory["files"]))
    except (ValueError, KeyError, TypeError):
        return None

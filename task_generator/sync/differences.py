"""Compare the task that should be in a folder with what is there, by content alone."""

import os
import stat
from enum import Enum
from typing import NamedTuple

from grader.text.counting import first_few
from task_generator.assembly.content import copied
from task_generator.assembly.task import IGNORED, Files, Task
from task_generator.suite.scenarios import natural_order
from task_generator.suite.withheld import is_litter
from task_generator.sync.inventory import INVENTORY_FILE, Inventory, inventory_of, read_inventory


class ChangeKind(Enum):
    """Each value is its heading in the report."""

    ADDED = "added"
    RERUN = "changed, run the agent again"
    RESCORE = "changed, re-score only"
    UPDATED = "changed, results still hold"
    REMOVED = "removed"
    UNCHANGED = "unchanged"


class TaskChange(NamedTuple):
    """`loss` says what making the change would destroy, if anything."""

    name: str
    kind: ChangeKind
    loss: str | None = None


def compare(output: str, task: Task) -> TaskChange:
    folder = f"{output}/{task.name}"
    if not os.path.lexists(folder):
        return TaskChange(task.name, ChangeKind.ADDED)
    foreign = TaskChange(task.name, ChangeKind.ADDED, "was not written by harbor-tasks")
    if os.path.islink(folder) or not os.path.isdir(folder):
        return foreign
    wanted = task.files | {INVENTORY_FILE: inventory_of(task)}
    found = _survey(folder, wanted)
    if len(found) == len(wanted) and all(found.values()):
        scripts = [path for path, content in wanted.items() if content.executable]
        runs = all(os.stat(f"{folder}/{path}").st_mode & stat.S_IXUSR for path in scripts)
        return TaskChange(task.name, ChangeKind.UNCHANGED if runs else ChangeKind.UPDATED)
    if not (inventory := read_inventory(folder)):
        # Nothing is lost by replacing files that are just what we would write.
        return TaskChange(task.name, ChangeKind.ADDED) if found and all(found.values()) else foreign
    old, new = inventory.version.split("."), task.version.split(".")
    if old[:1] != new[:1]:
        kind = ChangeKind.RERUN
    else:
        kind = ChangeKind.RESCORE if old[:2] != new[:2] else ChangeKind.UPDATED
    return TaskChange(task.name, kind, _edits(folder, inventory, found))


def unselected(output: str, selected: list[str]) -> tuple[list[TaskChange], list[str]]:
    """Our tasks that are no longer wanted, and the names of other people's."""
    present = set(os.listdir(output)) if os.path.exists(output) else set()
    # On a file system that ignores case, these are there under another spelling.
    respelt = {
        name.lower() for name in selected if name not in present and os.path.lexists(f"{output}/{name}")
    }
    removals, others = [], []
    for name in sorted(present.difference(selected), key=natural_order):
        folder = f"{output}/{name}"
        if name.lower() in respelt:
            continue
        if inventory := read_inventory(folder):
            removals.append(
                TaskChange(name, ChangeKind.REMOVED, _edits(folder, inventory, _survey(folder, {})))
            )
        elif os.path.exists(f"{folder}/task.toml"):
            others.append(name)
    return removals, others


def _survey(folder: str, wanted: Files) -> dict[str, bool]:
    """Every file in `folder` but litter, and whether it is as wanted."""
    found = {}
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        pending = [""]
        for prefix in pending:
            for entry in os.scandir(f"{folder}/{prefix}"):
                path = prefix + entry.name
                if (content := wanted.get(path)) and entry.is_file(follow_symlinks=False):
                    found[path] = content.is_at(path, descriptor)
                elif entry.name != ".git" and entry.is_dir(follow_symlinks=False):
                    pending.append(path + "/")
                elif entry.name == ".git" or not (IGNORED.search(path) or is_litter(entry.name)):
                    found[path] = False
    finally:
        os.close(descriptor)
    return found


def _edits(folder: str, inventory: Inventory, found: dict[str, bool]) -> str | None:
    def is_as_listed(path: str) -> bool:
        place = f"{folder}/{path}"
        if path not in inventory.files or not os.path.isfile(place) or os.path.islink(place):
            return False
        return copied(place).sha256 == inventory.files[path]

    edited = [
        path for path, same in found.items() if not (same or path == INVENTORY_FILE or is_as_listed(path))
    ]
    edited += [
        path for path in inventory.files if path not in found and not os.path.lexists(f"{folder}/{path}")
    ]
    return f"was edited by hand ({first_few(sorted(edited), 1)})" if edited else None

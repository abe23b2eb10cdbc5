"""Compare the task that should be in a folder with what is there, by content alone."""

import os
import stat
from typing import NamedTuple

from task_generator.assembly.content import copied
from task_generator.assembly.task import IGNORED, Files, Task
from task_generator.suite.scenarios import natural_order
from task_generator.suite.withheld import is_litter
from task_generator.sync.ownership import SEAL_FILE, Seal, read_seal, seal_for

ADDED, RERUN, RESCORE, UPDATED, REMOVED, UNCHANGED = (
    "added",
    "rerun",
    "rescore",
    "updated",
    "removed",
    "unchanged",
)


class Change(NamedTuple):
    """`kind` is one of the six above. `loss` says what making the change would destroy, if anything."""

    name: str
    kind: str
    loss: str | None = None


def compare(output: str, task: Task) -> Change:
    folder = f"{output}/{task.name}"
    if not os.path.lexists(folder):
        return Change(task.name, ADDED)
    foreign = Change(task.name, ADDED, "was not written by harbor-tasks")
    if os.path.islink(folder) or not os.path.isdir(folder):
        return foreign
    wanted = task.files | {SEAL_FILE: seal_for(task)}
    found = _survey(folder, wanted)
    if len(found) == len(wanted) and all(found.values()):
        scripts = [path for path, content in wanted.items() if content.executable]
        runs = all(os.stat(f"{folder}/{path}").st_mode & stat.S_IXUSR for path in scripts)
        return Change(task.name, UNCHANGED if runs else UPDATED)
    if not (seal := read_seal(folder)):
        # Nothing is lost by replacing files that are just what we would write.
        return Change(task.name, ADDED) if found and all(found.values()) else foreign
    old, new = seal.version.split("."), task.version.split(".")
    kind = RERUN if old[:1] != new[:1] else RESCORE if old[:2] != new[:2] else UPDATED
    return Change(task.name, kind, _edits(folder, seal, found))


def unselected(output: str, selected: list[str]) -> tuple[list[Change], list[str]]:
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
        if seal := read_seal(folder):
            removals.append(Change(name, REMOVED, _edits(folder, seal, _survey(folder, {}))))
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


def _edits(folder: str, seal: Seal, found: dict[str, bool]) -> str | None:
    def is_as_sealed(path: str) -> bool:
        place = f"{folder}/{path}"
        if path not in seal.files or not os.path.isfile(place) or os.path.islink(place):
            return False
        return copied(place).sha256 == seal.files[path]

    edited = [path for path, same in found.items() if not (same or path == SEAL_FILE or is_as_sealed(path))]
    edited += [path for path in seal.files if path not in found and not os.path.lexists(f"{folder}/{path}")]
    if not edited:
        return None
    more = f" and {len(edited) - 1} more" if len(edited) > 1 else ""
    return f"was edited by hand ({min(edited)}{more})"

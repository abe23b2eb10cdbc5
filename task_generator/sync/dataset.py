"""`dataset.toml`: our tasks' digests, beside whatever its users added."""

import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from grader.errors import InputError
from grader.text.files import LOG_LIMIT, read_text

DATASET_FILE = "dataset.toml"


class DatasetUpdate(NamedTuple):
    """`text` is None when the file already says all this. `old_name` is set if the name changes."""

    text: str | None
    old_name: str | None = None


def update_dataset(
    path: Path, name: str, digests: dict[str, str], is_ours: Callable[[str], bool], overwrite: bool
) -> DatasetUpdate:
    """`digests` go by task name. An entry under this dataset's org goes if its folder's name `is_ours`."""
    fresh = _plain_text(name, digests)
    if not path.exists():
        return DatasetUpdate(fresh)
    try:
        if (text := read_text(path, LOG_LIMIT)) == fresh:
            return DatasetUpdate(None)
        old_name, old_digests = _parse(path, text)
    except InputError as error:
        if overwrite and path.is_file():
            return DatasetUpdate(fresh)
        raise InputError(f"{error} Or pass --overwrite to write it afresh.") from error
    orgs = {each.partition("/")[0] for each in (name, old_name or name)}
    others = old_digests.keys() - digests.keys()
    dropped = {task for task in others if task.partition("/")[0] in orgs and is_ours(task.partition("/")[2])}
    if old_name == name and not dropped and digests.items() <= old_digests.items():
        return DatasetUpdate(None)
    if others == dropped and text == _plain_text(old_name, old_digests):
        text = fresh  # Nothing in it is the user's, so it is the same as in a new folder.
    else:
        from task_generator.sync.dataset_editing import edited

        text = edited(text, name, digests, dropped)
    return DatasetUpdate(text, None if old_name in ("", name) else old_name)


def _plain_text(name: str, digests: dict[str, str]) -> str:
    entries = [f'\n[[tasks]]\nname = "{task}"\ndigest = "{digest}"\n' for task, digest in digests.items()]
    return f'[dataset]\nname = "{name}"\n' + "".join(entries)


def _parse(path: Path, text: str) -> tuple[str, dict[str, str]]:
    """The dataset's name, and each task's digest. One that is not given is empty."""
    try:
        document = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}. Correct it.") from error
    dataset, tasks = document.get("dataset", {}), document.get("tasks", [])
    if not (
        isinstance(dataset, dict)
        and isinstance(tasks, list)
        and all(isinstance(entry, dict) and isinstance(entry.get("name"), str) for entry in tasks)
    ):
        raise InputError(
            f"{path} must have a [dataset] table, and a name in each of its [[tasks]]. Correct it."
        )
    return str(dataset.get("name", "")), {entry["name"]: str(entry.get("digest", "")) for entry in tasks}

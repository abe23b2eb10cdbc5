"""`dataset.toml`: our tasks' digests, beside whatever its users added."""

import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from grader.errors import InputError
from grader.text.files import LOG_LIMIT, read_text

DATASET_FILE = "dataset.toml"
_LEADING_COMMENTS = re.compile(r"\A(?:[ \t]*(?:#.*)?\n)*")


class DatasetUpdate(NamedTuple):
    """`text` is None when the file already says all this. `old_name` is set if the name changes."""

    text: str | None
    old_name: str | None = None


def update_dataset(
    path: Path, name: str, digests: dict[str, str], is_ours: Callable[[str], bool], overwrite: bool
) -> DatasetUpdate:
    """`digests` go by task name. An entry under this dataset's org goes if its folder's name `is_ours`."""
    fresh = f'[dataset]\nname = "{name}"\n' + "".join(
        [f'\n[[tasks]]\nname = "{task}"\ndigest = "{digest}"\n' for task, digest in digests.items()]
    )
    if not path.exists():
        return DatasetUpdate(fresh)
    try:
        text = read_text(path, LOG_LIMIT)
        if text == fresh:
            return DatasetUpdate(None)
        old = _parse(path, text)
    except InputError as error:
        if overwrite and path.is_file():
            return DatasetUpdate(fresh)
        raise InputError(f"{error} Or pass --overwrite to write it afresh.") from error
    old_name = str(old["dataset"].get("name", name))
    orgs = {name.partition("/")[0], old_name.partition("/")[0]}
    entries = []
    for entry in old["tasks"]:
        org, _, folder = entry["name"].partition("/")
        if entry["name"] in digests:
            entries.append(entry | {"digest": digests[entry["name"]]})
        elif org not in orgs or not is_ours(folder):
            entries.append(entry)
    listed = {entry["name"] for entry in entries}
    entries += [{"name": task, "digest": digest} for task, digest in digests.items() if task not in listed]
    new = old | {"dataset": old["dataset"] | {"name": name}, "tasks": entries}
    if new == old:
        return DatasetUpdate(None)
    comments = _LEADING_COMMENTS.findall(text)[0]
    # With nothing of theirs in it, the file is the same as in a fresh folder.
    is_plain = len(new) == 2 and len(new["dataset"]) == 1 and sum(map(len, entries)) == 2 * len(digests)
    return DatasetUpdate(
        comments + (fresh if is_plain else tomli_w.dumps(new)), None if old_name == name else old_name
    )


def _parse(path: Path, text: str) -> dict[str, Any]:
    try:
        document: dict[str, Any] = {"dataset": {}, "tasks": []} | tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}. Correct it.") from error
    tasks = document["tasks"]
    if not (
        isinstance(document["dataset"], dict)
        and isinstance(tasks, list)
        and all(isinstance(entry, dict) and isinstance(entry.get("name"), str) for entry in tasks)
    ):
        raise InputError(
            f"{path} must have a [dataset] table, and a name in each of its [[tasks]]. Correct it."
        )
    return document

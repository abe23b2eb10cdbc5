"""Work out what each SOURCE is."""

import os
import re
from collections.abc import Iterable, Iterator

import msgspec

from grader.errors import InputError
from grader.text.counting import counted
from harbor_tasks.sources.jobs.diffs import Diffs
from harbor_tasks.sources.jobs.harbor_files import read_if_sound
from harbor_tasks.sources.jobs.pooling import pool_trials
from harbor_tasks.sources.reading import Item, SourceKind, Sources
from harbor_tasks.sources.records.record_files import AGGREGATE, holds_lines

_TRIAL_NAME = re.compile(r".+__[A-Za-z0-9]{7}")
_JOB_FIELDS = {"n_total_trials", "stats", "job_name", "n_concurrent_trials", "datasets", "agents"}
_KINDS: dict[str, SourceKind] = {
    ".json": "named record",
    ".csv": "sheet",
    ".tsv": "sheet",
    ".xlsx": "sheet",
    ".jsonl": "lines",
    ".ndjson": "lines",
}


def discover(paths: Iterable[str | os.PathLike[str]], *, wants_rewards: bool = False) -> Sources:
    """Find the trials and files to read. What is named twice is read once.

    Args:
        paths: Harbor jobs, trials, run records, sheets, or folders of these.
        wants_rewards: Give an answer with no recorded reward that of a row which repeats it.

    Raises:
        InputError: A path does not exist, or holds none of these.

    Example:
        for batch in discover(["jobs", "answers.csv"]):
            print([saved.origin for saved in batch.read(())])
    """
    found: dict[str, Item] = {}  # By real path.
    notes = []
    for path in map(os.path.normpath, paths):
        if not os.path.exists(path):
            raise InputError(
                f"{path} does not exist. Name a Harbor job, run records, or a .jsonl, .csv or .xlsx file."
            )
        if not os.path.isdir(path):
            kind = _kind_of(path)
            source = _folder_of(path) if kind == "named record" else path
            found.setdefault(os.path.realpath(path), Item(kind, source, path, path))
            continue
        inside = dict(_walk(path, path, set()))
        tables = {real: item for real, item in inside.items() if item.kind in ("lines", "sheet")}
        if not inside:
            raise InputError(
                f"{path} holds no Harbor trial and no run record. Name a job or a folder of records."
            )
        if 0 < len(tables) < len(inside):
            example = next(iter(tables.values())).path
            unread = counted(len(tables), ".jsonl or .csv file")
            notes.append(f"{unread} went unread, such as {example}. Name a file to read it.")
            inside = {real: item for real, item in inside.items() if real not in tables}
        found |= {real: item for real, item in inside.items() if real not in found}
    sources = _across_jobs(list(found.values()), list(dict.fromkeys(notes)))
    sources.wants_rewards = wants_rewards
    return sources


def _across_jobs(items: list[Item], notes: list[str]) -> Sources:
    """The trials of a lone job need no comparing, so they are read only once."""
    trials = [item for item in items if item.kind == "trial"]
    jobs = dict.fromkeys(item.group for item in trials)
    diffs = Diffs(jobs)
    notes += diffs.notes()
    if len(jobs) < 2 and not diffs.has_regrades:
        return Sources(items, notes)
    loose = {item.path for item in trials if item.group == item.path}
    runs, repeats = pool_trials([item.path for item in trials], loose, diffs)
    counting = [item for item in items if item.kind != "trial" or item.path in runs]
    return Sources(counting, notes + repeats, runs, [item.path for item in trials if item.path not in runs])


def _kind_of(path: str) -> SourceKind:
    suffix = os.path.splitext(path)[1].lower()
    if suffix in (".xls", ".ods", ".gz", ".zip"):
        raise InputError(f"{path}: {suffix} files are not read. Save it as CSV UTF-8, .xlsx or JSON Lines.")
    return "sheet" if _KINDS.get(suffix) == "sheet" else "lines" if holds_lines(path) else "named record"


def _folder_of(path: str) -> str:
    return os.path.dirname(path) or os.curdir


def _walk(folder: str, root: str, visited: set[str]) -> Iterator[tuple[str, Item]]:
    real = os.path.realpath(folder)
    if real in visited:
        return
    visited.add(real)
    # Excel keeps a `~$` file beside a workbook that is open.
    entries = [entry for entry in os.scandir(folder) if not entry.name.startswith((".", "~$"))]
    entries.sort(key=lambda entry: entry.name)
    role = _role(folder, {entry.name for entry in entries})
    if role == "trial":
        # Among loose trials, one may be a regrade of another, so each is a group of its own.
        yield real, Item("trial", _folder_of(folder) if folder == root else root, folder, folder)
        return
    for entry in entries:
        target = os.path.realpath(entry.path) if entry.is_symlink() else f"{real}/{entry.name}"
        if role == "job":
            if entry.is_dir() and ("__" in entry.name or os.path.exists(f"{entry.path}/result.json")):
                yield target, Item("trial", root, folder, entry.path)
        elif entry.is_dir():
            yield from _walk(entry.path, root, visited)
        elif entry.is_file() and (kind := _KINDS.get(os.path.splitext(entry.name)[1].lower())):
            if kind == "named record" and entry.name != AGGREGATE:
                yield target, Item("record", root, root, entry.path)
            else:
                yield target, Item(kind, root, entry.path, entry.path)


def _role(folder: str, names: set[str]) -> str | None:
    for name in sorted(names & {"result.json", "config.json"}, reverse=True):
        fields = (read_if_sound(f"{folder}/{name}", dict[str, msgspec.Raw]) or {}).keys()
        if fields & {"task_name", "trial_name"} and "answer" not in fields:
            return "trial"
        if fields & _JOB_FIELDS and any("__" in child or child == "job.log" for child in names):
            return "job"
    has_trial_files = not names or names & {"agent", "trial.log", "result.json", "config.json"}
    return "trial" if has_trial_files and _TRIAL_NAME.fullmatch(os.path.basename(folder)) else None

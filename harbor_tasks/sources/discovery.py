"""Work out what each SOURCE is."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from grader.errors import InputError
from grader.text.counting import counted
from harbor_tasks.sources.diffs import Diffs
from harbor_tasks.sources.reading import AGGREGATE, Item, Kind, Sources
from harbor_tasks.sources.records import holds_lines
from harbor_tasks.sources.repeats import repeated_trials
from harbor_tasks.sources.saved import read_object

_TRIAL_NAME = re.compile(r".+__[A-Za-z0-9]{7}")
_JOB_FIELDS = {"n_total_trials", "stats", "job_name", "n_concurrent_trials", "datasets", "agents"}
_KINDS: dict[str, Kind] = {
    ".json": "named record",
    ".csv": "csv",
    ".tsv": "csv",
    ".jsonl": "lines",
    ".ndjson": "lines",
}


def discover(paths: Iterable[str | os.PathLike[str]]) -> Sources:
    found: dict[str, Item] = {}  # By real path: what is named twice is read once.
    notes = []
    for path in map(os.path.normpath, paths):
        if not os.path.exists(path):
            raise InputError(
                f"{path} does not exist. Name a Harbor job, run records, or a .jsonl or .csv file."
            )
        if not os.path.isdir(path):
            found.setdefault(os.path.realpath(path), Item(_kind_of(path), path, path))
            continue
        inside = dict(_walk(path, path, set()))
        tables = {real: item for real, item in inside.items() if item.kind in ("lines", "csv")}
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
    items = _each_attempt_once(list(found.values()), notes)
    return Sources(items, list(dict.fromkeys(notes)))


def _each_attempt_once(items: list[Item], notes: list[str]) -> list[Item]:
    jobs = defaultdict(list)
    for item in items:
        if item.kind == "trial":
            jobs[item.group].append(item.path)
    diffs = Diffs(jobs)
    notes += diffs.notes()
    if len(jobs) < 2:
        return items
    if replaced := diffs.replaced_trials():
        notes.append(
            f"`harbor run --diff` ran {counted(len(replaced), 'trial')} again. Only the new ones count."
        )
    if repeats := repeated_trials(trial for job in jobs.values() for trial in job if trial not in replaced):
        notes.append(
            f"{counted(len(repeats), 'trial')} came twice, regraded or copied. The latest of each counts."
        )
    return [item for item in items if item.path not in replaced and item.path not in repeats]


def _kind_of(path: str) -> Kind:
    suffix = os.path.splitext(path)[1].lower()
    if suffix in (".xlsx", ".xls", ".ods", ".gz", ".zip"):
        raise InputError(f"{path}: {suffix} files are not read. Save it as CSV UTF-8 or JSON Lines.")
    return "csv" if _KINDS.get(suffix) == "csv" else "lines" if holds_lines(path) else "named record"


def _walk(folder: str, root: str, visited: set[str]) -> Iterator[tuple[str, Item]]:
    real = os.path.realpath(folder)
    if real in visited:
        return
    visited.add(real)
    entries = sorted(
        (entry for entry in os.scandir(folder) if entry.name[0] != "."), key=lambda entry: entry.name
    )
    role = _role(folder, {entry.name for entry in entries})
    if role == "trial":
        # Among loose trials, one may be a regrade of another, so each is a group of its own.
        yield real, Item("trial", folder, folder)
        return
    for entry in entries:
        target = os.path.realpath(entry.path) if entry.is_symlink() else f"{real}/{entry.name}"
        if role == "job":
            if entry.is_dir() and ("__" in entry.name or os.path.exists(f"{entry.path}/result.json")):
                yield target, Item("trial", folder, entry.path)
        elif entry.is_dir():
            yield from _walk(entry.path, root, visited)
        elif entry.is_file() and (kind := _KINDS.get(os.path.splitext(entry.name)[1].lower())):
            is_record = kind == "named record" and entry.name != AGGREGATE
            yield (
                target,
                Item("record", root, entry.path) if is_record else Item(kind, entry.path, entry.path),
            )


def _role(folder: str, names: set[str]) -> str | None:
    for name in sorted(names & {"result.json", "config.json"}, reverse=True):
        try:
            fields = (read_object(f"{folder}/{name}") or {}).keys()
        except (OSError, ValueError):
            continue
        if fields & {"task_name", "trial_name"} and "answer" not in fields:
            return "trial"
        if fields & _JOB_FIELDS and any("__" in child or child == "job.log" for child in names):
            return "job"
    has_trial_files = not names or names & {"agent", "trial.log", "result.json", "config.json"}
    return "trial" if has_trial_files and _TRIAL_NAME.fullmatch(os.path.basename(folder)) else None

"""Work out what each SOURCE is, and cut the reading of them all into batches."""

import os
import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import Literal, NamedTuple

from grader.errors import InputError
from harbor_tasks.sources.records import holds_lines, line_batches, read_record_file
from harbor_tasks.sources.repeats import repeated_trials
from harbor_tasks.sources.saved import Batch, SavedAnswer, read_object
from harbor_tasks.sources.trials import read_trial

_FILE_SIZE = 4096  # A trial or a record file is about as much work as this many bytes of lines.
_FILES_PER_BATCH = 64
_TRIAL_NAME = re.compile(r".+__[A-Za-z0-9]{7}")
_JOB_FIELDS = {"n_total_trials", "stats", "job_name", "n_concurrent_trials", "datasets", "agents"}
_AGGREGATE = "_aggregate.json"

Kind = Literal["trial", "record", "named record", "lines", "csv"]
_KINDS: dict[str, Kind] = {
    ".json": "named record",
    ".csv": "csv",
    ".tsv": "csv",
    ".jsonl": "lines",
    ".ndjson": "lines",
}


class Item(NamedTuple):
    kind: Kind
    group: str
    path: str


@dataclass
class Sources:
    """`passed_over` gathers, while batches are read, the files that were no answers of their own."""

    items: list[Item]
    notes: list[str]
    passed_over: list[str] = field(default_factory=list)

    @property
    def size(self) -> int:
        return sum(
            _FILE_SIZE if kind in ("trial", "record") else os.path.getsize(path)
            for kind, _, path in self.items
        )

    @property
    def can_be_read_twice(self) -> bool:
        return all(kind in ("trial", "record") or os.path.isfile(path) for kind, _, path in self.items)

    def batches(self, known_ids: Container[str] = ()) -> Iterator[Batch]:
        """The same batches every time, so that several processes can share them out."""
        in_aggregates: set[object] = set()
        if any(item.kind == "record" for item in self.items):
            aggregates = [item.path for item in self.items if item.path.endswith(_AGGREGATE)]
            in_aggregates = {
                _identity(saved) for path in aggregates for saved in read_record_file(path, True) if saved
            }
        for (kind, group), items in groupby(self.items, key=lambda item: item[:2]):
            paths = [item.path for item in items]
            if kind == "lines":
                yield from line_batches(group)
            elif kind == "csv":
                from harbor_tasks.sources.spreadsheets import csv_batches

                yield from csv_batches(group, known_ids)
            elif kind == "named record":
                yield Batch(os.path.getsize(group), group, partial(self._records, paths, True, in_aggregates))
            else:
                for start in range(0, len(paths), _FILES_PER_BATCH):
                    share = paths[start : start + _FILES_PER_BATCH]
                    trials = partial(_trials, share, known_ids)
                    read = trials if kind == "trial" else partial(self._records, share, False, in_aggregates)
                    yield Batch(len(share) * _FILE_SIZE, group, read)

    def _records(self, paths: list[str], is_named: bool, in_aggregates: set[object]) -> Iterator[SavedAnswer]:
        for path in paths:
            for saved in read_record_file(path, is_named):
                if saved is None or (not path.endswith(_AGGREGATE) and _identity(saved) in in_aggregates):
                    self.passed_over.append(path)
                else:
                    yield saved


def _trials(folders: list[str], known_ids: Container[str]) -> list[SavedAnswer]:
    return [read_trial(folder, known_ids) for folder in folders]


def _identity(saved: SavedAnswer) -> object:
    return saved.scenario_id, saved.run, saved.text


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
            notes.append(
                f"{len(tables)} .jsonl or .csv files such as {example} were not read. Name them to read them."
            )
            inside = {real: item for real, item in inside.items() if real not in tables}
        found |= {real: item for real, item in inside.items() if real not in found}
    items = list(found.values())
    if len({item.group for item in items if item.kind == "trial"}) > 1:
        repeats = repeated_trials(item.path for item in items if item.kind == "trial")
        if repeats:
            items = [item for item in items if item.path not in repeats]
            notes.append(
                f"{len(repeats)} trials are also there regraded or copied. Only the latest of each counts."
            )
    return Sources(items, list(dict.fromkeys(notes)))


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
            is_record = kind == "named record" and entry.name != _AGGREGATE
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

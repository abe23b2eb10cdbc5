"""Cut the reading of all the sources into batches."""

import os
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import groupby
from typing import Literal, NamedTuple

from grader.errors import InputError
from grader.text.counting import counted
from harbor_tasks.sources.jobs.trials import read_trial
from harbor_tasks.sources.records.record_files import read_record_file, repeated_in_aggregates
from harbor_tasks.sources.records.record_sheets import line_batches, row_batches
from harbor_tasks.sources.repeated_rows import RepeatedRows
from harbor_tasks.sources.runs import Run
from harbor_tasks.sources.saved import Batch, SavedAnswer

_FILE_SIZE = 4096  # A trial or a record file is about as much work as this many bytes of lines.
_FILES_PER_BATCH = 64

SourceKind = Literal["trial", "record", "named record", "lines", "sheet"]


class Item(NamedTuple):
    """A trial or a file. `group` is its job, table or folder, and `source` what was named to reach it.

    Trials and JSON files that were named one by one have their folder as their source.
    """

    kind: SourceKind
    source: str
    group: str
    path: str


@dataclass
class Sources:
    """Iterate over it for the batches, which are the same every time.

    That raises InputError at the end of a source in which nothing could be read. `runs` has the run of each
    trial where that depends on other jobs, and `left_out` the trials that others stand for. If it
    `wants_rewards`, an answer with no recorded reward takes that of a row which repeats it.
    """

    items: list[Item]
    remarks: list[str] = field(default_factory=list)
    runs: dict[str, Run] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)
    wants_rewards: bool = False
    _repeated_rows: int = 0

    @property
    def notes(self) -> list[str]:
        """What was not read, or not counted. It is whole once the batches have been gone through."""
        if not self._repeated_rows:
            return self.remarks
        rows = counted(self._repeated_rows, "row")
        return [*self.remarks, f"{rows} repeated an answer from another source. Each answer counts once."]

    @property
    def size(self) -> int:
        return sum(
            _FILE_SIZE if item.kind in ("trial", "record") else os.path.getsize(item.path)
            for item in self.items
        )

    @property
    def can_be_read_twice(self) -> bool:
        return all(item.kind in ("trial", "record") or os.path.isfile(item.path) for item in self.items)

    def __iter__(self) -> Iterator[Batch]:
        trials = [item.path for item in self.items if item.kind == "trial"]
        files = {item.path: partial(_answers_in, item) for item in self.items if item.kind != "trial"}
        repeats = RepeatedRows(trials + self.left_out, files)
        rewarded = self._rewarded_rows(repeats)
        sizes = Counter(item.source for item in self.items)
        readability = {source: _Readability(source, size) for source, size in sizes.items()}
        for (_, source, _), grouped in groupby(self.items, key=lambda item: item[:3]):
            items, repeats_before = list(grouped), repeats.count
            for batch in self._batches(items, repeats):
                readability[source].look_at(batch)
                yield _with_rewards(batch, rewarded, repeats) if rewarded else batch
            readability[source].finish(len(items), had_repeats=repeats.count > repeats_before)
        self._repeated_rows = repeats.count

    def _rewarded_rows(self, repeats: RepeatedRows) -> dict[str, SavedAnswer]:
        """The first row with a reward for each answer, from the tables that `-o` wrote."""
        rows: dict[str, SavedAnswer] = {}
        for item in self.items if self.wants_rewards and len(self.items) > 1 else ():
            for saved in _answers_in(item) if item.kind in ("lines", "sheet") else ():
                if saved.unscored != "unreadable_record" and saved.origin.startswith(item.path):
                    break  # The table is a source itself.
                if saved.recorded:
                    rows.setdefault(repeats.key_of(saved, item.path), saved)
        return rows

    def _batches(self, items: list[Item], repeats: RepeatedRows) -> Iterator[Batch]:
        kind, source, group, _ = items[0]
        if kind == "lines":
            yield from line_batches(group, partial(repeats.holds_line, group))
        elif kind == "sheet":
            yield from row_batches(group, partial(repeats.holds_cells, group))
        else:
            for start in range(0, len(items), _FILES_PER_BATCH):
                paths = [item.path for item in items[start : start + _FILES_PER_BATCH]]
                size = os.path.getsize(group) if kind == "named record" else len(paths) * _FILE_SIZE
                if kind == "trial":
                    yield Batch(size, group, partial(_trials, {path: self.runs.get(path) for path in paths}))
                else:
                    passed_over = [path for path in paths if path in self._in_aggregates]
                    own = [path for path in paths if path not in self._in_aggregates]
                    read = partial(
                        _records, own, os.path.abspath(source), kind == "named record", passed_over
                    )
                    yield Batch(size, group, read, passed_over)

    @cached_property
    def _in_aggregates(self) -> set[str]:
        return repeated_in_aggregates([item.path for item in self.items if item.kind.endswith("record")])


class _Readability:
    """Watches a source of so many `items`, until it has an answer that can be read. Most often its first."""

    def __init__(self, source: str, items: int) -> None:
        self._source, self._items_left = source, items
        self._is_readable = False
        self._first_fault: SavedAnswer | None = None

    def look_at(self, batch: Batch) -> None:
        for saved in () if self._is_readable else batch.read(()):
            if saved.unscored != "unreadable_record":
                self._is_readable = True
                return
            self._first_fault = self._first_fault or saved

    def finish(self, items: int, had_repeats: bool) -> None:
        self._items_left -= items
        self._is_readable |= had_repeats
        if self._items_left or self._is_readable:
            return
        if fault := self._first_fault:
            raise InputError(f"Nothing in {self._source} can be read. {fault.origin}: {fault.detail}")
        if not os.path.isdir(self._source):
            raise InputError(f"No answers were found in {self._source}. Check it, or leave it out.")


def _with_rewards(batch: Batch, rows: dict[str, SavedAnswer], repeats: RepeatedRows) -> Batch:
    """An answer keeps its own run, of which a row has only the label."""
    answers = []
    for saved in batch.read(()):
        row = None if saved.recorded else rows.get(repeats.key_of(saved, batch.group))
        answers.append(replace(row, run=saved.run, origin=saved.origin) if row else saved)
    return batch._replace(read=partial(_already_read, answers))


def _already_read(answers: list[SavedAnswer], _ids: Container[str]) -> list[SavedAnswer]:
    return answers


def _trials(runs: dict[str, Run | None], known_ids: Container[str]) -> Iterator[SavedAnswer]:
    return (read_trial(folder, run, known_ids) for folder, run in runs.items())


def _records(
    paths: list[str], folder: str, is_named: bool, passed_over: list[str], _ids: Container[str]
) -> Iterator[SavedAnswer]:
    for path in paths:
        records = list(read_record_file(path, folder, is_named))
        if not records:
            passed_over.append(path)
        yield from (record.saved for record in records)


def _answers_in(item: Item) -> Iterator[SavedAnswer]:
    """All of one file's answers. A pipe has none to spare."""
    if os.path.isfile(item.path):
        for batch in Sources([item])._batches([item], RepeatedRows([], {})):
            yield from batch.read(())

"""Cut the reading of all the sources into batches."""

import os
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import Literal, NamedTuple

from harbor_tasks.sources.records import line_batches, read_record_file
from harbor_tasks.sources.saved import Batch, SavedAnswer
from harbor_tasks.sources.trials import read_trial

AGGREGATE = "_aggregate.json"
_FILE_SIZE = 4096  # A trial or a record file is about as much work as this many bytes of lines.
_FILES_PER_BATCH = 64

Kind = Literal["trial", "record", "named record", "lines", "csv"]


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
            aggregates = [item.path for item in self.items if item.path.endswith(AGGREGATE)]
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
                if saved is None or (not path.endswith(AGGREGATE) and _identity(saved) in in_aggregates):
                    self.passed_over.append(path)
                else:
                    yield saved


def _trials(folders: list[str], known_ids: Container[str]) -> list[SavedAnswer]:
    return [read_trial(folder, known_ids) for folder in folders]


def _identity(saved: SavedAnswer) -> object:
    return saved.scenario_id, saved.run, saved.text

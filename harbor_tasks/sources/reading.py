"""Cut the reading of all the sources into batches."""

import os
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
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
    """Iterate over it for the batches, which are the same every time."""

    items: list[Item]
    notes: list[str]

    @property
    def size(self) -> int:
        return sum(
            _FILE_SIZE if kind in ("trial", "record") else os.path.getsize(path)
            for kind, _, path in self.items
        )

    @property
    def can_be_read_twice(self) -> bool:
        return all(kind in ("trial", "record") or os.path.isfile(path) for kind, _, path in self.items)

    def __iter__(self) -> Iterator[Batch]:
        in_aggregates: set[bytes] = set()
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

                yield from csv_batches(group)
            elif kind == "named record":
                yield _record_batch(os.path.getsize(group), group, paths, True, in_aggregates)
            else:
                for start in range(0, len(paths), _FILES_PER_BATCH):
                    share = paths[start : start + _FILES_PER_BATCH]
                    size = len(share) * _FILE_SIZE
                    if kind == "trial":
                        yield Batch(size, group, partial(_trials, share))
                    else:
                        yield _record_batch(size, group, share, False, in_aggregates)


def _record_batch(
    size: int, group: str, paths: list[str], is_named: bool, in_aggregates: set[bytes]
) -> Batch:
    passed_over: list[str] = []
    return Batch(size, group, partial(_records, paths, is_named, in_aggregates, passed_over), passed_over)


def _records(
    paths: list[str], is_named: bool, in_aggregates: set[bytes], passed_over: list[str], _ids: Container[str]
) -> Iterator[SavedAnswer]:
    for path in paths:
        may_repeat = in_aggregates and not path.endswith(AGGREGATE)
        for saved in read_record_file(path, is_named):
            if saved is None or (may_repeat and _identity(saved) in in_aggregates):
                passed_over.append(path)
            else:
                yield saved


def _trials(folders: list[str], known_ids: Container[str]) -> list[SavedAnswer]:
    return [read_trial(folder, known_ids) for folder in folders]


def _identity(saved: SavedAnswer) -> bytes:
    return blake2b(ascii((saved.scenario_id, saved.run, saved.text)).encode(), digest_size=12).digest()

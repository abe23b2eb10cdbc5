"""A record on each line of JSON Lines, or in each row of CSV or .xlsx."""

import os
import re
from collections.abc import Callable, Container, Iterator
from functools import cache, partial

from harbor_tasks.sheets import SheetRow, read_sheet
from harbor_tasks.sheets.json_lines import is_blank, parse_json
from harbor_tasks.sheets.lines import open_lines
from harbor_tasks.sources.records.record import COLUMNS, from_fields, from_json
from harbor_tasks.sources.runs import Run
from harbor_tasks.sources.saved import Batch, SavedAnswer, unreadable

_BATCH_SIZE = 1 << 19
_WITH_DECIMALS = re.compile(r"^(\d+)[.,]0{1,2}$")


def line_batches(path: str, is_repeat: Callable[[str], bool]) -> Iterator[Batch]:
    """Lines are parsed in the batch, and not as a sheet's cells, since they may hold whole grades."""
    with open_lines(path) as lines:
        held: list[str] = []
        size, first = 0, 1
        for line in lines:
            held.append("" if '"origin"' in line and is_repeat(line) else line)
            size += len(line)
            if size >= _BATCH_SIZE:
                yield Batch(size, path, partial(_read_lines, path, first, held))
                size, first, held = 0, first + len(held), []
        yield Batch(size, path, partial(_read_lines, path, first, held))


def _read_lines(path: str, first: int, lines: list[str], _ids: Container[str]) -> Iterator[SavedAnswer]:
    table = os.path.abspath(path)
    for number, line in enumerate(lines, first):
        try:
            record = parse_json(line)
        except ValueError as error:
            if not is_blank(line):
                yield unreadable(f"{path}:{number}", str(error), run=Run(source=table))
        else:
            yield from_json(record, f"{path}:{number}", table, line)


def row_batches(path: str, is_repeat: Callable[[dict[str, str]], bool]) -> Iterator[Batch]:
    held: list[SheetRow] = []
    size = 0
    for row in read_sheet(path, COLUMNS):
        if not ("origin" in row.cells and is_repeat(row.cells)):
            held.append(row)
        size += sum(map(len, row.cells.values())) + len(row.cells)
        if size >= _BATCH_SIZE:
            yield Batch(size, path, partial(_read_rows, held))
            size, held = 0, []
    yield Batch(size, path, partial(_read_rows, held))


def _read_rows(rows: list[SheetRow], known_ids: Container[str]) -> Iterator[SavedAnswer]:
    absolute = cache(os.path.abspath)
    for row in rows:
        if row.fault:
            yield unreadable(row.origin, row.fault, run=Run(source=absolute(row.table)))
            continue
        saved = from_fields(row.cells, row.origin, absolute(row.table))
        if saved.scenario_id not in known_ids:  # A column of numbers may be saved with decimals.
            saved.scenario_id = _WITH_DECIMALS.sub(r"\1", saved.scenario_id)
        yield saved

"""Read run records from CSV, as spreadsheets save it."""

import csv
import re
from collections import deque
from collections.abc import Container, Iterator
from functools import partial
from itertools import islice

from grader.errors import InputError
from grader.text.files import LOG_LIMIT
from harbor_tasks.sources.records import (
    BATCH_SIZE,
    NOT_UNICODE,
    from_record,
    has_undecoded_bytes,
    open_lines,
)
from harbor_tasks.sources.saved import Batch, SavedAnswer, unreadable

_TITLE_LINES = 100
_ALIASES = {
    "scenarioid": "scenario_id",
    "scenario": "scenario_id",
    "score_score": "score",
    "score_passed": "passed",
}
_READ_COLUMNS = ("scenario_id", "answer", "model", "runner", "score", "passed")

Row = tuple[int, list[str] | None]


def csv_batches(path: str) -> Iterator[Batch]:
    csv.field_size_limit(LOG_LIMIT)
    with open_lines(path) as lines:
        header_line, delimiter, columns = _find_header(path, lines)
        held: list[Row] = []
        size = 0
        for row in _rows(lines, delimiter, header_line):
            held.append(row)
            size += sum(map(len, row[1] or ())) + len(columns)
            if size >= BATCH_SIZE:
                yield Batch(size, path, partial(_read_rows, path, columns, held))
                size, held = 0, []
        yield Batch(size, path, partial(_read_rows, path, columns, held))


def _column(header: str) -> str:
    name = re.sub(r"[\W_]+", "_", header.lower()).strip("_")
    return _ALIASES.get(name, name)


def _find_header(path: str, lines: Iterator[str]) -> tuple[int, str, list[str]]:
    """The header's line number, the delimiter that it shows, and its columns. A title may stand above it."""
    for number, line in enumerate(islice(lines, _TITLE_LINES), 1):
        for delimiter in ",;\t|":
            headers = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            columns = [_column(header) for header in headers]
            if "answer" in columns and "scenario_id" in columns:
                if twice := [name for name in _READ_COLUMNS if columns.count(name) > 1]:
                    raise InputError(
                        f"{path}, line {number}: two columns are {twice[0]}. Rename or remove one."
                    )
                return number, delimiter, columns
    raise InputError(f"{path} has no header row with the columns scenario_id and answer. Add one.")


def _rows(lines: Iterator[str], delimiter: str, number: int) -> Iterator[Row]:
    """Rows with their first line's number. A row with broken quotes is None, and swallows no other."""
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, ""):
            taken.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True):
                yield number + 1, cells
                number += len(taken)
                taken.clear()
        except csv.Error:
            number += 1
            yield number, None
            again.extendleft(reversed(taken[1:]))
            taken.clear()
        else:
            return


def _read_rows(
    path: str, columns: list[str], rows: list[Row], known_ids: Container[str]
) -> Iterator[SavedAnswer]:
    is_ours = "format" in columns and "signature" in columns
    for number, cells in rows:
        origin = f"{path}:{number}"
        if cells is None:
            yield unreadable(
                origin, 'A quoted cell does not end properly. Write a quote inside a cell as "".'
            )
        elif not (text := "".join(cells).strip()) or _is_header(cells, columns):
            continue
        elif has_undecoded_bytes(text):
            yield unreadable(origin, NOT_UNICODE)
        elif any(cell.strip() for cell in cells[len(columns) :]):
            yield unreadable(origin, "The row has more cells than the header. Put the answer in quotes.")
        else:
            # `-o FILE.csv` puts an apostrophe before what a spreadsheet would run.
            cells = [cell.removeprefix("'") for cell in cells] if is_ours else cells
            saved = from_record(dict(zip(columns, cells, strict=False)), origin, None)
            if saved.scenario_id not in known_ids:  # A column of numbers may be saved with decimals.
                saved.scenario_id = re.sub(r"^(\d+)[.,]0{1,2}$", r"\1", saved.scenario_id)
            yield saved


def _is_header(cells: list[str], columns: list[str]) -> bool:
    return len(cells[0]) < 40 and _column(cells[0]) == columns[0] and list(map(_column, cells)) == columns

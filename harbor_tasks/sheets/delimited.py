"""CSV, with whichever delimiter its header shows."""

import codecs
import csv
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import BinaryIO

from grader.text.files import LOG_LIMIT
from harbor_tasks.sheets.columns import Columns
from harbor_tasks.sheets.formulas import escape_formula, unescape_formula
from harbor_tasks.sheets.header import TITLE_LINES, Header, find_header
from harbor_tasks.sheets.lines import NOT_UNICODE, has_undecoded_bytes, open_lines
from harbor_tasks.sheets.sheet_row import SheetRow

_DELIMITERS = ",;\t|"
_OPEN_QUOTE = 'A quoted cell does not end properly. Write a quote inside a cell as "".'
_TOO_MANY_CELLS = "The row has more cells than the header. Put quotes around a cell that holds a {!r}."


def read_delimited(path: str, columns: Columns) -> Iterator[SheetRow]:
    csv.field_size_limit(LOG_LIMIT)
    with open_lines(path) as lines:
        delimiter = ","

        def candidates() -> Iterator[Header]:
            nonlocal delimiter
            for number, line in enumerate(islice(lines, TITLE_LINES), 1):
                for delimiter in _DELIMITERS:
                    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
                    yield Header(path, number, cells, columns)

        header = find_header(path, candidates(), columns)
        width = len(header.names)
        for number, cells in _split(lines, delimiter, header.line + 1):
            if cells is None:
                yield SheetRow(path, number, {}, _OPEN_QUOTE)
                continue
            text = "".join(cells)
            fault = None
            if has_undecoded_bytes(text):
                fault = NOT_UNICODE
            elif len(cells) > width and any(map(str.strip, cells[width:])):
                fault = _TOO_MANY_CELLS.format(delimiter)
            if "'" in text:
                cells = [unescape_formula(cell) if "'" in cell else cell for cell in cells]
            if row := header.row(number, cells, fault):
                yield row


def _split(lines: Iterator[str], delimiter: str, number: int) -> Iterator[tuple[int, list[str] | None]]:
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
                yield number, cells
                number += len(taken)
                taken.clear()
        except csv.Error:
            yield number, None
            number += 1
            again.extendleft(reversed(taken[1:]))
            taken.clear()
        else:
            return


def write_delimited(file: BinaryIO, rows: Iterable[Sequence[str]], delimiter: str) -> None:
    # Excel needs the byte order mark. Quotes keep a cell's first spaces, and keep it whole in a spreadsheet
    # that splits at another delimiter.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file), delimiter=delimiter, quoting=csv.QUOTE_ALL)
    writer.writerows(map(escape_formula, row) for row in rows)

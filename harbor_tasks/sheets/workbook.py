"""Excel workbooks (.xlsx)."""

import datetime
import re
import warnings
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from functools import cache
from itertools import islice
from typing import Any, BinaryIO
from zipfile import BadZipFile

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.styles.numbers import FORMAT_TEXT
from openpyxl.utils import get_column_letter

from grader.errors import InputError
from harbor_tasks.sheets.columns import Columns
from harbor_tasks.sheets.header import TITLE_LINES, Header, NoHeaderError, find_header
from harbor_tasks.sheets.sheet_row import SheetRow

CELL_LIMIT = 32_767
# The format spells these as `_x000D_`: what XML cannot hold, and text that looks like such a spelling.
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
# Only these are read back, since openpyxl drops the mark that a shared string's `_x0020_` is meant as typed.
_ESCAPED = re.compile("_x(00[01][0-9A-F]|005F|FFF[EF])_")
_LITERALS_IN_FORMAT = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]')
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, IndexError, SyntaxError, TypeError, ValueError)
_NARROWEST, _WIDEST = 12, 60

# A row's number, its cells as text, and what is wrong with any of them, by position.
_Line = tuple[int, list[str], dict[int, str]]


def read_workbook(path: str, columns: Columns) -> Iterator[SheetRow]:
    """The rows of every visible worksheet that has the header."""
    try:
        with ExitStack() as stack:
            book = _Workbook(path, stack)
            headless = []
            for title in book.titles:
                table = path if len(book.titles) == 1 else f"{path}[{title}]"
                try:
                    yield from _rows(table, book.lines(title), columns)
                except NoHeaderError as error:
                    headless.append(error)
            if headless and len(headless) == len(book.titles):
                raise headless[0]
    except _DAMAGE as error:
        raise InputError(
            f"{path} is not a workbook, or is damaged or has a password. Save it as CSV, or again as .xlsx."
        ) from error


def _rows(table: str, lines: Iterator[_Line], columns: Columns) -> Iterator[SheetRow]:
    candidates = (Header(table, number, cells, columns) for number, cells, _ in islice(lines, TITLE_LINES))
    header = find_header(table, candidates, columns)
    read = [at for at, name in enumerate(header.names) if name in columns.known]
    for number, cells, faults in lines:
        width = len(header.names)
        fault = next((faults[at] for at in read if at in faults), None)
        if row := header.row(number, (cells + [""] * width)[:width], fault):
            yield row


class _Workbook:
    def __init__(self, path: str, stack: ExitStack) -> None:
        self._path, self._stack = path, stack
        self._book = self._open(with_results=False)
        self.titles = [sheet.title for sheet in self._book.worksheets if sheet.sheet_state == "visible"]

    def lines(self, title: str) -> Iterator[_Line]:
        # openpyxl gives either formulas or their results, so a sheet that has a formula is read twice.
        results = cache(lambda: list(_cells_of(self._open(with_results=True)[title])))
        for number, row in enumerate(_cells_of(self._book[title]), 1):
            texts, faults = [], {}
            for at, cell in enumerate(row):
                if cell.data_type == "f":
                    cell = results()[number - 1][at]
                    if cell.value is None and cell.data_type == "n":
                        faults[at] = f"Cell {cell.coordinate} is a formula with no result. Type it as text."
                if cell.data_type == "e":
                    faults[at] = f"Cell {cell.coordinate} holds the error {cell.value}. Type it as text."
                texts.append(_as_typed(cell))
            yield number, texts, faults

    def _open(self, with_results: bool) -> Any:
        with warnings.catch_warnings(action="ignore"):  # Of styles and extensions, which are not read.
            book = openpyxl.load_workbook(self._path, read_only=True, data_only=with_results)
        return self._stack.enter_context(closing(book))


def _cells_of(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # Some programs state a wrong size.
    rows = sheet.iter_rows()
    while True:
        with warnings.catch_warnings(action="ignore"):
            block = list(islice(rows, 1000))
        if not block:
            return
        yield from block


def _as_typed(cell: Any) -> str:
    """What a person types to get this cell: `007`, `62.5%`, `true` or `2024-03-01`."""
    value = cell.value
    if value is None or isinstance(value, str):
        return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), value or "")
    if isinstance(value, bool):
        return str(value).lower()
    shape = _LITERALS_IN_FORMAT.sub("", cell.number_format or "").lower()
    if isinstance(value, datetime.datetime):
        is_day = value.time() == datetime.time() and "h" not in shape
        return (value.date() if is_day else value).isoformat()
    if not isinstance(value, int | float):
        return str(value)
    if "%" in shape:
        return f"{value * 100:.15g}%"
    digits = str(value) if isinstance(value, int) else f"{value:.15g}"  # Excel keeps 15 digits.
    return digits.zfill(len(shape)) if set(shape) == {"0"} and digits.isdecimal() else digits


def write_workbook(file: BinaryIO, rows: Sequence[Sequence[str]]) -> None:
    """Every cell is text, and so is what is later typed in its column. The first row is the header."""
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    for at, column in enumerate(zip(*rows, strict=True), 1):
        dimension = sheet.column_dimensions[get_column_letter(at)]
        dimension.width = min(max(_NARROWEST, max(map(len, column)) + 2), _WIDEST)
        dimension.number_format = FORMAT_TEXT
    wrapped = Alignment(wrap_text=True, vertical="top")
    for number, row in enumerate(rows):
        cells = [WriteOnlyCell(sheet, _escape(text)) for text in row]
        for cell in cells:
            cell.data_type, cell.number_format, cell.alignment = "s", FORMAT_TEXT, wrapped
            if number == 0:
                cell.font = Font(bold=True)
        sheet.append(cells)
    book.save(file)


def is_too_long(text: str) -> bool:
    """Excel counts an emoji as two characters, and openpyxl cuts a cell after it is escaped."""
    return len(_escape(text).encode("utf-16-le")) // 2 > CELL_LIMIT


def _escape(text: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)

"""Find the header of a table, below any title, and name the cells of the rows under it."""

from collections.abc import Iterable, Sequence

from grader.errors import InputError
from grader.text.printable import one_line
from harbor_tasks.sheets.columns import Columns
from harbor_tasks.sheets.sheet_row import SheetRow

TITLE_LINES = 100  # The header is among so many first lines.


class NoHeaderError(InputError):
    """A table in which no row names the required columns."""


class Header:
    """The row `cells`, which is on `line` of `table`."""

    def __init__(self, table: str, line: int, cells: Sequence[str], columns: Columns) -> None:
        self.table, self.line, self.cells = table, line, list(cells)
        self.names = columns.names(cells)
        self.missing = columns.missing(self.names)
        self.repeated = columns.repeated(self.names)

    def row(self, line: int, cells: list[str], fault: str | None = None) -> SheetRow | None:
        """The named cells; None for a blank row, or the header again, as in files that were joined."""
        if not fault and (not any(map(str.strip, cells)) or self._is_repeat(cells)):
            return None
        return SheetRow(self.table, line, dict(zip(self.names, cells, strict=False)), fault)

    def _is_repeat(self, cells: list[str]) -> bool:
        # A file that was joined on may bring its byte order mark.
        return cells[0].strip('\ufeff"') == self.cells[0] and cells[1:] == self.cells[1:]


def find_header(table: str, candidates: Iterable[Header], columns: Columns) -> Header:
    """The first candidate that names every required column. Raises InputError if none does."""
    closest = None
    for header in candidates:
        if not header.missing:
            if header.repeated:
                raise InputError(
                    f"{table}, line {header.line}: two columns are {header.repeated}. Rename or remove one."
                )
            return header
        if len(header.missing) < len(closest.missing if closest else columns.required):
            closest = header
    problem = f"{table} has no header row with the columns {' and '.join(columns.required)}."
    if closest is None:
        raise NoHeaderError(f"{problem} Add one.")
    found = one_line(", ".join(filter(None, closest.cells)))
    raise NoHeaderError(f"{problem} Line {closest.line} has {found}: add {' and '.join(closest.missing)}.")

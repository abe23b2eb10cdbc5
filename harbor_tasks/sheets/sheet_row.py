"""What every kind of sheet is read into."""

from typing import NamedTuple


class SheetRow(NamedTuple):
    """One row that is not blank.

    `table` is the file, with the worksheet's name where a workbook has several. `cells` holds text by column,
    and lacks the columns that the row lacks. `fault` says why the row cannot be trusted, and how to mend it.
    """

    table: str
    line: int
    cells: dict[str, str]
    fault: str | None = None

    @property
    def origin(self) -> str:
        """Where the row starts, such as `answers.csv:12`."""
        return f"{self.table}:{self.line}"

"""Read a sheet of any format."""

import os
from collections.abc import Iterator

from grader.errors import InputError
from harbor_tasks.sheets.columns import Columns
from harbor_tasks.sheets.delimited import read_delimited
from harbor_tasks.sheets.formats import format_of
from harbor_tasks.sheets.json_lines import read_json_lines
from harbor_tasks.sheets.sheet_row import SheetRow


def read_sheet(path: str | os.PathLike[str], columns: Columns) -> Iterator[SheetRow]:
    """Yield a sheet's rows as they are read. A row that cannot be read has a `fault`, and stops no other.

    Every cell is text, as a person would type it. In JSON Lines, null is empty and any other value that is
    not a string is its JSON; a line there may lack even a required column.

    Args:
        path: A .csv, .tsv, .xlsx or .jsonl file.
        columns: The columns to look for.

    Raises:
        InputError: The file cannot be read, or has no header with the required columns.

    Example:
        for row in read_sheet("verdicts.xlsx", Columns(["scenario_id", "answer"], ["correct"])):
            print(row.origin, row.fault or row.cells.get("correct", ""))
    """
    path = os.fspath(path)
    try:
        match format_of(path):
            case "csv" | "tsv":
                yield from read_delimited(path, columns)
            case "jsonl":
                yield from read_json_lines(path, columns)
            case "xlsx":
                from harbor_tasks.sheets.workbook import read_workbook  # openpyxl is slow to import.

                yield from read_workbook(path, columns)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from error

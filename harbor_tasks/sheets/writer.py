"""Write a sheet of any format."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from grader.errors import InputError
from grader.text.printable import one_line
from harbor_tasks.sheets.delimited import write_delimited
from harbor_tasks.sheets.formats import format_of
from harbor_tasks.sheets.json_lines import write_json_lines
from task_generator.atomic import replacing

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def write_sheet(path: str | os.PathLike[str], header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Write text so that no spreadsheet runs it, and `read_sheet` gives it back exactly.

    Args:
        path: A .csv, .tsv, .xlsx or .jsonl file. It is replaced whole or not at all.
        header: The columns' names.
        rows: Each row's cells, in the header's order. An error names a row by its first cell.

    Raises:
        InputError: The file cannot be written, or its format cannot hold a cell.

    Example:
        write_sheet("suite.xlsx", ["id", "question"], [["007", "=1+1?"]])
    """
    sheet_format = format_of(path)
    table = [header, *rows]
    with replacing(Path(path)) as file:
        if sheet_format == "jsonl":
            write_json_lines(file, header, table[1:])
            return
        _refuse(path, table, _LONE_SURROGATE.search, "holds half a character (a lone surrogate)", ".jsonl")
        if sheet_format == "xlsx":
            from harbor_tasks.sheets import workbook  # openpyxl is slow to import.

            problem = f"is longer than the {workbook.CELL_LIMIT:,} characters that Excel holds"
            _refuse(path, table, workbook.is_too_long, problem, ".csv or .jsonl")
            workbook.write_workbook(file, table)
        else:
            write_delimited(file, table, "\t" if sheet_format == "tsv" else ",")


def _refuse(
    path: object, table: list[Sequence[str]], is_unfit: Callable[[str], object], problem: str, formats: str
) -> None:
    for row in table:
        for name, cell in zip(table[0], row, strict=True):
            if is_unfit(cell):
                raise InputError(
                    f"{path} was not written: the {name} of {table[0][0]} {one_line(row[0])} {problem}. "
                    f"Write a {formats} file instead."
                )

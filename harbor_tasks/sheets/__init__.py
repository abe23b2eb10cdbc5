"""Read and write sheets: tables in CSV, .xlsx or JSON Lines. Answers, verdicts and scenarios all come so."""

from harbor_tasks.sheets.columns import Columns
from harbor_tasks.sheets.reader import read_sheet
from harbor_tasks.sheets.sheet_row import SheetRow
from harbor_tasks.sheets.writer import write_sheet

__all__ = ["Columns", "SheetRow", "read_sheet", "write_sheet"]

"""Which kind of sheet a file is, by its suffix."""

import os
from typing import Literal

from grader.errors import InputError

SheetFormat = Literal["csv", "tsv", "xlsx", "jsonl"]

FORMATS: dict[str, SheetFormat] = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".xlsx": "xlsx",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}


def format_of(path: str | os.PathLike[str]) -> SheetFormat:
    """The format that `path` names: `"xlsx"` for `Answers.XLSX`. Raises InputError for any other file."""
    suffix = os.path.splitext(path)[1].lower()
    if suffix not in FORMATS:
        raise InputError(f"{path} is not a .csv, .tsv, .xlsx or .jsonl file. Save it as one, and name it so.")
    return FORMATS[suffix]

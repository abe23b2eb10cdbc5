"""A table of plain text, which the terminal, Markdown, LaTeX and the report each draw."""

from typing import NamedTuple


class Table(NamedTuple):
    """The first `text_columns` hold text, which may be untrusted; the rest hold figures.

    `spare` names the columns that a narrow terminal can do without, first to last. `total` is the number of
    rows that there are, where the table holds only the first.
    """

    title: str
    headers: list[str]
    rows: list[list[str]]
    note: str = ""
    text_columns: int = 1
    spare: tuple[str, ...] = ()
    total: int = 0

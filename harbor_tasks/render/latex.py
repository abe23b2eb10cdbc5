"""Totals as LaTeX tables, to `\\input` in a paper that loads booktabs. They hold no ground truth."""

import re
from collections.abc import Iterator

from grader.text.printable import one_line
from harbor_tasks.analysis.summary import Summary
from harbor_tasks.render import tables
from harbor_tasks.render.plain_table import Table
from harbor_tasks.render.public import public_tables

_ROWS_ON_A_PAGE = 45
_SPELLINGS = {
    **{special: f"\\{special}" for special in "#$%&_{}"},
    # Braces keep these from joining a neighbour: in a ligature, or as an option of the row's `\\`.
    **{joiner: f"{{{joiner}}}" for joiner in "[]*-!?"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "→": r"$\rightarrow$",
    "≥": r"$\geq$",
}
# All but the letters and signs that pdfLaTeX sets as they stand, whatever the font encoding.
_NEEDS_SPELLING = re.compile(r"[^A-Za-z0-9 .,:;()/+=@'`À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿ-]|-(?=-)")


def latex(summary: Summary) -> str:
    pages = [page for table in public_tables(summary, names_scenarios=False) for page in _pages(table)]
    return "\n".join(["% Needs \\usepackage{booktabs}.", *map(_table, pages)])


def _pages(table: Table) -> Iterator[Table]:
    """A float cannot break, so rows past the foot of a page would be lost."""
    yield table._replace(rows=table.rows[:_ROWS_ON_A_PAGE])
    for start in range(_ROWS_ON_A_PAGE, len(table.rows), _ROWS_ON_A_PAGE):
        rows = table.rows[start : start + _ROWS_ON_A_PAGE]
        yield table._replace(title=f"{table.title}, continued", rows=rows, note="")


def _table(table: Table) -> str:
    texts = table.text_columns
    rows = [[*map(_text, row[:texts]), *map(_figure, row[texts:])] for row in table.rows]
    caption = f"{_text(table.title, 400)}. {_text(table.note, 2000)}".strip()
    lines = [
        r"\begin{table}",
        r"\centering\footnotesize\setlength{\tabcolsep}{4pt}",
        rf"\caption{{{caption}}}",
        rf"\begin{{tabular}}{{{'l' * texts}{'r' * (len(table.headers) - texts)}}}",
        r"\toprule",
        _row(list(map(_header, table.headers))),
        r"\midrule",
        *map(_row, rows),
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join([*lines, ""])


def _row(cells: list[str]) -> str:
    return " & ".join(cells) + r" \\"


def _header(header: str) -> str:
    """On two lines, so that the column is no wider than its figures."""
    first, space, last = header.rpartition(" ")
    return rf"\shortstack[r]{{{_text(first)}\\{_text(last)}}}" if space else _text(header)


def _figure(cell: str) -> str:
    return "--" if cell == tables.NOT_KNOWN else _text(cell).replace("-", "$-$")


def _text(text: str, width: int = 200) -> str:
    return _NEEDS_SPELLING.sub(lambda found: _spelled(found[0]), one_line(text, width))


def _spelled(character: str) -> str:
    """XeLaTeX and LuaLaTeX read any character. pdfLaTeX, which would stop, gets its code point."""
    return (
        _SPELLINGS.get(character) or rf"\ifdefined\Umathcode {character}\else[U+{ord(character):04X}]\fi{{}}"
    )

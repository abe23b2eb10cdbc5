"""Totals as LaTeX tables, to `\\input` in a paper that loads booktabs. They hold no ground truth."""

import re

from grader.text.printable import one_line
from harbor_tasks.analysis.summary import Summary
from harbor_tasks.render.formatting import NOT_KNOWN
from harbor_tasks.render.latex_layout import Float, cut_long_words, floats, header_lines, width_of
from harbor_tasks.render.public import public_tables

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
    parts = [part for table in public_tables(summary, names_scenarios=False) for part in floats(table)]
    return "\n".join(["% Needs \\usepackage{booktabs}.", *map(_table, parts)])


def _table(part: Float) -> str:
    table, texts = part.table, part.table.text_columns
    rows = [[*map(_name, row, part.widths), *map(_figure, row[texts:])] for row in table.rows]
    caption = f"{_text(table.title, 400)}. {_text(table.note, 2000)}".strip()
    lines = [
        r"\begin{table}",
        r"\centering\footnotesize\setlength{\tabcolsep}{3pt}",
        rf"\caption{{{caption}}}",
        rf"\begin{{tabular}}{{@{{}}{'l' * texts}{'r' * (len(table.headers) - texts)}@{{}}}}",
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
    lines = header_lines(header)
    stack = r"\\".join(map(_text, lines))
    return rf"\shortstack[r]{{{stack}}}" if len(lines) > 1 else stack


def _name(cell: str, width: float) -> str:
    if width_of(cell) <= width:
        return _text(cell)
    text = r"\allowbreak{}".join(map(_text, cut_long_words(cell, width)))
    return rf"\parbox[t]{{{width:.1f}pt}}{{\raggedright {text}\strut}}"


def _figure(cell: str) -> str:
    return "--" if cell == NOT_KNOWN else _text(cell).replace("-", "$-$")


def _text(text: str, width: int = 200) -> str:
    return _NEEDS_SPELLING.sub(lambda found: _spelled(found[0]), one_line(text, width))


def _spelled(character: str) -> str:
    """XeLaTeX and LuaLaTeX read any character. pdfLaTeX, which would stop, gets its code point."""
    return (
        _SPELLINGS.get(character) or rf"\ifdefined\Umathcode {character}\else[U+{ord(character):04X}]\fi{{}}"
    )

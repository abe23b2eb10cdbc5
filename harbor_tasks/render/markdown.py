"""Totals as Markdown. They hold no ground truth, so they can go in a public pull request."""

import re

from grader.text.printable import one_line
from harbor_tasks.analysis.summary import Summary
from harbor_tasks.render.plain_table import Table
from harbor_tasks.render.public import public_tables


def markdown(summary: Summary) -> str:
    return "\n".join(map(_table, public_tables(summary, names_scenarios=True)))


def _table(table: Table) -> str:
    rule = ["---" if index < table.text_columns else "---:" for index in range(len(table.headers))]
    rows = [[*map(_text, row[: table.text_columns]), *row[table.text_columns :]] for row in table.rows]
    lines = [
        f"### {_text(table.title)}",
        "",
        *(f"| {' | '.join(row)} |" for row in (map(_text, table.headers), rule, *rows)),
    ]
    return "\n".join([*lines, *(["", table.note] if table.note else []), ""])


def _text(text: str) -> str:
    """Keep text from becoming a link, an image, a mention, a tag or a new cell."""
    line = re.sub(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", one_line(text, 200))
    line = line.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"(?i)(?<!\bpass)@|@(?!k\b)|#(?=\d)|:(?=//)|www(?=\.)", r"\g<0>&#8203;", line)

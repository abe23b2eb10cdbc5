"""Totals as Markdown. It names no scenario, concept or answer, so it can go in a public pull request."""

import re

from grader.text.printable import one_line
from harbor_tasks.analysis.summary import Summary
from harbor_tasks.render import change_tables, tables
from harbor_tasks.render.tables import Table


def markdown(summary: Summary) -> str:
    draw = (change_tables.pooled_change, change_tables.change_per_run, tables.results, tables.reliability)
    parts = [
        _table(table)
        for make in (*draw, tables.comparisons, tables.unscored)
        if (table := make(summary)).rows
    ]
    if not summary.is_one_scale:
        scales = "; ".join(f"{n}: {_text(name or 'unknown')}" for n, name in enumerate(summary.signatures, 1))
        parts.append(f"Rewards on different scales (signature or rubric) are not pooled. {scales}.\n")
    return "\n".join(parts)


def _table(table: Table) -> str:
    rule = ["---" if index < table.text_columns else "---:" for index in range(len(table.headers))]
    rows = [[*map(_text, row[: table.text_columns]), *row[table.text_columns :]] for row in table.rows]
    lines = [
        f"### {_text(table.title)}",
        "",
        *(f"| {' | '.join(row)} |" for row in (table.headers, rule, *rows)),
    ]
    return "\n".join([*lines, *(["", table.note] if table.note else []), ""])


def _text(text: str) -> str:
    """Keep text from becoming a link, an image, a mention, a tag or a new cell."""
    line = re.sub(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", one_line(text, 200))
    line = line.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"(?i)@|#(?=\d)|:(?=//)|www(?=\.)", r"\g<0>&#8203;", line)

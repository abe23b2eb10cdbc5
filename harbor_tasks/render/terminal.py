"""Show a review in the terminal."""

import shutil
import sys
import textwrap

import click
from rich.cells import cell_len

from grader.explain import explanation
from grader.text.printable import one_line, printable
from harbor_tasks.render import change_tables, tables
from harbor_tasks.render.highlight import styled_text
from harbor_tasks.render.tables import Summary, Table
from harbor_tasks.results.pipeline import Review
from harbor_tasks.results.rows import Row
from harbor_tasks.sources.recorded import grade_from_json

_MOST_ROWS = 10
_MOST_SCENARIOS = 15
_GAP = "  "


def show_summary(review: Review, most_changes: int | None = None) -> None:
    summary: Summary = review.summary | {"changes": review.changes[:most_changes]}
    for table in (
        tables.results(summary),
        tables.reliability(summary),
        tables.flags(summary),
        tables.usage(summary),
        tables.comparisons(summary, neighbours_only=True),
        tables.losses(summary),
        tables.confusion(summary),
        tables.categories(summary),
        tables.scenarios(summary, _MOST_SCENARIOS),
        tables.missed_concepts(summary, _MOST_ROWS),
        tables.suspects(summary, _MOST_ROWS),
        tables.unscored(summary),
        _unscored_answers(review),
        change_tables.changed_answers(summary),
        change_tables.pooled_change(summary),
        change_tables.change_per_run(summary),
    ):
        show_table(table)


def show_table(table: Table) -> None:
    """Cells are never cut or wrapped to fit, so figures stay whole in a narrow window and in a pipe."""
    if not table.rows:
        return
    headers = [_two_lines(header, index >= table.text_columns) for index, header in enumerate(table.headers)]
    heading = [list(line) for line in zip(*headers, strict=True) if any(line)]
    rows = [[one_line(cell, 240) for cell in row] for row in table.rows]
    widths = [max(map(cell_len, column)) for column in zip(*heading, *rows, strict=True)]

    def aligned(cells: list[str]) -> str:
        pads = [" " * (width - cell_len(cell)) for cell, width in zip(cells, widths, strict=True)]
        pairs = enumerate(zip(cells, pads, strict=True))
        return _GAP.join(
            cell + pad if at < table.text_columns else pad + cell for at, (cell, pad) in pairs
        ).rstrip()

    lines = [
        click.style(one_line(table.title), bold=True),
        *(click.style(aligned(h), dim=True) for h in heading),
    ]
    for row in rows:
        stands_out = any(cell.startswith("! ") for cell in row[table.text_columns :])
        lines.append(click.style(aligned(row), fg="yellow") if stands_out else aligned(row))
    width = min(shutil.get_terminal_size().columns, 110) if sys.stdout.isatty() else sys.maxsize
    lines += [click.style(line, dim=True) for line in textwrap.wrap(table.note, width)]
    click.echo("\n".join([*lines, ""]))


def _two_lines(header: str, is_figure: bool) -> tuple[str, str]:
    """Fold a long heading over a column of figures."""
    words = header.split()
    cut = (len(words) + 1) // 2 if is_figure and len(header) > 14 and len(words) > 1 else 0
    return " ".join(words[:cut]), " ".join(words[cut:])


def _unscored_answers(review: Review) -> Table:
    rows = [
        [row["origin"], row["scenario_id"], row["reason"], row["detail"] or ""] for row in review.unscored
    ]
    total = review.summary["pooled"]["unscored"]
    note = f"{len(rows):,} of {total:,}; -o FILE has them all." if total > len(rows) else ""
    return Table("Unscored answers", ["From", "Scenario", "Reason", "Detail"], rows, note, 4)


def show_answer(row: Row) -> None:
    """One answer in full: the question, the matches, each concept, and where it came from."""
    source = f" ({row['source']})" if row["source"] else ""
    click.secho(one_line(f"{row['run']}: {row['origin']}{source}", 500), bold=True)
    if row["question"]:
        click.echo(_indented("Question", printable(str(row["question"]))))
    if row["text"] is not None:
        click.echo(
            _indented(f"Answer ({one_line(str(row['mode']), 40)})", styled_text(row["text"], row["concepts"]))
        )
    elif row["answer"]:
        click.echo(_indented("Answer", printable(row["answer"])))
    if row["cut"]:
        click.echo("The answer is cut short here; -o FILE has all of it.")
    if row["score"] is None:
        click.echo(
            one_line(f"Scenario {row['scenario_id']}: unscored, {row['reason']}. {row['detail']}", 500)
        )
    elif row["rule"] is None:
        outcome = f"recorded {row['score']:.3f}, {'passed' if row['passed'] else 'not passed'}"
        click.echo(
            f"Scenario {one_line(row['scenario_id'])}: {outcome}. No grade is recorded; `rescore` gives one."
        )
    else:
        click.echo("\n".join(explanation(grade_from_json(row), 100)))
    if row["change"]:
        click.echo(f"Was {row['before']['score']:.3f}: {one_line(row['change'], 500)}")
    click.echo()


def _indented(label: str, text: str) -> str:
    """Indenting keeps untrusted lines from passing for ours."""
    return f"{label}:\n{textwrap.indent(text.strip(), '    ')}"

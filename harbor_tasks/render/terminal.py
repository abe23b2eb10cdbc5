"""Show an evaluation in the terminal."""

import textwrap

import click
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from grader.explain import explanation
from grader.text.printable import one_line, printable
from harbor_tasks.analysis.evaluation import Evaluation
from harbor_tasks.analysis.excerpts import Excerpt
from harbor_tasks.render import change_tables, tables
from harbor_tasks.render.highlight import styled_text
from harbor_tasks.render.tables import Table

_MOST_ROWS = 10
_MOST_SCENARIOS = 15


def show_summary(evaluation: Evaluation, most_changes: int | None = None) -> None:
    summary = evaluation.summary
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
        _unscored_answers(evaluation),
        change_tables.changed_answers(summary, most_changes),
        change_tables.pooled_change(summary),
        change_tables.change_per_run(summary),
    ):
        show_table(table)


def show_table(table: Table) -> None:
    """Cells are never cut or wrapped to fit, so figures stay whole in a narrow window and in a pipe."""
    if not table.rows:
        return
    grid = RichTable(box=None, pad_edge=False, header_style="dim")
    for index, header in enumerate(table.headers):
        grid.add_column(Text(header), justify="left" if index < table.text_columns else "right")
    for row in table.rows:
        stands_out = any(cell.startswith("! ") for cell in row[table.text_columns :])
        grid.add_row(*[Text(one_line(cell, 240)) for cell in row], style="yellow" if stands_out else None)
    console = Console(width=10_000)
    console.print(
        Text(one_line(table.title), "bold"), grid, *filter(None, [Text(table.note, "dim")]), "", sep="\n"
    )


def _unscored_answers(evaluation: Evaluation) -> Table:
    rows = [
        [result.saved.origin, result.saved.scenario_id, result.reason or "", result.detail or ""]
        for result in evaluation.unscored
    ]
    total = evaluation.summary.pooled.unscored
    note = f"{len(rows):,} of {total:,}; -o FILE has them all." if total > len(rows) else ""
    return Table("Unscored answers", ["From", "Scenario", "Reason", "Detail"], rows, note, 4)


def show_answer(excerpt: Excerpt) -> None:
    """One answer in full: the question, the matches, each check, and where it came from."""
    result = excerpt.result
    saved, grade = result.saved, result.grade
    source = f" ({saved.source})" if saved.source else ""
    click.secho(one_line(f"{excerpt.run}: {saved.origin}{source}", 500), bold=True)
    if result.question:
        click.echo(_indented("Question", printable(result.question)))
    if grade and grade.text is not None:
        label = f"Answer ({one_line(grade.mode, 40)})" if grade.mode else "Answer"
        click.echo(_indented(label, styled_text(grade.text, grade.checks)))
    elif saved.text:
        click.echo(_indented("Answer", printable(saved.text)))
    if excerpt.is_cut:
        click.echo("The answer is cut short here; -o FILE has all of it.")
    if grade:
        click.echo("\n".join(explanation(grade, 100)))
    elif result.scored:
        outcome = f"recorded {result.scored.score:.3f}, {'passed' if result.scored.passed else 'not passed'}"
        click.echo(
            f"Scenario {one_line(saved.scenario_id)}: {outcome}. No grade is recorded; `rescore` gives one."
        )
    else:
        click.echo(one_line(f"Scenario {saved.scenario_id}: unscored, {result.reason}. {result.detail}", 500))
    if result.before and result.change:
        click.echo(f"Was {result.before.score:.3f}: {one_line(result.change, 500)}")
    click.echo()


def _indented(label: str, text: str) -> str:
    """Indenting keeps untrusted lines from passing for ours."""
    return f"{label}:\n{textwrap.indent(text.strip(), '    ')}"

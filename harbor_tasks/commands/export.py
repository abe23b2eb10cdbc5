"""`harbor-tasks export`."""

from pathlib import Path

import click

from grader.text.counting import counted
from grader.text.printable import printable
from harbor_tasks.commands import options


@click.command("export")
@options.scenario_root
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    metavar="SHEET",
    help="A .csv, .xlsx or .jsonl file.",
)
def command(scenario_root: Path, output: Path) -> None:
    """Write a suite as a sheet, to edit and import again.

    The sheet holds the golds, so keep it from agents.
    """
    from harbor_tasks.suite_sheet.exporting import export_suite, ids_with_other_files
    from task_generator.suite.scenarios import Suite

    suite = Suite(scenario_root)
    export_suite(suite, output)
    click.echo(f"Wrote {counted(len(suite.ids), 'scenario')} to {output}.")
    if others := ids_with_other_files(suite):
        click.echo(
            f"A sheet holds no data files: those of {counted(len(others), 'scenario')}, such as "
            f"{printable(others[0])}, stay in the suite."
        )

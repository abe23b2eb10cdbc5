"""`harbor-tasks import`."""

from pathlib import Path

import click

from grader.errors import InputError
from grader.text.counting import counted
from grader.text.printable import printable
from harbor_tasks.commands import options


@click.command("import")
@click.argument("sheet", type=click.Path(dir_okay=False, path_type=Path))
@options.scenario_root
@click.option("--scenario", "scenarios", multiple=True, metavar="ID", help="Only this row. May be repeated.")
@click.option("--overwrite", is_flag=True, help="Change scenarios that exist.")
def command(sheet: Path, scenario_root: Path, scenarios: tuple[str, ...], overwrite: bool) -> None:
    """Make scenarios from a sheet's rows.

    SHEET is a .csv, .xlsx or .jsonl file with the columns id, question, mode, gold, concepts and category.
    With a mode, gold is the reply's text, and concepts has one a line, such as "machine: pump | blower".
    """
    from harbor_tasks.suite_sheet.importing import plan_import

    plan = plan_import(sheet, scenario_root, scenarios)
    for warning in plan.warnings:
        click.echo(printable(f"Warning: {warning}"), err=True)
    for update in plan.revised:
        click.echo(printable(f"{update.folder.name}: " + "\n".join(update.revision)))
    revised = len(plan.revised)
    if revised and not overwrite:
        raise InputError(
            f"{counted(revised, 'scenario')} would change, so nothing was written. Add --overwrite to make "
            "these changes, or choose rows with --scenario."
        )
    plan.write()
    click.echo(
        f"{scenario_root}: {counted(len(plan.updates) - revised, 'scenario')} added, {revised:,} changed, "
        f"{plan.unchanged:,} unchanged."
    )

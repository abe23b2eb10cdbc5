"""`harbor-tasks generate`."""

from pathlib import Path
from typing import Any

import click

from grader.signature import DEFAULT_REWARD, REWARDS
from harbor_tasks.commands import options


@click.command("generate")
@options.scenario_root
@click.option(
    "-o", "--output-dir", type=options.FOLDER, default="tasks", show_default=True, help="Where the tasks go."
)
@click.option(
    "--profile",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Which scenarios: YAML that maps categories to ids, or a list of ids.  [default: all]",
)
@click.option("--category", "categories", multiple=True, help="Keep only this category. May be repeated.")
@click.option(
    "--template",
    metavar="DIR|assetopsbench",
    help="Your own instruction.md, task.toml settings or environment/, or the built-in set.",
)
@click.option(
    "--base-image",
    metavar="IMAGE",
    help="What the agent's and the verifier's images start from.  [default: the official python slim image]",
)
@click.option(
    "--dataset-name", metavar="ORG/NAME", help="Its first part is the tasks' org.  [default: local/scenarios]"
)
@options.rule
@options.threshold
@click.option(
    "--reward",
    type=click.Choice(REWARDS),
    default=DEFAULT_REWARD,
    show_default=True,
    help="Which number Harbor gets as the reward.",
)
@click.option(
    "--overwrite", is_flag=True, help="Allow a loss: of edits, of all earlier tasks or of the dataset's name."
)
@click.option("--skip-missing", is_flag=True, help="Leave out scenarios with no folder, question or gold.")
@click.option("--skip-unsupported", is_flag=True, help="Leave out scenarios that need another scorer.")
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 if anything is stale.")
def command(scenario_root: Path, output_dir: Path, **choices: Any) -> None:
    """Write or update one Harbor task per scenario."""
    from grader.text.printable import printable
    from harbor_tasks.render.progress import progress
    from task_generator import Options, generate
    from task_generator.parallel import most_workers

    report = generate(
        scenario_root,
        output_dir,
        Options(**{name: value for name, value in choices.items() if value is not None}),
        progress=progress,
        waiting=lambda: click.echo("Waiting for another run that is using the output folder.", err=True),
        workers=most_workers(),
    )
    for warning in report.warning_lines():
        click.echo(f"Warning: {printable(warning)}", err=True)
    click.echo(printable("\n".join(report.lines())))
    if report.only_checked and report.was_stale:
        raise click.ClickException("The tasks are stale. Run the same command without --check.")

"""`harbor-tasks suggest`."""

from pathlib import Path

import click

from harbor_tasks.commands import options


@click.command("suggest")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@options.scenario_root
@options.rule
@options.threshold
@click.option("--apply", is_flag=True, help="Ask about each form, and add the accepted ones to the rubrics.")
@options.as_json
def command(
    sources: tuple[Path, ...], scenario_root: Path, rule: str, threshold: float, apply: bool, as_json: bool
) -> None:
    """Propose forms that saved answers used and the rubric lacks."""
    raise click.ClickException("suggest is not built yet.")

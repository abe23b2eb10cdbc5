"""`harbor-tasks check`."""

import json
from pathlib import Path

import click

from harbor_tasks.commands import options


@click.command("check")
@options.scenario_root
@click.option("--strict", is_flag=True, help="Exit 1 on warnings too.")
@options.rule
@options.threshold
@options.as_json
def command(scenario_root: Path, strict: bool, rule: str, threshold: float, as_json: bool) -> None:
    """Validate a suite and audit its rubrics.

    Lists every finding with its fix, and what agents that do no work would score. Errors exit 1.
    """
    from harbor_tasks.render.progress import progress
    from task_generator.audit.suite_check import check
    from task_generator.suite.task_inputs import read_task_inputs

    sources = read_task_inputs(scenario_root)
    with progress("Checking", len(sources)) as advance:
        report = check(sources, rule, threshold, advance)
    click.echo(json.dumps(report.to_dict(), indent=2) if as_json else "\n".join(report.lines()))
    if report.fails(strict):
        raise click.exceptions.Exit(1)

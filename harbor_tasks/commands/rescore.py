"""`harbor-tasks rescore`."""

from pathlib import Path
from typing import Any

import click

from harbor_tasks.commands import options
from harbor_tasks.commands.reviewing import review_options, run_review


@click.command("rescore")
@click.argument("paths", metavar="SOURCE...", nargs=-1, required=True)
@options.scenario_root
@click.option("--rule", type=options.RULE, help="[default: the recorded one, else recall]")
@click.option(
    "--threshold", type=options.threshold_value, metavar="0..1", help="[default: the recorded one, else 0.5]"
)
@click.option("--before-rule", type=options.RULE, help="Compare with this rule.")
@click.option(
    "--before-threshold", type=options.threshold_value, metavar="0..1", help="Compare with this threshold."
)
@click.option("--before-scenario-root", type=options.FOLDER, help="Compare with this copy of the suite.")
@review_options
def command(
    paths: tuple[str, ...],
    scenario_root: Path,
    rule: str | None,
    threshold: float | None,
    before_rule: str | None,
    before_threshold: float | None,
    before_scenario_root: Path | None,
    **chosen: Any,
) -> None:
    """Score saved answers again, with no container.

    SOURCE is a Harbor job, trial or folder of jobs, run records, an _aggregate.json, JSON Lines or CSV.
    With no --before option, new scores are compared with the recorded ones.
    """
    from harbor_tasks.results.rescoring import Rescorer, Suite

    before_suite = Suite(before_scenario_root) if before_scenario_root else None
    run_review(
        paths,
        Rescorer(Suite(scenario_root), rule, threshold, before_suite, before_rule, before_threshold),
        chosen,
    )

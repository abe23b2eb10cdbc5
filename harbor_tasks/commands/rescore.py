"""`harbor-tasks rescore`."""

from pathlib import Path
from typing import Unpack

import click

from grader.signature import REWARDS
from harbor_tasks.commands import options
from harbor_tasks.commands.evaluating import EvaluationOptions, evaluation_options, run_evaluation


@click.command("rescore")
@click.argument("paths", metavar="SOURCE...", nargs=-1, required=True)
@options.scenario_root
@options.new_rule
@options.new_threshold
@click.option("--reward", type=click.Choice(REWARDS), help="[default: the recorded one, else score]")
@options.new_ignore_mode
@click.option(
    "--profile", type=click.Path(dir_okay=False, path_type=Path), help="Take categories from this profile."
)
@click.option("--before-rule", type=options.RULE, help="Compare with this rule.")
@click.option(
    "--before-threshold", type=options.threshold_value, metavar="0..1", help="Compare with this threshold."
)
@click.option("--before-scenario-root", type=options.FOLDER, help="Compare with this copy of the suite.")
@evaluation_options
def command(
    paths: tuple[str, ...],
    scenario_root: Path,
    rule: str | None,
    threshold: float | None,
    reward: str | None,
    ignore_mode: bool | None,
    profile: Path | None,
    before_rule: str | None,
    before_threshold: float | None,
    before_scenario_root: Path | None,
    **chosen: Unpack[EvaluationOptions],
) -> None:
    """Score saved answers again, with no container.

    SOURCE is a Harbor job, trial or folder of jobs, run records, an _aggregate.json, or a sheet
    (.csv, .xlsx or .jsonl). With no --before option, new scores are compared with the recorded ones.
    """
    from harbor_tasks.analysis.evaluation import Request
    from harbor_tasks.results.rescoring import Earlier, Overrides
    from task_generator.suite.scenarios import Suite

    request = Request(
        suite=Suite(scenario_root, profile),
        settings=Overrides(rule, threshold, reward, ignore_mode),
        earlier=Earlier.of(before_scenario_root, before_rule, before_threshold),
    )
    run_evaluation(paths, request, chosen)

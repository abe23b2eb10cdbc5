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
    """Propose forms that saved answers used and the rubric lacks.

    A SOURCE is a Harbor job or trial, a run record, JSON Lines or CSV, or a folder of them.
    """
    from harbor_tasks.sources import discover
    from harbor_tasks.suggest.dialogue import offer
    from harbor_tasks.suggest.survey import Survey
    from task_generator.suite.scenarios import Suite

    if rule == "extracted":
        raise click.UsageError("--rule extracted ignores rubrics, so no form can help. Use recall or f1.")
    survey = Survey(Suite(scenario_root), rule, threshold)
    survey.read(discover(sources))
    offer(survey, apply=apply, as_json=as_json)

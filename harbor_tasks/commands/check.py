"""`harbor-tasks check`."""

import json
from pathlib import Path

import click

from harbor_tasks.commands import options


@click.command("check")
@options.scenario_root
@options.scenarios
@click.option(
    "--profile",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Only the scenarios that it names, under its categories.",
)
@click.option("--strict", is_flag=True, help="Exit 1 on warnings too, unless harbor-tasks.toml accepts them.")
@options.rule
@options.threshold
@options.full
@options.as_json
def command(
    scenario_root: Path,
    scenarios: tuple[str, ...],
    profile: Path | None,
    strict: bool,
    rule: str,
    threshold: float,
    full: bool,
    as_json: bool,
) -> None:
    """Validate a suite and audit its rubrics.

    Lists the findings with their fixes, and what agents that do no work would score. Errors exit 1.
    """
    from grader.signature import Settings
    from harbor_tasks.render.progress import progress
    from harbor_tasks.verdicts.ledger import Ledger
    from harbor_tasks.verdicts.regressions import broken_verdicts
    from task_generator.audit.suite_check import check_suite
    from task_generator.parallel import most_workers
    from task_generator.suite.scenarios import Suite

    suite, settings = Suite(scenario_root, profile), Settings(rule, threshold)
    checked = check_suite(
        suite,
        settings,
        scenarios=scenarios,
        profile=profile,
        progress=progress,
        workers=most_workers(),
        more_findings=broken_verdicts(Ledger(suite)),
    )
    if as_json:
        click.echo(json.dumps(checked.to_dict(), indent=2))
    else:
        from harbor_tasks.render.check_screen import show_check

        show_check(checked, suite, full)
    if checked.fails(strict):
        raise click.exceptions.Exit(1)

"""`harbor-tasks review`."""

from pathlib import Path

import click

from harbor_tasks.commands import options

_SHEET = click.Path(dir_okay=False, path_type=Path)
_DEFAULT_SAMPLE = 50


@click.command("review")
@click.argument("paths", metavar="[SOURCE]...", nargs=-1)
@options.scenario_root
@click.option(
    "--sample",
    type=click.IntRange(1),
    metavar="N",
    help=f"How many more answers of each run to judge. [default: {_DEFAULT_SAMPLE}]",
)
@click.option("--seed", type=int, default=0, help="Shuffles a run's first draw.")
@click.option(
    "--export", "export_to", type=_SHEET, help="Write the answers to a .csv, .xlsx or .jsonl sheet."
)
@click.option("--import", "import_from", type=_SHEET, help="Read verdicts from a sheet. Needs no SOURCE.")
@click.option("--by", metavar="NAME", help="Who gives the verdicts. [default: your login name]")
@click.option("--run", "runs", multiple=True, metavar="LABEL", help="Pick this run's answers by hand.")
@click.option(
    "--scenario", "scenarios", multiple=True, metavar="ID", help="Pick the answers to this scenario."
)
@click.option("--reason", "reasons", multiple=True, help="Pick the answers with this reason or flag.")
@click.option("--failed", is_flag=True, help="Pick the answers that did not pass.")
@options.new_rule
@options.new_threshold
@options.new_ignore_mode
def command(
    paths: tuple[str, ...],
    scenario_root: Path,
    sample: int | None,
    seed: int,
    export_to: Path | None,
    import_from: Path | None,
    by: str | None,
    runs: tuple[str, ...],
    scenarios: tuple[str, ...],
    reasons: tuple[str, ...],
    failed: bool,
    rule: str | None,
    threshold: float | None,
    ignore_mode: bool | None,
) -> None:
    """Judge answers, to check the grader against people.

    Draws answers from each run and asks whether each is right. The verdicts go in the suite's verdicts.jsonl,
    and `rescore` then gives each run's judged pass rate. Answers picked by hand are no sample: they test the
    rubrics, and leave that rate alone.
    """
    from getpass import getuser

    from grader.trial.run_records import scenario_id_of
    from harbor_tasks.results.filters import Filters, runs_named
    from harbor_tasks.results.rescoring import Overrides
    from harbor_tasks.review import steps
    from harbor_tasks.sources import discover
    from harbor_tasks.verdicts.ledger import Ledger
    from task_generator.suite.scenarios import Suite

    if import_from and (paths or export_to or sample or runs or scenarios or reasons or failed):
        raise click.UsageError("--import takes no SOURCE, and no option that chooses answers.")
    if not import_from and not paths:
        raise click.UsageError("Name a SOURCE of answers, or a sheet to --import.")
    ledger, settings = Ledger(Suite(scenario_root)), Overrides(rule, threshold, None, ignore_mode)
    if import_from:
        steps.take_in(import_from, ledger, by or getuser(), settings)
        return
    steps.refuse_early(export_to, ledger)
    sources = discover(paths)
    filters = Filters(runs_named(sources, runs), tuple(map(scenario_id_of, scenarios)), reasons, failed)
    pool = steps.read_pool(sources, ledger, settings, filters)
    answers = (
        pool.by_hand(ledger)[:sample] if filters else pool.drawn(ledger, sample or _DEFAULT_SAMPLE, seed)
    )
    if export_to:
        steps.hand_out(export_to, answers, ledger)
    else:
        steps.ask(answers, pool, ledger, by or getuser())

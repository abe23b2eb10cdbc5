"""The options that `inspect` and `rescore` share, and what both do with them."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from harbor_tasks.commands import options

if TYPE_CHECKING:
    from harbor_tasks.results.rescoring import Rescorer

_FILE = click.Path(dir_okay=False, readable=False, path_type=Path)


def _rows_file(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".jsonl", ".csv"):
        raise click.BadParameter("the name must end in .jsonl or .csv.")
    return path


def _known_reasons(
    _context: click.Context, _option: click.Parameter, reasons: tuple[str, ...]
) -> tuple[str, ...]:
    from grader.grades import FLAGS, REASONS
    from harbor_tasks.sources.saved import UNSCORED_REASONS

    choices = click.Choice((*REASONS, *FLAGS, *UNSCORED_REASONS))
    return tuple(map(choices, reasons))


def review_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(
        (
            click.option(
                "--run", "runs", multiple=True, metavar="LABEL", help="Only this run, model or agent."
            ),
            click.option("--scenario", "scenarios", multiple=True, metavar="ID", help="Only this scenario."),
            click.option(
                "--reason",
                "reasons",
                multiple=True,
                callback=_known_reasons,
                help="List answers with this reason or flag.",
            ),
            click.option("--failed", is_flag=True, help="List the answers that did not pass."),
            options.as_json,
            click.option("--html", type=_FILE, help="Write the one-file report. It holds ground truth."),
            click.option("--markdown", type=_FILE, help="Write the totals, which hold no ground truth."),
            click.option(
                "-o",
                "--output",
                type=_FILE,
                callback=_rows_file,
                help="Write a row per answer: .jsonl or .csv.",
            ),
        )
    ):
        command = option(command)
    return command


def run_review(paths: tuple[str, ...], rescorer: "Rescorer | None", chosen: dict[str, Any]) -> None:
    from grader.trial.run_records import scenario_id_of
    from harbor_tasks.render.presenting import Outputs, show_review, write_review
    from harbor_tasks.results.pipeline import Filters
    from harbor_tasks.sources import discover

    scenarios = tuple(map(scenario_id_of, chosen["scenarios"]))
    filters = Filters(chosen["runs"], scenarios, chosen["reasons"], chosen["failed"])
    outputs = Outputs(chosen["output"], chosen["html"], chosen["markdown"])
    show_review(write_review(discover(paths), rescorer, filters, outputs), filters, chosen["as_json"])

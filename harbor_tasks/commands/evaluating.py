"""The options that `inspect` and `rescore` share, and what both do with them."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

import click

from harbor_tasks.commands import options

if TYPE_CHECKING:
    from harbor_tasks.analysis.evaluation import Request

_FILE = click.Path(dir_okay=False, readable=False, path_type=Path)


class EvaluationOptions(TypedDict):
    """The values of `evaluation_options`."""

    runs: tuple[str, ...]
    scenarios: tuple[str, ...]
    reasons: tuple[str, ...]
    failed: bool
    full: bool
    as_json: bool
    html: Path | None
    markdown: Path | None
    latex: Path | None
    output: Path | None


def _rows_file(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".jsonl", ".csv"):
        raise click.BadParameter("the name must end in .jsonl or .csv.")
    return path


def evaluation_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(
        (
            click.option(
                "--run", "runs", multiple=True, metavar="LABEL", help="Only this run, model or agent."
            ),
            options.scenarios,
            click.option(
                "--reason",
                "reasons",
                multiple=True,
                help="List answers with this reason or flag.",
            ),
            click.option("--failed", is_flag=True, help="List the answers that did not pass."),
            options.full,
            options.as_json,
            click.option("--html", type=_FILE, help="Write the one-file report. It holds ground truth."),
            click.option("--markdown", type=_FILE, help="Write the totals, which hold no ground truth."),
            click.option("--latex", type=_FILE, help="Write the totals as booktabs tables."),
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


def run_evaluation(paths: tuple[str, ...], request: "Request", chosen: EvaluationOptions) -> None:
    from dataclasses import replace

    from grader.text.printable import printable
    from grader.trial.run_records import scenario_id_of
    from harbor_tasks.outputs import Outputs, print_summary, write_evaluation
    from harbor_tasks.results.filters import Filters, UnknownReasonError, runs_named
    from harbor_tasks.sources import discover

    sources = discover(paths, wants_rewards=request.suite is None)
    scenarios = tuple(map(scenario_id_of, chosen["scenarios"]))
    filters = Filters(runs_named(sources, chosen["runs"]), scenarios, chosen["reasons"], chosen["failed"])
    outputs = Outputs(chosen["output"], chosen["html"], chosen["markdown"], chosen["latex"])
    try:
        evaluation = write_evaluation(
            sources, replace(request, filters=filters), outputs, chosen["full"] and bool(filters)
        )
    except UnknownReasonError as error:
        raise click.BadParameter(printable(str(error)), param_hint="--reason") from None
    if chosen["as_json"]:
        print_summary(evaluation.summary)
    else:
        from harbor_tasks.render.terminal import show_evaluation

        show_evaluation(evaluation, is_full=chosen["full"], lists_answers=bool(filters))

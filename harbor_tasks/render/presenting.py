"""Run a review and hand it to each output that was asked for."""

import os
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import click
import orjson

from grader.errors import InputError
from grader.text.printable import printable
from harbor_tasks.render.atomic import replacing
from harbor_tasks.render.row_file import RowFile, json_bytes
from harbor_tasks.results.pipeline import Filters, Review, review
from harbor_tasks.results.rescoring import Rescorer, Suite
from harbor_tasks.results.rows import Row, recorded_row
from harbor_tasks.sources import SavedAnswer, Sources

MOST_IN_REPORT = 20_000
_MOST_IN_TERMINAL = 50


@dataclass(frozen=True)
class Outputs:
    rows: Path | None = None
    html: Path | None = None
    markdown: Path | None = None


def write_review(sources: Sources, rescorer: Rescorer | None, filters: Filters, outputs: Outputs) -> Review:
    """With no rescorer, review the recorded rewards. Each file is replaced only when all are ready."""
    suite = rescorer.suite if rescorer else None
    _refuse_to_overwrite(outputs, sources, [suite, rescorer.before_suite] if rescorer else [])
    to_row: Callable[[SavedAnswer], Row] = rescorer or recorded_row
    with ExitStack() as stack:
        files = {name: stack.enter_context(replacing(path)) for name, path in vars(outputs).items() if path}
        row_file = None
        if outputs.rows:
            # Beside the output, as the system's temporary folder may be small or in memory.
            spool = stack.enter_context(tempfile.TemporaryDirectory(prefix=".rows-", dir=outputs.rows.parent))
            row_file = RowFile(files["rows"], spool, outputs.rows.suffix.lower() == ".csv")
        keep = MOST_IN_REPORT if outputs.html else _MOST_IN_TERMINAL
        result = review(
            sources,
            to_row,
            known_ids=suite.ids if suite else (),
            filters=filters,
            keep=keep,
            row_file=row_file,
        )
        for row in result.answers:
            if suite and row["score"] is not None:
                row["question"] = suite.scenario(row["scenario_id"]).question
        if outputs.markdown:
            from harbor_tasks.render.markdown import markdown

            files["markdown"].write(markdown(result.summary).encode())
        if outputs.html:
            from harbor_tasks.report import render_report

            files["html"].write(render_report(result, suite))
    return result


def show_review(result: Review, filters: Filters, as_json: bool) -> None:
    if as_json:
        click.echo(json_bytes(result.summary, orjson.OPT_INDENT_2))
    else:
        from harbor_tasks.render.terminal import show_answer, show_summary

        pooled = result.summary["pooled"]
        is_single = pooled["answers"] + pooled["unscored"] == 1
        if not is_single:
            show_summary(result)
        if filters or is_single:
            for row in result.answers[:_MOST_IN_TERMINAL]:
                show_answer(row)
            if result.listed > _MOST_IN_TERMINAL:
                click.echo(f"{_MOST_IN_TERMINAL} of {result.listed:,} answers; -o FILE has them all.")
            elif not result.listed:
                click.echo("No answer fits the filters.")
    for note in result.notes:
        click.echo(f"Note: {printable(note)}", err=True)


def _refuse_to_overwrite(outputs: Outputs, sources: Sources, suites: list[Suite | None]) -> None:
    paths = [path for path in vars(outputs).values() if path]
    if len({os.path.realpath(path) for path in paths}) < len(paths):
        raise InputError("Two outputs name one file. Give each its own.")
    for path in filter(Path.is_file, paths):
        real = Path(os.path.realpath(path))
        inputs = {os.path.realpath(item.path) for item in sources.items}
        inputs |= {os.path.realpath(suite.folder(name)) for suite in suites if suite for name in suite.ids}
        inputs |= {os.path.realpath(f"{suite.root}/shared") for suite in suites if suite}
        is_of_a_job = real.suffix in (".json", ".log") and any(
            os.path.dirname(i) == str(real.parent) for i in inputs
        )
        if is_of_a_job or any(str(place) in inputs for place in (real, *real.parents)):
            raise InputError(f"{path} is part of the input, which is never changed. Write to another file.")

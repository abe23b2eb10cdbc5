"""Evaluate answers as a command does, and hand the evaluation to each output that was asked for."""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import click

from grader.errors import InputError
from grader.text.printable import printable
from harbor_tasks.analysis.evaluation import Evaluation, Request, evaluate
from harbor_tasks.analysis.summary import Summary
from harbor_tasks.json_text import json_bytes
from harbor_tasks.render.progress import progress
from harbor_tasks.results.row_file import CsvRows, JsonRows, RowFile, RowSpool
from harbor_tasks.sources import Sources
from task_generator.atomic import replacing
from task_generator.parallel import most_workers

MOST_IN_REPORT = 20_000
_MOST_ON_A_SCREEN = 15
_SMALLEST_SHARED_SIZE = 2 << 20  # Less is done before a second process would start.


class Outputs(NamedTuple):
    rows: Path | None = None
    html: Path | None = None
    markdown: Path | None = None
    latex: Path | None = None


def write_evaluation(
    sources: Sources, request: Request, outputs: Outputs, keeps_all: bool = False
) -> Evaluation:
    """Each file is replaced only when all are ready. Unless asked, few answers are kept for the terminal."""
    _refuse_to_overwrite(outputs, sources, request)
    with ExitStack() as stack:
        files = {path: stack.enter_context(replacing(path)) for path in outputs if path}
        row_file = None
        if outputs.rows:
            # Beside the output, as the system's temporary folder may be small or in memory.
            spool = stack.enter_context(tempfile.TemporaryDirectory(prefix=".rows-", dir=outputs.rows.parent))
            is_csv = outputs.rows.suffix.lower() == ".csv"
            row_file = RowFile(files[outputs.rows], RowSpool(spool, CsvRows() if is_csv else JsonRows()))
        evaluation = evaluate(
            sources,
            request,
            keep=MOST_IN_REPORT if outputs.html or keeps_all else _MOST_ON_A_SCREEN,
            row_file=row_file,
            workers=1 if 0 < sources.size < _SMALLEST_SHARED_SIZE else most_workers(),
            progress=progress,
        )
        if outputs.markdown:
            from harbor_tasks.render.markdown import markdown

            files[outputs.markdown].write(markdown(evaluation.summary).encode())
        if outputs.latex:
            from harbor_tasks.render.latex import latex

            files[outputs.latex].write(latex(evaluation.summary).encode())
        if outputs.html:
            from harbor_tasks.report import render_report

            files[outputs.html].write(render_report(evaluation, request))
    return evaluation


def print_summary(summary: Summary) -> None:
    """As JSON, with the notes on standard error too."""
    click.echo(json_bytes(summary, indent=2))
    for note in summary.notes:
        click.echo(f"Note: {printable(note)}", err=True)


def _refuse_to_overwrite(outputs: Outputs, sources: Sources, request: Request) -> None:
    paths = [path for path in outputs if path]
    if len({os.path.realpath(path) for path in paths}) < len(paths):
        raise InputError("Two outputs name one file. Give each its own.")
    suites = [suite for suite in (request.suite, request.earlier and request.earlier.suite) if suite]
    for path in filter(Path.is_file, paths):
        real = Path(os.path.realpath(path))
        inputs = {os.path.realpath(item.path) for item in sources.items}
        inputs |= {os.path.realpath(suite.folder(name)) for suite in suites for name in suite.ids}
        inputs |= {os.path.realpath(suite.root / "shared") for suite in suites}
        is_of_a_job = real.suffix in (".json", ".log") and any(
            os.path.dirname(i) == str(real.parent) for i in inputs
        )
        if is_of_a_job or any(str(place) in inputs for place in (real, *real.parents)):
            raise InputError(f"{path} is part of the input, which is never changed. Write to another file.")

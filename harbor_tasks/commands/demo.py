"""`harbor-tasks demo`."""

import shlex
from pathlib import Path

import click

from harbor_tasks.commands import options


@click.command("demo")
@click.option("-o", "--output-dir", "folder", type=options.FOLDER, default="demo", show_default=True)
@options.full
def command(folder: Path, full: bool) -> None:
    """Try the whole path on the example suite, with no Docker.

    Leaves suite/, tasks/, answers.jsonl and report.html in the folder. A second run keeps your edits.
    """
    from grader.text.printable import printable
    from harbor_tasks.demo import run_demo
    from harbor_tasks.render.grid import SCREEN_LINES, terminal_width, wrapped
    from harbor_tasks.render.terminal import show_evaluation

    tasks, evaluation = run_demo(folder)
    width, here = terminal_width(), printable(shlex.quote(str(folder)))
    opening = wrapped(
        f"Generated {tasks} tasks and scored {evaluation.summary.pooled.answers} model-written answers. "
        "Each task's tests/test.sh graded one of them, and agreed.",
        width,
    )
    closing = [
        f"Open the report, {here}/report.html, and then try:",
        f"  harbor-tasks check -s {here}/suite",
        f"  harbor-tasks rescore {here}/answers.jsonl -s {here}/suite --scenario 105",
        f"  harbor-tasks suggest {here}/answers.jsonl -s {here}/suite",
    ]
    # The terminal folds a long command itself, so that it can still be copied.
    around = len(opening) + sum(-(-len(line) // width) for line in closing) + 2
    click.echo("\n".join([*opening, ""]))
    show_evaluation(evaluation, is_full=full, changes_first=False, height=SCREEN_LINES - around)
    click.echo("\n".join(["", *closing]))

"""`harbor-tasks demo`."""

import shlex
from pathlib import Path

import click

from harbor_tasks.commands import options


@click.command("demo")
@click.option("-o", "--output-dir", "folder", type=options.FOLDER, default="demo", show_default=True)
def command(folder: Path) -> None:
    """Try the whole path on the example suite, with no Docker.

    Leaves suite/, tasks/, answers.jsonl and report.html in the folder. A second run keeps your edits.
    """
    from grader.text.printable import printable
    from harbor_tasks.demo import run_demo
    from harbor_tasks.render.terminal import show_answer, show_summary

    tasks, evaluation = run_demo(folder)
    click.echo(
        f"Generated {tasks} tasks and graded {evaluation.summary.pooled.answers} answers "
        "through their tests/test.sh.\n"
        "The suite and the answers are model-written. 'Before' is the older rule, extracted.\n"
    )
    show_summary(evaluation, most_changes=5)
    for excerpt in [one for one in evaluation.answers if one.result.loss == "missed_concepts"][:1]:
        show_answer(excerpt)
    here = printable(shlex.quote(str(folder)))
    click.echo(
        f"Open the report: {here}/report.html\nThen try:\n"
        f"  harbor-tasks check -s {here}/suite\n"
        f"  harbor-tasks rescore {here}/answers.jsonl -s {here}/suite --scenario 105 --run careful\n"
        f"  harbor-tasks suggest {here}/answers.jsonl -s {here}/suite"
    )

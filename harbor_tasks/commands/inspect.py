"""`harbor-tasks inspect`."""

from typing import Unpack

import click

from harbor_tasks.commands.evaluating import EvaluationOptions, evaluation_options, run_evaluation


@click.command("inspect")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@evaluation_options
def command(paths: tuple[str, ...], **chosen: Unpack[EvaluationOptions]) -> None:
    """Show the rewards that Harbor recorded.

    PATH is a job, a folder of jobs, or one trial, which is shown in full. Files of graded records work too.
    """
    from harbor_tasks.analysis.evaluation import Request

    run_evaluation(paths, Request(), chosen)

"""`harbor-tasks inspect`."""

from typing import Any

import click

from harbor_tasks.commands.evaluating import evaluation_options, run_evaluation


@click.command("inspect")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@evaluation_options
def command(paths: tuple[str, ...], **chosen: Any) -> None:
    """Show the rewards that Harbor recorded.

    PATH is a job, a folder of jobs, or one trial, which is shown in full. Files of graded records work too.
    """
    run_evaluation(paths, chosen)

"""`harbor-tasks verify`."""

from pathlib import Path

import click

from harbor_tasks.commands import options


@click.command("verify")
@click.argument("tasks_dir", type=options.FOLDER)
@options.scenarios
def command(tasks_dir: Path, scenarios: tuple[str, ...]) -> None:
    """Try each task's oracle and verifier in real containers.

    The oracle must get 1.0, and neither no answer nor a wrong one may pass. This needs Docker and the
    tasks' base image, but not Harbor. It pulls nothing, and removes all that it creates.
    """
    from textwrap import indent

    from grader.text.printable import printable
    from harbor_tasks.render.progress import progress
    from task_generator.verify import find_tasks, verify_tasks

    ours, others = find_tasks(tasks_dir, scenarios)
    with progress("Verifying", len(ours)) as advance:
        failed = [task for task in verify_tasks(ours, advance) if task.faults]
    for task in failed:
        faults = indent("\n".join(task.faults), "  ")
        click.echo(printable(f"FAILED {task.folder.absolute().name}\n{faults}"))
    skipped = f", {len(others)} skipped (not written by generate)" if others else ""
    click.echo(f"{len(ours) - len(failed)} verified, {len(failed)} failed{skipped}.")
    if failed:
        raise click.exceptions.Exit(1)

"""Bring a folder of Harbor tasks up to date with a suite."""

import os
from collections.abc import Callable
from pathlib import Path

from grader.errors import InputError
from task_generator.atomic import locked
from task_generator.options import Options
from task_generator.parallel import Progress, no_progress
from task_generator.sync.differences import REMOVED, UNCHANGED, Change
from task_generator.sync.outcome import Report
from task_generator.sync.overlap import refuse_sources_in_tasks
from task_generator.sync.plan import make_plan
from task_generator.sync.writing import apply


def generate(
    scenario_root: str | os.PathLike[str],
    output_dir: str | os.PathLike[str],
    options: Options | None = None,
    *,
    progress: Progress = no_progress,
    waiting: Callable[[], None] = lambda: None,
) -> Report:
    """Raise InputError, with nothing changed, if a scenario is at fault or someone's work would be lost.

    `waiting` is called if another run holds the output folder and this one has to wait for it.
    """
    root, output, options = Path(scenario_root), Path(output_dir), options or Options()
    options.validate()
    plan = None
    if not output.exists():
        # A run that fails, or only checks, leaves no folder behind.
        plan = make_plan(root, output, options, progress)
        if options.check:
            return plan.report
        output.mkdir(parents=True, exist_ok=True)
    with locked(output, waiting):
        if plan is None or os.listdir(output):
            plan = make_plan(root, output, options, progress)
        if not options.check:
            _refuse_losses(plan.report.changes, root, output, options)
            apply(output, plan.tasks, plan.report.names(REMOVED), plan.dataset, progress)
    return plan.report


def _refuse_losses(changes: list[Change], root: Path, output: Path, options: Options) -> None:
    replaced = {change.name for change in changes if change.kind != UNCHANGED}
    refuse_sources_in_tasks(output, filter(None, (root, options.template, options.profile)), replaced)
    losses = [f"  {output / change.name} {change.loss}" for change in changes if change.loss]
    if losses and not options.overwrite:
        raise InputError(
            "\n".join(["Nothing was written, because this would be lost:", *losses])
            + "\nMove what you want to keep into the suite or a template, then pass --overwrite."
        )

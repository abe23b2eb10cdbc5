"""Bring a folder of Harbor tasks up to date with a suite."""

import os
from collections.abc import Callable
from pathlib import Path

from grader.errors import InputError
from task_generator.atomic import locked
from task_generator.generation_options import Options
from task_generator.parallel import Progress, no_progress
from task_generator.sync.differences import ChangeKind
from task_generator.sync.generation_report import GenerationReport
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
    workers: int = 1,
) -> GenerationReport:
    """Write or update one Harbor task for each selected scenario, and remove those no longer selected.

    Args:
        scenario_root: The suite, a folder of `scenario_<id>` folders.
        output_dir: Where the tasks go. It is made if need be.
        options: The command's options.
        progress: Called with each step's label and size. Its context gives a function that advances it.
        waiting: Called if another run holds the output folder and this one has to wait for it.
        workers: The most processes to share a large suite among.

    Raises:
        InputError: A scenario is at fault, or someone's work would be lost. Nothing was changed.

    Example:
        report = generate("suite", "tasks", Options(base_image="python:3.12-slim"))
        print(report.tasks)
    """
    root, output, options = Path(scenario_root), Path(output_dir), options or Options()
    options.validate()
    plan = None
    if not output.exists():
        # A run that fails, or only checks, leaves no folder behind.
        plan = make_plan(root, output, options, progress, workers)
        if options.check:
            return plan.report
        output.mkdir(parents=True, exist_ok=True)
    with locked(output, waiting):
        if plan is None or os.listdir(output):
            plan = make_plan(root, output, options, progress, workers)
        if not options.check:
            _refuse_losses(plan.report, root, options)
            apply(output, plan.tasks, plan.report.names(ChangeKind.REMOVED), plan.dataset, progress, workers)
    return plan.report


def _refuse_losses(report: GenerationReport, root: Path, options: Options) -> None:
    replaced = {change.name for change in report.changes if change.kind is not ChangeKind.UNCHANGED}
    refuse_sources_in_tasks(report.output, filter(None, (root, options.template, options.profile)), replaced)
    if report.losses and not options.overwrite:
        raise InputError(
            f"Nothing was written, because this would be lost in {report.output}:\n"
            + "".join(f"  {loss}\n" for loss in report.losses)
            + "Choose another --output-dir. Or move what you want to keep into the suite, a template or the "
            "options, then pass --overwrite."
        )

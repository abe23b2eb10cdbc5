"""Keep the output apart from the sources: no task may pass for data, and no source may be replaced."""

import os
from collections.abc import Iterable
from pathlib import Path

from grader.errors import InputError
from grader.loading.folder import FOLDER_PREFIX
from task_generator.assembly.task import Task
from task_generator.suite.agent_files import SHARED_FOLDER
from task_generator.suite.scenarios import Suite


def refuse_output_in_sources(output: Path, suite: Suite, environment: Path) -> None:
    """A folder of its own inside the suite is fine, as with `generate -s .`."""
    sources = [environment]
    if (top := _first_step(suite.root, output)) is not None:
        if not top or top.lower().startswith(FOLDER_PREFIX):
            raise _passes_for_data(output, suite.root / top)
        sources += [suite.root / SHARED_FOLDER, *[suite.root / (FOLDER_PREFIX + name) for name in suite.ids]]
    for source in sources:
        if _first_step(source, output) is not None:
            raise _passes_for_data(output, source)


def refuse_output_among_data(output: Path, root: Path, tasks: Iterable[Task]) -> None:
    """A manifest may name any folder of the suite."""
    if top := _first_step(root, output):
        folder = os.path.join(os.path.realpath(root), top, "")
        if any((file.source or "").startswith(folder) for task in tasks for file in task.files.values()):
            raise _passes_for_data(output, root / top)


def refuse_sources_in_tasks(output: Path, sources: Iterable[str | Path], replaced: set[str]) -> None:
    for source in sources:
        if (name := _first_step(output, source) or "") in replaced:
            raise InputError(f"{source} is inside {output / name}, which is a task's folder. Move it out.")


def _first_step(folder: Path, path: str | Path) -> str | None:
    """The name in `folder` that leads to `path`: "" for the folder itself, None if `path` is outside it."""
    outer, inner = (os.path.join(os.path.realpath(each), "") for each in (folder, path))
    return inner.removeprefix(outer).partition("/")[0] if inner.startswith(outer) else None


def _passes_for_data(output: Path, source: Path) -> InputError:
    return InputError(
        f"{output} is among the sources in {source}, where tasks and their answers could pass for data. "
        "Give --output-dir a folder of its own."
    )

"""What the graded trials of a job say about those that have no grade."""

import os
from collections.abc import Iterator
from functools import cached_property, lru_cache

from grader import Grade
from grader.signature import Signature
from harbor_tasks.sources.jobs.harbor_files import TrialResult, read_if_sound, read_trial_grade


class Siblings:
    """The trials in the folder `job`, read only when they are asked about."""

    def __init__(self, job: str) -> None:
        self._job = job

    @cached_property
    def signature(self) -> Signature | None:
        """The first that names the maintainer's settings."""
        return next((grade.signature for _, grade in self._graded() if grade.signature.settings), None)

    @cached_property
    def scenario_ids(self) -> dict[str, str]:
        """By the task's name, without its org."""
        return {
            result.task_name.rpartition("/")[2]: grade.scenario_id
            for folder, grade in self._graded()
            if (result := read_if_sound(f"{folder}/result.json", TrialResult))
        }

    @cached_property
    def categories(self) -> set[str]:
        return {task.removesuffix(f"-{scenario_id}") for task, scenario_id in self.scenario_ids.items()}

    def _graded(self) -> Iterator[tuple[str, Grade]]:
        """One trial of each task."""
        seen = set()
        for name in sorted(os.listdir(self._job)):
            task, folder = name.rpartition("__")[0], f"{self._job}/{name}"
            if task and task not in seen and (graded := read_trial_grade(folder)):
                seen.add(task)
                yield folder, graded[0]


def siblings_of(trial: str) -> Siblings:
    job = os.path.dirname(os.path.abspath(trial))
    return _siblings(job, os.stat(job).st_mtime_ns)


@lru_cache(maxsize=4)
def _siblings(job: str, _changed_at: int) -> Siblings:
    return Siblings(job)

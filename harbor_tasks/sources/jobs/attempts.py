"""A trial as an attempt by an agent. A regraded or copied trial is the same attempt as its original."""

import os
from collections.abc import Iterable
from functools import cached_property

from harbor_tasks.sources.jobs.error_policy import why_unscored
from harbor_tasks.sources.jobs.harbor_files import TrialConfig, TrialLock, TrialResult, read_if_sound
from harbor_tasks.sources.jobs.trials import run_of, task_name_of


class Trial:
    """The little that is kept of each trial while jobs are compared. `job` is its job's folder."""

    def __init__(self, folder: str) -> None:
        result, config = result_and_config(folder)
        self.folder, self.job = folder, os.path.dirname(os.path.abspath(folder))
        self.id = str((result and result.id) or os.path.realpath(folder))
        self.job_id = config.job_id if config else None
        self.task = (result.task_name if result else task_name_of(folder, config)).rpartition("/")[2]
        self.configured = run_of(config, None)
        version = result.agent_info.version if result and result.agent_info else None
        self.version = None if version == "unknown" else version
        self.finished_at = (result and result.finished_at) or ""
        reason = why_unscored(result)[0] if result else "unfinished"
        self.is_scored = reason is None
        self.is_reusable = reason in (None, "no_recorded_reward")
        """Whether `harbor run --diff` would keep it."""
        self.source = config.source_trial if config else None

    def lock(self) -> TrialLock | None:
        return read_if_sound(f"{self.folder}/lock.json", TrialLock)

    @cached_property
    def prompt(self) -> str | None:
        """The major version of the task that the agent saw."""
        lock = self.lock()
        task = lock and ((lock.source_trial and lock.source_trial.task) or lock.task)
        return task.version.partition(".")[0] if task and task.version else None


def result_and_config(folder: str) -> tuple[TrialResult | None, TrialConfig | None]:
    result = read_if_sound(f"{folder}/result.json", TrialResult)
    return result, result.config if result else read_if_sound(f"{folder}/config.json", TrialConfig)


class Lineage:
    """Follows regrades back, through the `trials` that were named and others that are still on disk."""

    def __init__(self, trials: Iterable[Trial] = ()) -> None:
        self._by_id = {trial.id: trial for trial in trials}

    def original(self, trial: Trial) -> Trial:
        """The earliest trial at hand. Only it has the agent's whole set-up: a regrade's config lacks some."""
        seen = {trial.id}
        while trial.source and (source := self._find(trial.source.trial_id, trial.source.path)):
            if source.id in seen:
                break
            seen.add(source.id)
            trial = source
        return trial

    def attempt(self, trial: Trial) -> str:
        """The id of the trial in which the agent ran."""
        original = self.original(trial)
        return (original.source and original.source.trial_id) or original.id

    def _find(self, trial_id: str | None, path: str | None) -> Trial | None:
        if trial_id in self._by_id:
            return self._by_id[trial_id]
        found = Trial(path) if path and os.path.isdir(path) else None
        return found if found and trial_id in (None, found.id) else None


def latest_gradings(trials: list[Trial], lineage: Lineage) -> list[Trial]:
    """One trial for each attempt: its latest valid grading."""
    ranked = sorted(trials, key=lambda trial: (trial.is_scored, bool(trial.source), trial.finished_at))
    kept = set({lineage.attempt(trial): trial for trial in ranked}.values())
    return [trial for trial in trials if trial in kept]

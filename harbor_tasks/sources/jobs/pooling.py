"""Across jobs: count each attempt once, and decide which trials are one run."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.text.counting import counted
from harbor_tasks.sources.jobs.attempts import Lineage, Trial, latest_gradings
from harbor_tasks.sources.jobs.cohorts import Cohort, cohorts_of
from harbor_tasks.sources.jobs.diffs import Diffs
from harbor_tasks.sources.runs import Run, Setting

_PLAIN_VERSION = re.compile(r"[\w.+-]{1,24}")


class Pooled(NamedTuple):
    """`runs` has the folder of each trial that counts."""

    runs: dict[str, Run]
    notes: list[str]


@dataclass(eq=False)
class _Pool:
    """Cohorts with one set-up, between which neither the agent's version nor a prompt is known to differ."""

    cohorts: list[Cohort]
    versions: set[str]
    prompts: dict[str, str] = field(default_factory=dict)

    def add(self, other: "_Pool") -> None:
        self.cohorts += other.cohorts
        self.versions = self.versions or other.versions
        self.prompts |= other.prompts

    def differs_in_prompt(self, other: "_Pool") -> bool:
        return any(self.prompts.get(task, prompt) != prompt for task, prompt in other.prompts.items())

    def differs_in_version(self, other: "_Pool") -> bool:
        return bool(self.versions and other.versions and self.versions != other.versions)


def pool_trials(folders: list[str], loose: set[str], diffs: Diffs) -> Pooled:
    """`loose` are the trials that were not found through a job's folder."""
    trials = list(map(Trial, folders))
    lineage = Lineage(trials)
    counting = latest_gradings(trials, lineage)
    cohorts = cohorts_of(counting, lineage, loose)
    # In the order that they ran, so that the order in which they were named changes nothing.
    cohorts.sort(key=lambda cohort: (len(diffs.continued_by(cohort.job)), cohort.ran_at, cohort.job))
    replaced = sum(_drop_replaced(cohort, cohorts, diffs) for cohort in cohorts)
    notes = []
    if replaced:
        notes.append(f"`harbor run --diff` ran {counted(replaced, 'trial')} again. Only the new ones count.")
    if repeats := len(trials) - len(counting):
        notes.append(
            f"{counted(repeats, 'trial')} came twice, regraded or copied. The latest of each counts."
        )
    by_setup = defaultdict(list)
    for cohort in cohorts:
        by_setup[cohort.run].append(cohort)
    runs: dict[str, Run] = {}
    for setup, alike in by_setup.items():
        pools = _pools(alike, diffs)
        for pool in pools:
            run = _run(setup, pool, pools)
            runs |= {trial.folder: run for cohort in pool.cohorts for trial in cohort.originals}
    return Pooled(runs, notes)


def _drop_replaced(later: Cohort, cohorts: list[Cohort], diffs: Diffs) -> int:
    """Drop the trials that a `--diff` job ran again: they failed, or their prompt has since changed."""
    earlier_jobs = diffs.continued_by(later.job)
    dropped = 0
    for cohort in cohorts if earlier_jobs else ():
        if cohort.job in earlier_jobs and cohort.run == later.run:
            prompts = later.prompts()
            tasks = {trial.task for trial in later.originals}
            for trial, original in list(cohort.originals.items()):
                if trial.task in tasks and (
                    not trial.is_reusable or original.prompt != prompts.get(trial.task)
                ):
                    del cohort.originals[trial]
                    dropped += 1
    return dropped


def _pools(cohorts: list[Cohort], diffs: Diffs) -> list[_Pool]:
    """A job, with those that continue it, joins the fitting pool with which it shares the most tasks."""
    if len(cohorts) == 1:
        return [_Pool(cohorts, cohorts[0].versions)]
    pools: list[_Pool] = []
    for series in _continued(cohorts, diffs):
        fitting = [
            pool
            for pool in reversed(pools)
            if not pool.differs_in_prompt(series) and not pool.differs_in_version(series)
        ]
        if fitting:
            max(fitting, key=lambda pool: len(pool.prompts.keys() & series.prompts)).add(series)
        else:
            pools.append(series)
    return pools


def _continued(cohorts: list[Cohort], diffs: Diffs) -> list[_Pool]:
    """Each job with the `--diff` jobs that continue it, even under a newer version of the agent."""
    series: list[_Pool] = []
    by_job: dict[str, _Pool] = {}
    for cohort in cohorts:
        own = _Pool([cohort], cohort.versions, cohort.prompts())
        earlier = (by_job[job] for job in diffs.continued_by(cohort.job) if job in by_job)
        by_job[cohort.job] = joined = next((pool for pool in earlier if not pool.differs_in_prompt(own)), own)
        if joined is own:
            series.append(own)
        else:
            joined.add(own)
    return series


def _run(setup: Run, pool: _Pool, pools: list[_Pool]) -> Run:
    settings = list(setup.settings)
    if pool.versions and not any(setting.name == "version" for setting in settings):
        is_plain = all(map(_PLAIN_VERSION.fullmatch, pool.versions))
        settings.append(Setting("version", "/".join(sorted(pool.versions)), is_plain))
    if any(map(pool.differs_in_prompt, pools)):
        settings.append(Setting("prompt", str(pools.index(pool))))
    return setup._replace(settings=tuple(settings), source=pool.cohorts[0].job)

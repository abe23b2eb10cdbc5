"""A cohort is the trials of one job with one agent configuration. They are always one run."""

from collections import Counter, defaultdict

from harbor_tasks.sources.jobs.attempts import Lineage, Trial, result_and_config
from harbor_tasks.sources.jobs.setups import portable_run
from harbor_tasks.sources.jobs.trials import run_of
from harbor_tasks.sources.runs import Run


class Cohort:
    """`originals` has, for each trial that counts, the one in which its agent ran."""

    def __init__(self, originals: dict[Trial, Trial]) -> None:
        self.originals = originals
        ran = list(originals.values())
        self.job = ran[0].job
        self.ran_at = min(filter(None, (trial.finished_at for trial in ran)), default="never")
        self.versions = {trial.version for trial in ran if trial.version}
        # A finished trial, since it may know a model that the config leaves to the agent.
        result, config = result_and_config(max(ran, key=lambda trial: trial.finished_at).folder)
        self.local_run = self.run = run_of(config, result)
        if config:
            lock = next(filter(None, (trial.lock() for trial in ran)), None)
            self.run = self.run._replace(settings=portable_run(config, lock).settings)

    def prompts(self) -> dict[str, str]:
        """By task. One trial tells for all of its task, which spares reading the lock of each."""
        found: dict[str, str] = {}
        for trial in self.originals.values():
            if trial.task not in found and trial.prompt:
                found[trial.task] = trial.prompt
        return found


def cohorts_of(trials: list[Trial], lineage: Lineage, loose: set[str]) -> list[Cohort]:
    """A regraded trial stays with its original. One of the `loose` is known to share a job only by its id."""
    grouped: dict[tuple[str, str | None, Run], dict[Trial, Trial]] = defaultdict(dict)
    for trial in trials:
        original = lineage.original(trial)
        apart = (original.job_id or original.folder) if original.folder in loose else None
        grouped[original.job, apart, original.configured][trial] = original
    cohorts = list(map(Cohort, grouped.values()))
    # Two configurations of one job whose files only share their names, as `a/hint.md` and `b/hint.md` do.
    spellings = Counter((job, run) for job, run, _ in {(one.job, one.run, one.local_run) for one in cohorts})
    for cohort in cohorts:
        if spellings[cohort.job, cohort.run] > 1:
            cohort.run = cohort.local_run
    return cohorts

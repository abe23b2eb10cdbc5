"""`harbor run --diff` leaves reused trials in the earlier job, beside those that it ran again."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from harbor_tasks.sources.saved import read_object
from harbor_tasks.sources.trials import DAMAGE, read_trial


class _Trial(NamedTuple):
    folder: str
    run_and_task: object
    major_version: str
    is_scored: bool


class Diffs:
    """`jobs` has the trial folders of each job folder."""

    def __init__(self, jobs: Mapping[str, list[str]]) -> None:
        self._jobs = jobs
        self._by_id: dict[str, str] = {}
        self._sources: dict[str, dict[str, str]] = {}
        for job in jobs:
            try:
                self._by_id[str((read_object(f"{job}/result.json") or {}).get("id"))] = job
                sources = (read_object(f"{job}/config.json") or {}).get("source_jobs") or ()
                self._sources[job] = {
                    str(source["job_id"]): str(source.get("path") or source["job_id"])
                    for source in sources
                    if source["action"] == "diff"
                }
            except DAMAGE:
                continue

    def notes(self) -> Iterator[str]:
        for job, sources in self._sources.items():
            if absent := [name for identity, name in sources.items() if identity not in self._by_id]:
                yield (
                    f"{job} was run with --diff, so it lacks the trials that Harbor reused. "
                    f"For the whole result, name {', '.join(absent)} too."
                )

    def replaced_trials(self) -> set[str]:
        """Earlier trials that were run again: they failed, or the agent has since been shown another task."""
        replaced = set()
        for job in self._sources:
            if earlier := self._earlier_jobs(job):
                majors = {trial.run_and_task: trial.major_version for trial in self._trials(job)}
                for old in (trial for other in earlier for trial in self._trials(other)):
                    major = majors.get(old.run_and_task)
                    if major is not None and (major != old.major_version or not old.is_scored):
                        replaced.add(old.folder)
        return replaced

    def _earlier_jobs(self, job: str) -> list[str]:
        found = [job]
        for later in found:
            sources = map(self._by_id.get, self._sources.get(later, ()))
            found += [source for source in sources if source and source not in found]
        return found[1:]

    def _trials(self, job: str) -> Iterator[_Trial]:
        for folder in self._jobs[job]:
            saved = read_trial(folder, ())
            try:
                task = (read_object(f"{folder}/lock.json") or {})["task"]
                major = str(task.get("version")).partition(".")[0]
                yield _Trial(folder, (saved.run, task["name"]), major, not saved.unscored)
            except DAMAGE:
                continue

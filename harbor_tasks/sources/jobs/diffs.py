"""`harbor run --diff` leaves reused trials in the earlier job, beside those that it ran again."""

import os
from collections.abc import Iterable, Iterator

from harbor_tasks.sources.jobs.harbor_files import JobConfig, JobResult, SourceJob, read_if_sound


class Diffs:
    """Which of the job folders `jobs` continue which."""

    def __init__(self, jobs: Iterable[str]) -> None:
        self._by_id: dict[str | None, list[str]] = {}
        self._sources: dict[str, list[SourceJob]] = {}
        self._names: dict[str, str] = {}
        self.has_regrades = False
        for name in jobs:
            job = os.path.abspath(name)
            config = read_if_sound(f"{job}/config.json", JobConfig)
            sources = (config and config.source_jobs) or []
            self._names[job] = name
            self._sources[job] = [source for source in sources if source.action == "diff"]
            self.has_regrades |= bool(sources)
            if (result := read_if_sound(f"{job}/result.json", JobResult)) and result.id:
                self._by_id.setdefault(result.id, []).append(job)

    def notes(self) -> Iterator[str]:
        for job, sources in self._sources.items():
            if absent := [str(one.path or one.job_id) for one in sources if one.job_id not in self._by_id]:
                yield (
                    f"{self._names[job]} was run with --diff, so it lacks the trials that Harbor reused. "
                    f"For the whole result, name {', '.join(absent)} too."
                )

    def continued_by(self, job: str) -> list[str]:
        """The jobs that one continues, the nearest first. All are absolute paths."""
        found = [job]
        for later in found:
            for source in self._sources.get(later, ()):
                found += [earlier for earlier in self._by_id.get(source.job_id, ()) if earlier not in found]
        return found[1:]

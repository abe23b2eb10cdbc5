"""Pick answers by run, scenario, reason or failure."""

from dataclasses import dataclass, field

from grader.errors import InputError
from grader.grades import FLAGS, REASONS
from harbor_tasks.results.result import DISAGREEMENTS, LOSS_REASONS, Result
from harbor_tasks.sources import SavedAnswer, Sources
from harbor_tasks.sources.runs import Run, label_runs
from harbor_tasks.sources.saved import UNSCORED_REASONS


class UnknownReasonError(InputError):
    """A reason that neither we nor any answer has."""


@dataclass(frozen=True)
class Filters:
    """Runs and scenarios narrow everything. Reasons and failure pick the answers listed, not the totals."""

    runs: dict[Run, str] = field(default_factory=dict)
    """What `runs_named` gives."""
    scenarios: tuple[str, ...] = ()
    reasons: tuple[str, ...] = ()
    failed: bool = False

    def __bool__(self) -> bool:
        return bool(self.runs or self.scenarios or self.reasons or self.failed)

    def counts(self, saved: SavedAnswer) -> bool:
        return (not self.runs or saved.run in self.runs) and (
            not self.scenarios or saved.scenario_id in self.scenarios
        )

    def lists(self, result: Result) -> bool:
        if self.failed and (result.scored is None or result.scored.passed):
            return False
        return not self.reasons or any(reason in self.reasons for reason in result.reasons)

    def check_reasons(self, seen: set[str]) -> None:
        """A method may have reasons of its own, so a misspelt one shows only once the answers are read."""
        known = dict.fromkeys(
            (*REASONS, *LOSS_REASONS, *FLAGS, *DISAGREEMENTS, *UNSCORED_REASONS, *sorted(seen))
        )
        for reason in self.reasons:
            if reason not in known:
                raise UnknownReasonError(f"{reason!r} is not one of {', '.join(known)}.")


def runs_named(sources: Sources, names: tuple[str, ...]) -> dict[Run, str]:
    """The runs with these labels, models or agents. A label depends on all runs, so this takes a pass."""
    if not names:
        return {}
    if not sources.can_be_read_twice:
        raise InputError("--run cannot be used on a pipe. Save the answers to a file.")
    labels = label_runs(sorted({saved.run for batch in sources for saved in batch.read(())}))
    chosen: dict[Run, str] = {}
    for name in names:
        matches = {run: label for run, label in labels.items() if name == label}
        matches = matches or {run: label for run, label in labels.items() if name in (run.model, run.agent)}
        if not matches:
            raise InputError(
                f"--run {name}: there is no such run. Choose from: {', '.join(labels.values())}."
            )
        chosen |= matches
    return chosen

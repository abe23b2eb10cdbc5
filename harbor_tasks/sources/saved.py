"""What every kind of source is read into."""

import errno
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader import Grade, Scenario
from grader.signature import Signature
from grader.trial.logs import find_final_answer
from harbor_tasks.sources.runs import Run

UNSCORED_REASONS = (
    "unfinished",
    "infrastructure_error",
    "multi_step",
    "unreadable_record",
    "no_recorded_reward",
    "unknown_scenario",
    "unsupported_scenario",
    "invalid_scenario",
)


class Usage(NamedTuple):
    """What an attempt used, where that is recorded."""

    input_tokens: float | None = None
    output_tokens: float | None = None
    cost_usd: float | None = None

    def plus(self, other: "Usage") -> "Usage":
        return Usage(*[b if a is None else a + (b or 0) for a, b in zip(self, other, strict=True)])


class BareGrade(NamedTuple):
    """A score with nothing to explain it. Another scorer's has no signature; a CSV row of ours has one."""

    score: float
    passed: bool
    guarded: float | None = None
    signature: Signature | None = None
    rubric: str | None = None

    @property
    def reward(self) -> float:
        is_guarded = self.signature and self.signature.reward == "guarded"
        return self.guarded if is_guarded and self.guarded is not None else self.score


@dataclass(slots=True)
class SavedAnswer:
    """One attempt at one scenario.

    `recorded` is its earlier grade, and `question` the one that it was given. `unscored` is one of
    UNSCORED_REASONS, which `detail` explains. A trial's `text` is the recorded one until `answer_to` finds
    it in `logs`. If it `awaits_grading`, it is unscored through no fault of the agent's turn, so it can
    be scored again. `job_signature` is then that of its job's other trials.
    """

    scenario_id: str
    run: Run
    origin: str
    text: str | None = None
    recorded: Grade | BareGrade | None = None
    category: str | None = None
    usage: Usage | None = None
    unscored: str | None = None
    detail: str | None = None
    too_large: bool = False
    logs: str | None = None
    source: str | None = None
    question: str | None = None
    awaits_grading: bool = False
    job_signature: Signature | None = None

    def answer_to(self, scenario: Scenario) -> str | None:
        """The answer's text. A trial's is found by the same code as in the container.

        One that awaits grading is no longer unscored if it has an answer, or whole logs without one.
        """
        is_whole = True
        if self.logs is not None:
            try:
                found = find_final_answer(self.logs, scenario, is_saved=True)
            except MemoryError:
                raise OSError(errno.ENOMEM, "not enough memory to read the agent's logs", self.logs) from None
            self.text, self.source, self.too_large = found.text, found.source, found.too_large
            is_whole = bool(found.text) or found.too_large or found.is_complete
        if self.awaits_grading and is_whole:
            self.unscored = self.detail = None
        return self.text


class Batch(NamedTuple):
    """A share of the work, which can be pickled and sent to another process.

    `size` is about its bytes, and `group` the job or file that it is from. `read` takes the suite's ids.
    While it reads, `passed_over` gathers the files that were no answers of their own.
    """

    size: int
    group: str
    read: Callable[[Container[str]], Iterable[SavedAnswer]]
    passed_over: Sequence[str] = ()


def unreadable(origin: str, detail: str, scenario_id: str = "", run: Run | None = None) -> SavedAnswer:
    return SavedAnswer(scenario_id, run or Run(), origin, unscored="unreadable_record", detail=detail)

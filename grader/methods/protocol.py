"""What a scoring method is: a subclass of `Scenario`, in a module of its own, with a line in `table`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, NamedTuple
from zlib import crc32

from grader.answers.values import to_json
from grader.grades import Check, Grade, LeftOut
from grader.loading.folder import ScenarioFolder
from grader.signature import Settings, Signature

if TYPE_CHECKING:
    from grader.text.matching import Concept

MOST_CHECKS = 1000


class WrongAnswer(NamedTuple):
    """An answer that must not pass. Unless it `earns_nothing`, it may earn a part of the reward."""

    name: str
    text: str
    earns_nothing: bool = False


class Scenario(ABC):
    """A question and its gold, with the method that scores answers to it.

    A method gives its `name`, `holds_answer` and `score`, and overrides what else differs for it. It reads
    its settings in `__init__`, and raises ScenarioError for those that it cannot score by.
    """

    name: ClassVar[str]
    """The method's name, which is also its tasks' default category."""
    instruction = (
        "Write your final answer, in the format that the question asks for and with nothing else, to\n"
        "`/logs/artifacts/answer.json`.\n"
    )
    """What a task tells the agent after the question."""
    mode: str | None = None
    """The key that an answer must stand under, for a method with a mode gate."""
    required: tuple[Concept, ...] = ()
    optional: tuple[Concept, ...] = ()
    """The concepts that the rubric lists, for a method that matches them."""

    def __init__(self, folder: ScenarioFolder) -> None:
        self.id = folder.id
        self.question = folder.question
        self.scoring_method = folder.scoring_method
        self.gold = folder.gold
        self.gold_text = folder.gold_text
        self.reply = folder.gold
        """What the gold says, without any key that only wraps it."""

    @classmethod
    def claims(cls, folder: ScenarioFolder) -> bool:
        """Whether this is the scenario's method, where several share a `scoring_method`."""
        return True

    @abstractmethod
    def holds_answer(self, message: str) -> bool:
        """Whether a message of a trajectory clearly offers an answer, right or wrong."""

    @abstractmethod
    def score(self, answer: str, settings: Settings) -> Grade:
        """Grade any text within the size limit, without raising. An empty text earns 0."""

    def scored_by(self) -> object:
        """All but the gold that can change a grade, as plain values."""
        return None

    def signature(self, settings: Settings) -> Signature:
        return Signature.of(settings)

    def scored_concepts(self, rule: str) -> tuple[Concept, ...]:
        """The concepts that count under a rule."""
        return self.required

    def wrong_answers(self, settings: Settings) -> list[WrongAnswer]:
        """What `verify` hands in, beside no answer and the gold."""
        return [WrongAnswer("a wrong answer", '{"abstain": "Declined, whatever was asked."}')]

    def warnings(self, settings: Settings) -> Iterator[tuple[str, str]]:
        """The code and message of each thing that `check` should say about this method's settings."""
        yield from ()

    @cached_property
    def digest(self) -> str:
        """Of what is scored, not of the files: reformatting them or editing a note changes nothing."""
        return f"{crc32(ascii((to_json(self.gold), self.scored_by())).encode()):08x}"

    def grade_of(
        self,
        settings: Settings,
        score: float,
        passed: bool,
        checks: Sequence[Check],
        reason: str = "graded",
        precision: float | None = None,
        recall: float | None = None,
    ) -> Grade:
        """The grade for a score that nothing guards. With a precision and a recall, the score is their F1."""
        kept, left_out = _bounded(checks)
        return Grade(
            scenario_id=self.id,
            rule=self.name,
            score=score,
            passed=passed,
            reason=reason,
            guarded=score,
            signature=self.signature(settings),
            rubric=self.digest,
            checks=kept,
            precision=precision,
            recall=recall,
            f1=None if precision is None else score,
            left_out=left_out,
        )


def _bounded(checks: Sequence[Check]) -> tuple[tuple[Check, ...], LeftOut | None]:
    """A grade keeps only so many checks, the failed ones first."""
    if len(checks) <= MOST_CHECKS:
        return tuple(checks), None
    ranked = sorted(checks, key=lambda check: check.held)
    held = sum(check.held for check in ranked[MOST_CHECKS:])
    return tuple(ranked[:MOST_CHECKS]), LeftOut(held, len(checks) - MOST_CHECKS - held)

"""What a scoring method is: a subclass of `Scenario`, in a module of its own, with a line in `table`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, NamedTuple
from zlib import crc32

from grader.answers.values import to_json
from grader.bounds import reaches
from grader.grades import Grade
from grader.loading.folder import ScenarioFolder
from grader.signature import Settings, Signature

if TYPE_CHECKING:
    from grader.checklist import Checklist
    from grader.text.matching import Concept


class WrongAnswer(NamedTuple):
    """An answer that must not pass. Unless it `earns_nothing`, it may earn a part of the reward."""

    name: str
    text: str
    earns_nothing: bool = False


class IdleAnswer(NamedTuple):
    """An answer that takes no work, and the warning of `check` if it passes."""

    text: str
    code: str
    message: str


class Scenario(ABC):
    """A question and its gold, with the method that scores answers to it.

    A method gives its `name`, `holds_answer` and `score`, and overrides what else differs for it. It reads
    its settings in `__init__`, and raises ScenarioError for those that it cannot score by.
    """

    name: ClassVar[str]
    """The method's name, which is also its tasks' default category."""
    answer_format = ""
    """What an answer must look like, where the question may not say. It speaks of no file."""
    delivery = (
        "Write your final answer, in the format that the question asks for and with nothing else, to\n"
        "`/logs/artifacts/answer.json`.\n"
    )
    """How a task's agent hands in its answer."""
    reads: tuple[str, ...] = ()
    """The settings of the meta file and the rubric that this method scores by."""
    mode: str | None = None
    """The key that an answer must stand under, for a method with a mode gate."""
    required: tuple[Concept, ...] = ()
    optional: tuple[Concept, ...] = ()
    forbidden: tuple[Concept, ...] = ()
    """The concepts that the rubric lists, for a method that matches them."""

    def __init__(self, folder: ScenarioFolder) -> None:
        self.id = folder.id
        self.question = folder.question
        self.scoring_method = folder.scoring_method
        self.gold = folder.gold
        self.gold_text = folder.gold_text
        self.reply = folder.gold
        """What the gold says, without any key that only wraps it."""
        self.right_answer = folder.gold_text
        """What the oracle hands in."""
        self.unread_settings = folder.settings_beyond(self.reads)

    @property
    def instruction(self) -> str:
        """What a task tells the agent after the question."""
        return f"{self.answer_format} {self.delivery}".lstrip()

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

    def score_alone(self, answer: str, settings: Settings) -> float:
        """The grade's `score`, which a method may get with less work."""
        return self.score(answer, settings).score

    def scored_by(self) -> object:
        """All but the gold that can change a grade, as plain values."""
        return None

    def signature(self, settings: Settings) -> Signature:
        """Names what is applied, which is none of the maintainer's settings unless a method says so."""
        return Signature(self.name)

    def scored_concepts(self, rule: str) -> tuple[Concept, ...]:
        """The concepts that count under a rule."""
        return self.required

    def wrong_answers(self, settings: Settings) -> list[WrongAnswer]:
        """What `verify` hands in, beside no answer and the gold."""
        return [WrongAnswer("a wrong answer", '{"abstain": "Declined, whatever was asked."}')]

    def idle_answers(self) -> list[IdleAnswer]:
        """What `check` tries, to find settings that pay for no work."""
        return []

    def warnings(self, settings: Settings) -> Iterator[tuple[str, str]]:
        """The code and message of each thing that `check` should say about this method's settings."""
        for setting in self.unread_settings:
            yield "unused-setting", f"{setting} plays no part in this scenario's score. Remove it."
        for text, code, message in self.idle_answers():
            if self.score(text, settings).passed:
                yield code, message

    @cached_property
    def digest(self) -> str:
        """Of what is scored, not of the files: reformatting them or editing a note changes nothing."""
        return f"{crc32(ascii((to_json(self.gold), self.scored_by())).encode()):08x}"

    def grade_of(
        self,
        settings: Settings,
        checklist: Checklist,
        reason: str = "graded",
        score: float | None = None,
        pass_mark: float = 1,
    ) -> Grade:
        """The grade for a list of values, whose score is their F1 unless one is given.

        With any reason but `graded`, the answer earns 0 and does not pass.
        """
        is_f1, is_graded = score is None, reason == "graded"
        score = (checklist.f1 if score is None else score) * is_graded
        checks, left_out = checklist.kept()
        return Grade(
            scenario_id=self.id,
            rule=self.name,
            score=score,
            passed=is_graded and reaches(score, pass_mark),
            reason=reason,
            guarded=score,
            signature=self.signature(settings),
            rubric=self.digest,
            checks=checks,
            precision=checklist.precision * is_graded if is_f1 else None,
            recall=checklist.recall * is_graded if is_f1 else None,
            f1=score if is_f1 else None,
            left_out=left_out,
        )

"""What comes of one saved answer."""

from msgspec import Struct

from grader.grades import Check, Flag, Grade
from harbor_tasks.sources.grade_json import Rate
from harbor_tasks.sources.saved import BareGrade, SavedAnswer
from harbor_tasks.verdicts.entries import Verdict

LOSS_REASONS = ("missed_concepts", "wrong_values", "not_recorded")
DISAGREEMENTS = ("false_pass", "false_fail")
UNCATEGORISED = "uncategorised"
REWORDED = "The question has been edited since this answer was given."


class Before(Struct, frozen=True, gc=False):
    """The earlier score that a new one is compared with."""

    score: Rate
    passed: bool


class Result(Struct, gc=False):
    """A saved answer with its grade.

    `scored` is None for an unscored answer, and `reason` and `detail` then say why. `group` is the job or
    file that the answer is from. `change` says why the score or the pass differs from `before`.
    """

    saved: SavedAnswer
    group: str
    scored: Grade | BareGrade | None
    reason: str | None
    category: str | None
    question: str | None = None
    detail: str | None = None
    before: Before | None = None
    change: str | None = None
    answer_id: str | None = None
    """Set only where the suite has verdicts, of which `verdict` is the one on this answer."""
    verdict: Verdict | None = None

    @property
    def grade(self) -> Grade | None:
        """None also where another scorer left only a score."""
        return self.scored if isinstance(self.scored, Grade) else None

    @property
    def checks(self) -> tuple[Check, ...]:
        return self.scored.checks if isinstance(self.scored, Grade) else ()

    @property
    def flags(self) -> tuple[Flag, ...]:
        return self.scored.flags if isinstance(self.scored, Grade) else ()

    @property
    def missed_concepts(self) -> list[str]:
        """The required concepts that were missed by an answer that got past the mode gate."""
        if self.reason != "graded":
            return []
        return [check.name for check in self.checks if not check.held and check.role == "required"]

    @property
    def loss(self) -> str | None:
        """Why a scored answer lost points: one of LOSS_REASONS, or else its grade's reason."""
        if self.scored is None or self.scored.score == 1:
            return None
        if self.reason != "graded":
            return self.reason or "not_recorded"
        return "missed_concepts" if self.missed_concepts else "wrong_values"

    @property
    def disagreement(self) -> str | None:
        """One of DISAGREEMENTS, where a person judged the answer otherwise than the grader."""
        if self.verdict is None or self.scored is None or self.verdict.correct == self.scored.passed:
            return None
        return "false_pass" if self.scored.passed else "false_fail"

    @property
    def reasons(self) -> list[str]:
        """Every name under which a table counts this answer."""
        names = (self.reason, self.loss, self.disagreement, *(flag.flag for flag in self.flags))
        return [name for name in dict.fromkeys(names) if name]

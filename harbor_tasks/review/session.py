"""One reviewer's way through some answers. Each verdict is saved as it is given."""

from collections.abc import Sequence
from typing import NamedTuple

from grader import Grade
from grader.grading import grade_text
from harbor_tasks.review.sampling import Unjudged
from harbor_tasks.verdicts.entries import Undo, Verdict
from harbor_tasks.verdicts.ledger import Ledger


class Step(NamedTuple):
    """What came of one answer. It has no verdict if it was skipped."""

    answer: Unjudged
    grade: Grade
    verdict: Verdict | None


class Session:
    def __init__(self, answers: Sequence[Unjudged], ledger: Ledger, by: str) -> None:
        self.answers, self.ledger, self._by = answers, ledger, by
        self.steps: list[Step] = []
        self.note = ""
        """Goes with the next verdict."""

    @property
    def current(self) -> Unjudged | None:
        return self.answers[len(self.steps)] if len(self.steps) < len(self.answers) else None

    @property
    def verdicts(self) -> list[Verdict]:
        return [step.verdict for step in self.steps if step.verdict]

    def judge(self, correct: bool | None) -> Step:
        """Give the current answer a verdict, or with None skip it."""
        answer = self.answers[len(self.steps)]
        grade = grade_text(self.ledger.suite.scenario(answer.scenario_id), answer.text, answer.settings)
        verdict = None
        if correct is not None:
            verdict = self.ledger.new_verdict(grade, answer.text, correct, self._by, self.note, answer.draws)
            self.ledger.save([verdict])
        self.steps.append(Step(answer, grade, verdict))
        self.note = ""
        return self.steps[-1]

    def undo(self) -> bool:
        """Go back one answer, and take back its verdict. False at the first."""
        if not self.steps:
            return False
        verdict = self.steps.pop().verdict
        self.note = verdict.note if verdict else ""
        if verdict:
            self.ledger.save([Undo(verdict.answer_id, verdict.when)])
        return True

"""Try forms on the answers that people have judged."""

from collections.abc import Iterable, Sequence
from copy import copy

from grader import Grade, Scenario
from grader.grading import grade_text
from grader.signature import Settings
from grader.text.matching import Form
from harbor_tasks.verdicts.entries import Verdict
from harbor_tasks.verdicts.regressions import regraded

# The position of a required concept, and a form to add to it.
Addition = tuple[int, Form]


class JudgedAnswers:
    """The verdicts on one scenario's answers."""

    def __init__(self, scenario: Scenario, verdicts: Sequence[Verdict], settings: Settings) -> None:
        self._scenario = scenario
        self._settings = settings
        self._wrong = [verdict for verdict in verdicts if not verdict.correct]
        right = [(verdict, self._grade(verdict, scenario)) for verdict in verdicts if verdict.correct]
        self._false_fails = [(verdict, grade) for verdict, grade in right if not grade.passed]

    def passes_a_wrong_one(self, addition: Addition, earlier: Sequence[Addition] = ()) -> bool:
        """Whether an answer judged wrong gains by it and passes, under these settings or its verdict's."""
        if not self._wrong:
            return False
        without, widened = self._widened(earlier), self._widened([*earlier, addition])
        return any(
            (after := grade(verdict, widened)).passed and after.score > grade(verdict, without).score
            for verdict in self._wrong
            for grade in (self._grade, regraded)
        )

    def false_fails_mended(self, addition: Addition, others: Sequence[Addition]) -> int:
        """How many right answers that fail gain by it, and pass with it and the others."""
        if not self._false_fails:
            return 0
        widened, widest = self._widened([addition]), self._widened([addition, *others])
        return sum(
            self._grade(verdict, widened).score > before.score and self._grade(verdict, widest).passed
            for verdict, before in self._false_fails
        )

    def _grade(self, verdict: Verdict, scenario: Scenario) -> Grade:
        return grade_text(scenario, verdict.answer, self._settings)

    def _widened(self, additions: Iterable[Addition]) -> Scenario:
        concepts = list(self._scenario.required)
        for position, form in additions:
            concepts[position] = concepts[position]._replace(forms=(*concepts[position].forms, form))
        widened = copy(self._scenario)
        widened.required = tuple(concepts)
        return widened

"""Verdicts as a rubric's tests."""

from collections.abc import Iterator
from contextlib import suppress

from grader import Grade, Scenario
from grader.grading import grade_text
from grader.signature import Settings, Signature
from grader.text.printable import one_line
from harbor_tasks.verdicts.entries import Verdict
from harbor_tasks.verdicts.ledger import Ledger
from task_generator.audit.findings import Finding, finding


def regraded(verdict: Verdict, scenario: Scenario) -> Grade:
    """A judged answer's grade today, under the settings that it had then."""
    settings = Settings()
    with suppress(ValueError):
        settings = Signature.parse(verdict.signature).settings or settings
    return grade_text(scenario, verdict.answer, settings)


def broken_verdicts(ledger: Ledger) -> Iterator[Finding]:
    """A warning for each verdict that the rubric agreed with, and no longer does."""
    for verdict in ledger.standing().values():
        scenario = ledger.suite.scenario(verdict.scenario_id)
        if verdict.passed == verdict.correct != regraded(verdict, scenario).passed:
            outcome = "right, now fails" if verdict.correct else "wrong, now passes"
            yield finding(
                verdict.scenario_id,
                "verdict-broken",
                f'"{one_line(verdict.answer, 80)}", which {one_line(verdict.by, 40)} judged {outcome}. '
                "Undo that edit of the rubric, or judge the answer again with `review --scenario`.",
            )

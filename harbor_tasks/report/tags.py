"""What an answer can be filtered by: pairs of a facet and a name, such as ("run", "careful")."""

from collections.abc import Iterator

from grader.answers.objects import MODES
from harbor_tasks.analysis.excerpts import Excerpt
from harbor_tasks.results.result import UNCATEGORISED


def tags_of(excerpt: Excerpt) -> Iterator[tuple[str, str]]:
    """Each tag picks the very answers that a figure in the tables counts."""
    result, grade = excerpt.result, excerpt.result.grade
    yield "run", excerpt.run
    yield "scenario", result.saved.scenario_id
    if result.scored is None:
        yield "show", "unscored"
    else:
        yield "show", "passed" if result.scored.passed else "failed"
        yield "category", result.category or UNCATEGORISED
    for reason in result.reasons:
        if reason != "graded":
            yield "reason", reason
    if result.change:
        yield "show", "changed"
    if result.flags:
        yield "show", "flagged"
    if result.verdict and result.scored:
        yield "show", "judged"
    if result.disagreement:
        yield "show", "judged otherwise"
    if grade and grade.expected_mode:
        yield "gold", grade.expected_mode
    if grade and grade.mode_match is not None:
        yield "chose", grade.mode if grade.mode and grade.mode in MODES else "none"
    for concept in result.missed_concepts:
        yield "missed", concept
    for check in result.checks:
        if check.role == "required" and check.held:
            yield form_tag(check.name, str(check.got))


def form_tag(concept: str, form: str) -> tuple[str, str]:
    """The tag of the answers that a form covers a concept in, or would if it were in the rubric."""
    return "form", f"{concept}: {form.casefold()}"

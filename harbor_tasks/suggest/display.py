"""Suggestions as lines for a terminal, and as JSON."""

import re
from collections.abc import Iterator
from typing import Any

from grader.grades import Check
from grader.text.counting import counted
from grader.text.printable import one_line
from harbor_tasks.render.highlight import styled_text
from harbor_tasks.suggest.ranking.suggestions import Suggestion
from harbor_tasks.suggest.survey import Survey, Totals

_MOST_EXCERPTS = 8
_CONTEXT = 40


def as_json(suggestion: Suggestion, survey: Survey) -> dict[str, Any]:
    changed = [(survey.missed[answer], span) for answer, span in suggestion.changes]
    return {
        "scenario_id": suggestion.scenario_id,
        "concept": suggestion.concept,
        "position": suggestion.position,
        "form": suggestion.form,
        "kind": suggestion.kind,
        "answers": suggestion.answers,
        "changes": [
            {"origin": missed.saved.origin, "text": missed.grade.text, "span": span}
            for missed, span in changed
        ],
    }


def suggestion_lines(suggestion: Suggestion, survey: Survey) -> Iterator[str]:
    """The form, those that the concept has, and the answers that it would change."""
    scenario = survey.missed[suggestion.changes[0].answer].scenario
    forms = scenario.required[suggestion.position].forms
    yield (
        f"Scenario {one_line(suggestion.scenario_id)}, {one_line(suggestion.concept)}: "
        f'add "{suggestion.form}" ({suggestion.kind}) to change {counted(suggestion.answers, "answer")}'
    )
    yield f"  has: {one_line(' | '.join(form.text for form in forms))}"
    for answer, span in suggestion.changes[:_MOST_EXCERPTS]:
        saved, _, result = survey.missed[answer]
        yield f"  {_origin(saved.origin)}: {_excerpt(result.text or '', *span)}"
    if suggestion.answers > _MOST_EXCERPTS:
        yield f"  and {suggestion.answers - _MOST_EXCERPTS:,} more, which --json lists"


def unusable_lines(survey: Survey) -> Iterator[str]:
    if total := survey.unusable.total():
        yield f"{total:,} of {counted(total + survey.totals.answers, 'answer')} could not be used:"
    for reason, count in survey.unusable.most_common():
        yield f"  {count:,} {reason}, such as {one_line(survey.first_faults[reason], 600)}"


def comparison_lines(before: Totals, after: Totals) -> Iterator[str]:
    yield f"{'':12}{'before':>8}{'after':>8}"
    yield f"{'pass rate':12}{before.passed / before.answers:8.1%}{after.passed / after.answers:8.1%}"
    yield f"{'mean score':12}{before.score / before.answers:8.3f}{after.score / after.answers:8.3f}"


def _origin(origin: str) -> str:
    """The end of a long path, where its file and line are."""
    return one_line(origin if len(origin) <= _CONTEXT else f"...{origin[-_CONTEXT:]}")


def _excerpt(text: str, start: int, end: int) -> str:
    lead = ("..." if start > _CONTEXT else "") + text[max(0, start - _CONTEXT) : start]
    rest = text[end : end + _CONTEXT] + ("..." if end + _CONTEXT < len(text) else "")
    lead, match, rest = (re.sub(r"\s+", " ", part) for part in (lead, text[start:end][:300], rest))
    return styled_text(lead + match + rest, [Check("", True, span=(len(lead), len(lead + match)))])

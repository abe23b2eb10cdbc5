"""Suggestions for a terminal, and as JSON."""

import re

import click

from grader.grades import Check
from grader.text.counting import counted
from grader.text.printable import one_line
from harbor_tasks.render.formatting import number, percent
from harbor_tasks.render.grid import show_table
from harbor_tasks.render.highlight import styled_text
from harbor_tasks.render.plain_table import Table
from harbor_tasks.suggest.ranking.suggestions import Suggestion
from harbor_tasks.suggest.survey import Survey

_MOST_EXCERPTS = 8
_CONTEXT = 40


def as_json(suggestion: Suggestion, survey: Survey) -> dict[str, object]:
    changed = [(survey.missed[answer], span) for answer, span in suggestion.changes]
    return {
        "scenario_id": suggestion.scenario_id,
        "concept": suggestion.concept,
        "position": suggestion.position,
        "form": suggestion.form,
        "kind": suggestion.kind,
        "similarity": suggestion.similarity,
        "mends": suggestion.mends,
        "answers": suggestion.answers,
        "changes": [
            {"origin": missed.saved.origin, "text": missed.grade.text, "span": span}
            for missed, span in changed
        ],
    }


def show_warnings(survey: Survey) -> None:
    """On standard error: the verdicts and answers that could not be used."""
    for note in survey.ledger.notes():
        click.echo(one_line(note, 600), err=True)
    if total := survey.unscored.total():
        click.echo(
            f"{total:,} of {counted(total + survey.graded.total(), 'answer')} could not be used:", err=True
        )
    for reason, count in survey.unscored.most_common():
        first = survey.first_unscored[reason]
        example = one_line(f"{first.saved.origin}: {first.detail or ''}", 600)
        click.echo(f"  {count:,} {reason.replace('_', ' ')}, such as {example}", err=True)


def show_counts(suggestions: list[Suggestion], survey: Survey) -> None:
    answers = survey.graded.total()
    right_mode = "" if survey.settings.ignore_mode else "had the right mode and "
    click.echo(
        f"{counted(len(suggestions), 'suggestion')} from {counted(answers, 'answer')}, "
        f"of which {len(survey.missed):,} {right_mode}missed a required concept."
    )
    if survey.graded["not_an_object"] * 2 > answers:
        click.echo("Most answers hold no JSON object. To read them as prose, add --ignore-mode.")


def show_suggestion(suggestion: Suggestion, survey: Survey) -> None:
    """The form, those that the concept has, and the answers that it would change."""
    forms = survey.suite.scenario(suggestion.scenario_id).required[suggestion.position].forms
    similarity = "" if suggestion.similarity is None else f", similarity {suggestion.similarity:.2f}"
    mends = f" and mend {counted(suggestion.mends, 'false fail')}" if suggestion.mends else ""
    click.echo(
        f"\nScenario {one_line(suggestion.scenario_id)}, {one_line(suggestion.concept)}: "
        f'add "{suggestion.form}" ({suggestion.kind}{similarity}) '
        f"to change {counted(suggestion.answers, 'answer')}{mends}"
    )
    click.echo(f"  has: {one_line(' | '.join(form.text for form in forms))}")
    for answer, span in suggestion.changes[:_MOST_EXCERPTS]:
        saved, grade = survey.missed[answer]
        click.echo(f"  {_origin(saved.origin)}: {_excerpt(grade.text or '', *span)}")
    if suggestion.answers > _MOST_EXCERPTS:
        click.echo(f"  and {suggestion.answers - _MOST_EXCERPTS:,} more, which --json lists")


def show_effect(added: list[Suggestion], survey: Survey) -> None:
    edited = {suggestion.scenario_id for suggestion in added}
    both, answers = (survey.earnings, survey.earnings_after_editing(edited)), survey.graded.total()
    rows = [
        ["pass rate", *(percent(one.passes / answers) for one in both)],
        ["mean score", *(number(one.score / answers) for one in both)],
    ]
    title = f"Added {counted(len(added), 'form')} to {counted(len(edited), 'rubric')}."
    note = "Generated tasks keep the old rubrics until you run `harbor-tasks generate` again."
    click.echo()
    show_table(Table(title, ["", "before", "after"], rows, note if added else ""))


def _origin(origin: str) -> str:
    """The end of a long path, where its file and line are."""
    return one_line(origin if len(origin) <= _CONTEXT else f"...{origin[-_CONTEXT:]}")


def _excerpt(text: str, start: int, end: int) -> str:
    lead = ("..." if start > _CONTEXT else "") + text[max(0, start - _CONTEXT) : start]
    rest = text[end : end + _CONTEXT] + ("..." if end + _CONTEXT < len(text) else "")
    lead, match, rest = (re.sub(r"\s+", " ", part) for part in (lead, text[start:end][:300], rest))
    return styled_text(lead + match + rest, [Check("", True, span=(len(lead), len(lead + match)))])

"""Show suggestions, and with `--apply` ask about each."""

import json
import sys
from collections.abc import Callable
from functools import partial

import click

from grader.errors import InputError
from grader.text.counting import counted
from grader.text.files import decode
from harbor_tasks.suggest import display
from harbor_tasks.suggest.editing.rubric_file import add_form
from harbor_tasks.suggest.ranking.suggestions import Suggestion
from harbor_tasks.suggest.survey import Survey

_REPLIES = {"y": True, "yes": True, "n": False, "no": False, "": False, "q": None, "quit": None}


def offer(survey: Survey, *, apply: bool, as_json: bool) -> None:
    """With `as_json`, all that is meant for a person goes to standard error."""
    for line in display.unusable_lines(survey):
        click.echo(line, err=True)
    if not survey.totals.answers:
        raise InputError("No answer could be graded. Name saved answers to this suite's scenarios.")
    say = partial(click.echo, err=as_json)
    suggestions = survey.suggestions()
    say(
        f"{counted(len(suggestions), 'suggestion')} from {counted(survey.totals.answers, 'answer')}, "
        f"of which {len(survey.missed):,} had the right mode and missed a required concept."
    )
    if as_json:
        click.echo(json.dumps([display.as_json(one, survey) for one in suggestions], indent=2))
    if apply and suggestions:
        _apply(suggestions, survey, say)
    elif suggestions and not as_json:
        for suggestion in suggestions:
            say("\n".join(["", *display.suggestion_lines(suggestion, survey)]))
        say("\nRun this again with --apply to choose which to add.")


def _apply(suggestions: list[Suggestion], survey: Survey, say: Callable[..., None]) -> None:
    """Each form is saved as it is accepted, so stopping early loses none."""
    added: list[Suggestion] = []
    try:
        for number, suggestion in enumerate(suggestions, 1):
            say("\n".join(["", *display.suggestion_lines(suggestion, survey)]))
            reply = _ask(f"Add it? ({number} of {len(suggestions)}) [y/N/q] ", say)
            if reply is None:
                say(f"Stopped, with {counted(len(suggestions) + 1 - number, 'suggestion')} not reviewed.")
                break
            if reply:
                add_form(survey.suite.folder(suggestion.scenario_id), suggestion)
                added.append(suggestion)
    finally:
        edited = {suggestion.scenario_id for suggestion in added}
        say(f"\nAdded {counted(len(added), 'form')} to {counted(len(edited), 'rubric')}.")
        say("\n".join(display.comparison_lines(survey.totals, survey.totals_after_editing(edited))))
        if added:
            say("Generated tasks keep the old rubrics until you run `harbor-tasks generate` again.")


def _ask(question: str, say: Callable[..., None]) -> bool | None:
    """Yes, no, or None to stop. Unlike click.confirm, this tells the end of input from Ctrl-C."""
    while True:
        say(question, nl=False)
        line = sys.stdin.buffer.readline() if sys.stdin else b""
        reply = decode(line, "replace").strip().lower()
        if not line or not sys.stdin.isatty():
            say(reply if reply in _REPLIES else "")
        if not line or reply in _REPLIES:
            return _REPLIES[reply] if line else None
        say("Answer y to add it, n to skip it or q to stop.")

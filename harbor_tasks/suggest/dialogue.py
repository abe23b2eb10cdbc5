"""Ask about each suggestion, and add those that are accepted."""

import sys

import click

from grader.text.counting import counted
from grader.text.files import decode
from harbor_tasks.suggest import display
from harbor_tasks.suggest.editing.rubric_file import add_form
from harbor_tasks.suggest.ranking.suggestions import Suggestion
from harbor_tasks.suggest.survey import Survey

_REPLIES = {"y": True, "yes": True, "n": False, "no": False, "": False, "q": None, "quit": None}


def offer(suggestions: list[Suggestion], survey: Survey) -> None:
    """Each form is saved as it is accepted, so stopping early loses none."""
    added: list[Suggestion] = []
    try:
        for number, suggestion in enumerate(suggestions, 1):
            display.show_suggestion(suggestion, survey)
            reply = _ask(f"Add it? ({number} of {len(suggestions)}) [y/N/q] ")
            if reply is None:
                click.echo(f"Stopped, with {counted(len(suggestions) + 1 - number, 'suggestion')} left.")
                break
            if reply:
                add_form(survey.suite.folder(suggestion.scenario_id), suggestion)
                added.append(suggestion)
    finally:
        display.show_effect(added, survey)


def _ask(question: str) -> bool | None:
    """Yes, no, or None to stop. Unlike click.confirm, this tells the end of input from Ctrl-C."""
    while True:
        click.echo(question, nl=False)
        line = sys.stdin.buffer.readline() if sys.stdin else b""
        reply = decode(line, "replace").strip().lower()
        if not line or not sys.stdin.isatty():
            click.echo(reply if reply in _REPLIES else "")
        if not line or reply in _REPLIES:
            return _REPLIES[reply] if line else None
        click.echo("Answer y to add it, n to skip it or q to stop.")

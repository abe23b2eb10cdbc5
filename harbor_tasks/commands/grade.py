"""`harbor-tasks grade`."""

import json
from pathlib import Path
from typing import BinaryIO

import click

from harbor_tasks.commands import options


@click.command("grade")
@options.scenario_dir
@click.argument("file", type=click.Path(allow_dash=True), default="-")
@options.rule
@options.threshold
@click.option("--ignore-mode", is_flag=True, help="Score prose: look for the concepts in the whole text.")
@options.as_json
def command(
    scenario_dir: Path, file: str, rule: str, threshold: float, ignore_mode: bool, as_json: bool
) -> None:
    """Score one answer and show why.

    The answer is the text of FILE, or standard input.
    """
    from grader import grade, load_scenario
    from grader.explain import explanation
    from grader.text.files import ANSWER_READ_LIMIT, decode
    from harbor_tasks.render.highlight import styled_text

    scenario = load_scenario(scenario_dir)
    stream: BinaryIO
    with click.open_file(file, "rb") as stream:  # type: ignore[assignment]
        answer = decode(stream.read(ANSWER_READ_LIMIT), "replace")
    result = grade(scenario, answer, rule, threshold, ignore_mode=ignore_mode)
    if as_json:
        click.echo(json.dumps(result.to_dict(), indent=2))
        return
    click.echo("\n".join(explanation(result, most_lines=100)))
    if result.reason == "not_an_object" and result.expected_mode:
        click.echo("Note: If it is prose, --ignore-mode scores the whole text by its concepts.", err=True)
    if result.text:
        click.echo(f"\n{styled_text(result.text, result.checks)}")

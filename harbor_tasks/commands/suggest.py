"""`harbor-tasks suggest`."""

import sys
from contextlib import nullcontext, redirect_stdout
from pathlib import Path

import click

from grader.errors import InputError
from grader.signature import Settings
from harbor_tasks.commands import options
from harbor_tasks.suggest.defaults import DEFAULT_MODEL, DEFAULT_SIMILARITY


@click.command("suggest")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@options.scenario_root
@options.rule
@options.threshold
@click.option("--ignore-mode", is_flag=True, help="Read each answer's whole text, under any key or none.")
@click.option("--semantic", is_flag=True, help="Also propose phrases that are close in meaning, by a model.")
@click.option(
    "--model",
    metavar="NAME|FOLDER",
    help=f"The ONNX embedding model, on Hugging Face or here. Implies --semantic. [default: {DEFAULT_MODEL}]",
)
@click.option(
    "--similarity",
    type=options.threshold_value,
    metavar="0..1",
    default=DEFAULT_SIMILARITY,
    show_default=True,
    help="The least similarity that --semantic proposes.",
)
@click.option("--apply", is_flag=True, help="Ask about each form, and add the accepted ones to the rubrics.")
@options.as_json
def command(
    sources: tuple[Path, ...],
    scenario_root: Path,
    rule: str,
    threshold: float,
    ignore_mode: bool,
    semantic: bool,
    model: str | None,
    similarity: float,
    apply: bool,
    as_json: bool,
) -> None:
    """Propose forms that saved answers used and the rubric lacks.

    A SOURCE is a Harbor job or trial, a run record, a sheet (.csv, .xlsx or .jsonl), or a folder of them.
    """
    from harbor_tasks.json_text import json_bytes
    from harbor_tasks.render.progress import progress
    from harbor_tasks.sources import discover
    from harbor_tasks.suggest import dialogue, display
    from harbor_tasks.suggest.proposers.meaning import by_meaning
    from harbor_tasks.suggest.survey import Survey
    from task_generator.suite.scenarios import Suite

    if rule == "extracted":
        raise click.UsageError("--rule extracted ignores rubrics, so no form can help. Use recall or f1.")
    suite, found = Suite(scenario_root), discover(sources)
    with by_meaning(model or DEFAULT_MODEL, similarity) if semantic or model else nullcontext() as meaning:
        survey = Survey(found, suite, Settings(rule, threshold, ignore_mode=ignore_mode))
        display.show_warnings(survey)
        if not survey.graded:
            raise InputError("No answer could be graded. Name saved answers to this suite's scenarios.")
        with progress("Looking for forms", len(survey.missed)) as advance:
            suggestions = survey.suggester.suggestions(meaning, advance)
    if as_json:
        click.echo(json_bytes([display.as_json(one, survey) for one in suggestions], indent=2))
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        display.show_counts(suggestions, survey)
        if apply and suggestions:
            dialogue.offer(suggestions, survey)
        elif suggestions and not as_json:
            for suggestion in suggestions:
                display.show_suggestion(suggestion, survey)
            click.echo("\nRun this again with --apply to choose which to add.")

"""Options that several commands share."""

import os
from pathlib import Path

import click

from grader.signature import DEFAULT_RULE, DEFAULT_THRESHOLD, RULES

FOLDER = click.Path(file_okay=False, path_type=Path)
RULE = click.Choice(RULES)


def threshold_value(text: str) -> float:
    """Read a pass mark. Unlike click.FloatRange, this refuses `nan`."""
    if not 0 <= (value := float(text)) <= 1:
        raise ValueError(f"{text} is not between 0 and 1.")
    return value


def use_saved_options(context: click.Context, _parameter: click.Parameter, root: Path | None) -> Path | None:
    """Make the options in a suite's `harbor-tasks.toml` the command's defaults, so that a flag still wins.

    This is the callback of an eager parameter, which click reads before the others.
    """
    if root is not None:
        from task_generator.suite.saved_options import read_saved_options

        saved = read_saved_options(root).by_flag()
        context.default_map = {
            parameter.name: saved[flag]
            for parameter in context.command.params
            for flag in parameter.opts
            if flag in saved and parameter.name
        }
    return root


def _use_options_of_its_suite(context: click.Context, parameter: click.Parameter, folder: Path) -> Path:
    use_saved_options(context, parameter, Path(os.path.normpath(folder / os.pardir)))
    return folder


scenario_root = click.option(
    "-s",
    "--scenario-root",
    type=FOLDER,
    required=True,
    is_eager=True,
    callback=use_saved_options,
    help="The suite: a folder of scenario_<id> folders. Its harbor-tasks.toml may hold other options.",
)
scenario_dir = click.argument(
    "scenario_dir", type=click.Path(path_type=Path), is_eager=True, callback=_use_options_of_its_suite
)
rule = click.option(
    "--rule", type=RULE, default=DEFAULT_RULE, show_default=True, help="How CAR answers score."
)
threshold = click.option(
    "--threshold",
    type=threshold_value,
    metavar="0..1",
    default=DEFAULT_THRESHOLD,
    show_default=True,
    help="The lowest recall that passes.",
)
# For saved answers, which keep the settings recorded with them unless these say otherwise.
new_rule = click.option("--rule", type=RULE, help="[default: the recorded one, else recall]")
new_threshold = click.option(
    "--threshold", type=threshold_value, metavar="0..1", help="[default: the recorded one, else 0.5]"
)
new_ignore_mode = click.option(
    "--ignore-mode/--no-ignore-mode",
    default=None,
    help="Score prose: look for the concepts in the whole text. [default: as recorded, else no]",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON alone on standard output.")
full = click.option("--full", is_flag=True, help="Print everything, and not just one screen.")
scenarios = click.option(
    "--scenario", "scenarios", multiple=True, metavar="ID", help="Only this scenario. May be repeated."
)

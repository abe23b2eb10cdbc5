"""Options that several commands share."""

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


scenario_root = click.option(
    "-s", "--scenario-root", type=FOLDER, required=True, help="The suite: a folder of scenario_<id> folders."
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
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON alone on standard output.")

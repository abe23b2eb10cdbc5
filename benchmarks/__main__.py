"""`make bench`, or `make bench ARGS="rescoring jobs"`: print timings as a Markdown table."""

import os
import platform
import random
import tempfile
from pathlib import Path

import click

from benchmarks import containers, growth, paths, peers
from benchmarks.inputs import Inputs
from benchmarks.timing import HEADING

USUAL = (paths.one_answer, paths.rescoring, paths.generating, paths.jobs, paths.others)
GROUPS = {
    group.__name__: group
    for group in (*USUAL, growth.growth, growth.degenerate, containers.containers, peers.peers)
}


@click.command()
@click.argument("groups", nargs=-1, type=click.Choice([*GROUPS, "all"]))
@click.option(
    "--seed", type=int, default=lambda: random.randrange(10**6), help="[default: a new one each time]"
)
def main(groups: tuple[str, ...], seed: int) -> None:
    """With no group named, time the paths that need no Docker and no peer, at their usual sizes."""
    names = list(GROUPS) if "all" in groups else groups or [group.__name__ for group in USUAL]
    click.echo(
        f"Seed {seed}; Python {platform.python_version()}; {os.cpu_count()} cores, {platform.machine()}\n"
    )
    click.echo(HEADING)
    with tempfile.TemporaryDirectory(prefix="harbor-tasks-bench-") as folder:
        inputs = Inputs(Path(folder), seed)
        for name in names:
            for measurement in GROUPS[name](inputs):
                click.echo(measurement.row())


main()

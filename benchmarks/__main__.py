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

USUAL = (paths.one_answer, paths.rescoring, paths.generating, paths.jobs, paths.others, paths.reviewing)
GROUPS = {
    group.__name__: group
    for group in (*USUAL, growth.growth, growth.degenerate, containers.containers, peers.peers)
}


@click.command()
@click.argument("groups", nargs=-1, type=click.Choice([*GROUPS, "all"]))
@click.option(
    "--seed", type=int, default=lambda: random.randrange(10**6), help="[default: a new one each time]"
)
@click.option(
    "--texts",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Make answers from the `text` fields of this JSON Lines file.  [default: the example answers]",
)
def main(groups: tuple[str, ...], seed: int, texts: Path | None) -> None:
    """With no group named, time the paths that need no Docker and no peer, at their usual sizes."""
    names = list(GROUPS) if "all" in groups else groups or [group.__name__ for group in USUAL]
    click.echo(
        f"Seed {seed}; Python {platform.python_version()}; {os.cpu_count()} cores, {platform.machine()}\n"
    )
    click.echo(HEADING)
    with tempfile.TemporaryDirectory(prefix="harbor-tasks-bench-") as folder:
        inputs = Inputs(Path(folder), seed, texts)
        for name in names:
            for measurement in GROUPS[name](inputs):
                click.echo(measurement.row())


main()

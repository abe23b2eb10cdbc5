"""Print the quality figures that the manual states."""

from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.quality import finding, guarding, judged_rates, suggestions
from benchmarks.quality.data import Data

# A part takes the data and a seed, and gives a label and its figures for each line.
PARTS: dict[str, Callable[[Data, int], Iterable[tuple[str, str]]]] = {
    "finding": finding.measure,
    "guard": guarding.measure,
    "suggestions": suggestions.measure,
    "semantic": suggestions.measure_semantic,
    "verdicts": judged_rates.measure,
}


@click.command()
@click.argument("data_dir", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--seed", default=0, show_default=True, help="Seed of all that is drawn at random.")
def main(data_dir: Path, parts: tuple[str, ...], seed: int) -> None:
    """Measure the named parts, or all of them, on the public data in DATA_DIR."""
    for part in parts or PARTS:
        with TemporaryDirectory() as scratch:
            for label, figures in PARTS[part](Data(data_dir, Path(scratch)), seed):
                click.echo(f"{label}: {figures}")


if __name__ == "__main__":
    main()

"""Print the quality figures that the manual states."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.quality import guarding, suggestions
from benchmarks.quality.data import FILES, Data


@click.command()
@click.argument("data_dir", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--seed", default=0, show_default=True, help="Seed of the piles, echoes and filler.")
def main(data_dir: Path, seed: int) -> None:
    """Measure the guarded score and `suggest` on the public data in DATA_DIR."""
    if missing := [name for name in FILES if not (data_dir / name).is_file()]:
        raise click.ClickException(f"{data_dir} lacks {', '.join(missing)}. docs/guarded.md describes them.")
    with TemporaryDirectory() as scratch:
        for label, figures in guarding.measure(Data(data_dir, Path(scratch)), seed):
            click.echo(f"{label}: {figures}")
    for label, figures in suggestions.measure(data_dir):
        click.echo(f"{label}: {figures}")


if __name__ == "__main__":
    main()

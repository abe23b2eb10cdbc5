"""Read saved answers: Harbor jobs, run records, JSON Lines and CSV."""

import os
from collections.abc import Iterable, Iterator

from harbor_tasks.sources.discovery import discover
from harbor_tasks.sources.reading import Sources
from harbor_tasks.sources.saved import SavedAnswer

__all__ = ["SavedAnswer", "Sources", "discover", "read_answers"]


def read_answers(paths: Iterable[str | os.PathLike[str]]) -> Iterator[SavedAnswer]:
    """Every answer under `paths`, in order, with those that cannot be scored."""
    for batch in discover(paths).batches():
        yield from batch.read()

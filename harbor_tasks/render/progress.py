"""A progress bar on standard error, for terminals alone."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

_SECONDS_BETWEEN_FRAMES = 0.1


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yield a function that advances the bar. rich loads only if someone is watching."""
    if not sys.stderr.isatty():
        yield lambda _steps: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # No refresh thread: worker processes may be forked while the bar is up.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task(label, total=total or None)
        bar.refresh()
        drawn = monotonic()

        def advance(steps: int) -> None:
            nonlocal drawn
            bar.advance(task, steps)
            if monotonic() - drawn > _SECONDS_BETWEEN_FRAMES:
                bar.refresh()
                drawn = monotonic()

        yield advance

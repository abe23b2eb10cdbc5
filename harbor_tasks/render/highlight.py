"""Cut a graded text at its matches, so that they can be highlighted."""

from collections.abc import Iterable, Iterator

import click

from grader.grades import Check
from grader.text.printable import printable


def segments(text: str, checks: Iterable[Check]) -> Iterator[tuple[str, bool]]:
    """Yield each stretch of the text with whether it is a match. Overlapping matches run together."""
    done = 0
    for start, end in sorted(check.span for check in checks if check.span):
        if end > done:
            yield text[done:start], False
            yield text[max(start, done) : end], True
            done = end
    yield text[done:], False


def styled_text(text: str, checks: Iterable[Check]) -> str:
    """The text for a terminal. Brackets mark the matches too, so that they survive a pipe."""
    return "".join(
        click.style(f"[{printable(part)}]", bold=True, reverse=True) if is_match else printable(part)
        for part, is_match in segments(text, checks)
    )

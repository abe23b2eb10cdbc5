"""Cut a graded text at its matches, so that they can be highlighted."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import click

from grader.text.printable import printable

Concepts = Sequence[Mapping[str, Any]] | None


def segments(text: str, concepts: Concepts) -> Iterator[tuple[str, bool]]:
    """Yield each stretch of the text with whether it is a match. Overlapping matches run together."""
    done = 0
    for start, end in sorted(concept["span"] for concept in concepts or () if concept["span"]):
        if end > done:
            yield text[done:start], False
            yield text[max(start, done) : end], True
            done = end
    yield text[done:], False


def styled_text(text: str, concepts: Concepts) -> str:
    """The text for a terminal. Brackets mark the matches too, so that they survive a pipe."""
    return "".join(
        click.style(f"[{printable(part)}]", bold=True, reverse=True) if is_match else printable(part)
        for part, is_match in segments(text, concepts)
    )

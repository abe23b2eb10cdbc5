"""Show the structure that the searched text has lost, and quote a text as evidence."""

from __future__ import annotations

from grader.answers.values import Object, children, searchable_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def laid_out(value: object) -> str:
    """The searched text, at the same offsets, with a line for each item and a tab after each key."""
    return str(value) if isinstance(value, str) else "".join(_pieces(value, "\n", is_row=False))[:-1]


def _pieces(value: object, ending: str, is_row: bool) -> Iterator[str]:
    if isinstance(value, Object):
        for key, child in value.pairs:
            yield key + ("\t" if child is not None and not children(child) else "\n")
            yield from _pieces(child, "\n", is_row=False)
    elif isinstance(value, list):
        for number, child in enumerate(value, 1):
            yield from _pieces(child, "\t" if is_row and number < len(value) else "\n", is_row=True)
    elif value is not None:
        yield searchable_text(value) + ending


def quoted(text: str, most: int = 70) -> str:
    text = " ".join(text[: 4 * most].split())
    return f'"{text}"' if len(text) <= most else f'"{text[:most].rstrip()}..."'

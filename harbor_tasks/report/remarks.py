"""Sentences for the page, in which some words are set apart. The `sentence` macro draws them."""

from typing import Literal, NamedTuple


class Styled(NamedTuple):
    """Words that are set as a run's name, as code, or as a link."""

    text: str
    element: Literal["b", "code", "a"]
    address: str | None = None


Phrase = list[str | Styled]


class Remark(NamedTuple):
    words: Phrase
    is_warning: bool = False


def with_code(note: str) -> Phrase:
    """The words of a note, with what stands between backticks set as code."""
    return [Styled(part, "code") if at % 2 else part for at, part in enumerate(note.split("`"))]


def run_name(run: str) -> Styled:
    return Styled(run, "b")


def linked(text: str, address: str) -> Styled:
    return Styled(text, "a", address)

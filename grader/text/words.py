"""Cut a text into the words that concepts are matched against, keeping track of where each came from."""

from __future__ import annotations

import re

# Stands in for a thousands comma at its word's end, so that offsets hold. `str.split` reads it as a space.
FILLER = "\x1c"

_KEPT = b"abcdefghijklmnopqrstuvwxyz0123456789-.,"
_LOWER_OR_SPACE = bytes([byte if byte > 127 or byte in _KEPT else 32 for byte in bytes(range(256)).lower()])
# Any hyphen, point or comma but a minus sign, a decimal point and what may be a thousands comma.
# Three patterns that each start with one character are twice as quick as their union.
_HYPHEN = re.compile(r"-(?!(?<=[ .,]-)\.?\d)")
_POINT = re.compile(r"\.(?!(?<=[\d ,-]\.)\d)")
_COMMA = re.compile(r",(?!(?<=\d,)\d{3}(?!\d))")


class Words:
    """A text, folded for matching.

    `canvas` is the text in lower case with spaces for separators and one more at each end.
    """

    __slots__ = ("_joined", "_shifts", "canvas", "text", "vocabulary", "words")

    def __init__(self, text: str) -> None:
        self.text = text
        self._shifts: list[tuple[int, int, int, int]] = []
        self._joined = ""
        if not text.isascii():
            from grader.text.folding import fold

            text, self._shifts = fold(text)
        canvas = f" {text} ".encode().translate(_LOWER_OR_SPACE).decode()
        canvas = _COMMA.sub(" ", _POINT.sub(" ", _HYPHEN.sub(" ", canvas)))
        if "," in canvas:
            canvas = " ".join([_close_thousands(word) if "," in word else word for word in canvas.split(" ")])
        self.canvas = canvas
        self.words = canvas.split()
        self.vocabulary = set(self.words)

    @property
    def joined(self) -> str:
        """The words, with exactly one space around each."""
        self._joined = self._joined or f" {' '.join(self.words)} "
        return self._joined

    def source_span(self, start: int, end: int) -> list[int]:
        """Turn a span of the canvas into a span of the text."""
        if not self._shifts:
            return [start - 1, end - 1]
        from grader.text.folding import unfold_span

        return unfold_span(self._shifts, start - 1, end - 1)


def _close_thousands(word: str) -> str:
    """`1,000` is one number; `2024,100` and `0.5,100` are two."""

    def settle(number: re.Match[str]) -> str:
        is_grouped = 0 < number[0].find(",") <= 3 and word[number.start() - 1 : number.start()] != "."
        return number[0].replace(",", "" if is_grouped else " ")

    return re.sub(r"\d[\d,]*", settle, word).ljust(len(word), FILLER)

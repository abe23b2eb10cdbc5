"""Cut a text into the words that concepts are matched against, keeping track of where each came from."""

from __future__ import annotations

import re
from functools import cache

from grader.text.numbered_lists import without_list_marks

# Stands at a word's end for each comma or zero taken out, so that offsets hold. To `str.split` it is a space.
FILLER = "\x1c"

_KEPT = b"abcdefghijklmnopqrstuvwxyz0123456789-.,"
_LOWER_OR_SPACE = bytes([byte if byte > 127 or byte in _KEPT else 32 for byte in bytes(range(256)).lower()])
# In most texts every hyphen, point and comma only separates words. These tell, and spare the patterns below.
_may_have_minus_or_t = re.compile(r"-[\d.](?:(?<=[ .,]-.)|\dt)").search
_may_have_decimals = re.compile(r"\.\d").search
_may_have_thousands = re.compile(r",\d\d\d").search
# Any hyphen, point or comma but a minus sign, a decimal point and what may be a thousands comma.
_HYPHEN = r"-(?!(?<=[ .,]-)\.?\d)"
_POINT = r"\.(?!(?<=[\d ,-]\.)\d)"
_COMMA = r",(?!(?<=\d,)\d{3}(?!\d))"
_DAY_AND_T = r"-(?<=\d{4}-\d\d-)(\d\d)t(?=\d)"
# Decimals that end in a zero, and the rest of their word.
_CLOSING_ZERO = r"\.(\d*0)(?![\d.])(\S*)"
_compiled = cache(re.compile)


class Words:
    """A text, folded for matching.

    `normalised` is the text in lower case with spaces for separators and one more at each end. A superscript
    digit after a letter may be a power or a footnote's mark: `without_footnotes` is then the second reading.
    """

    __slots__ = ("_joined", "_shifts", "normalised", "text", "vocabulary", "without_footnotes", "words")

    def __init__(self, text: str) -> None:
        self.text = text
        self._shifts: list[tuple[int, int, int, int]] = []
        self._joined = ""
        self.without_footnotes: Words | None = None
        if "\n" in text:
            text = without_list_marks(text)
        if not text.isascii():
            import grader.text.folding as folding

            if (folded := folding.fold_punctuation(text)) is None:
                text, unmarked = folding.without_footnote_marks(text)
                self.without_footnotes = None if unmarked == text else Words(unmarked)
                folded, self._shifts = folding.fold(text)
            text = folded
        self.normalised = normalised = _normalise(text)
        self.words = normalised.split()
        self.vocabulary = set(self.words)

    @property
    def joined(self) -> str:
        """The words, with exactly one space around each."""
        self._joined = self._joined or f" {' '.join(self.words)} "
        return self._joined

    def source_span(self, start: int, end: int) -> list[int]:
        """Turn a span of `normalised` into a span of `text`."""
        if not self._shifts:
            return [start - 1, end - 1]
        from grader.text.folding import unfold_span

        return unfold_span(self._shifts, start - 1, end - 1)


def _normalise(text: str) -> str:
    normalised = f" {text} ".encode().translate(_LOWER_OR_SPACE).decode()
    if "-" in normalised and _may_have_minus_or_t(normalised):
        if "%-" in text:
            return _normalise(text.replace("%-", "% "))
        normalised = _compiled(_HYPHEN).sub(" ", _compiled(_DAY_AND_T).sub(_without_t, normalised))
    else:
        normalised = normalised.replace("-", " ")
    has_decimals = "." in normalised and _may_have_decimals(normalised)
    normalised = _compiled(_POINT).sub(" ", normalised) if has_decimals else normalised.replace(".", " ")
    if "," in normalised and _may_have_thousands(normalised):
        words = _compiled(_COMMA).sub(" ", normalised).split(" ")
        normalised = " ".join([_close_thousands(word) if "," in word else word for word in words])
    else:
        normalised = normalised.replace(",", " ")
    return _compiled(_CLOSING_ZERO).sub(_without_closing_zeros, normalised) if has_decimals else normalised


def _without_t(day: re.Match[str]) -> str:
    return f"-{day[1]} "


def _without_closing_zeros(decimals: re.Match[str]) -> str:
    """`3.50` is `3.5`, and `37.00` is `37`. What has two points, as `10.0.0.10` has, is no number."""
    normalised, point = decimals.string, decimals.start()
    whole, kept = normalised[normalised.rfind(" ", 0, point) + 1 : point], decimals[1].rstrip("0")
    if "." in whole or not (kept or whole[-1:].isdigit()):
        return decimals[0]
    return f"{'.' if kept else ''}{kept}{decimals[2]}".ljust(len(decimals[0]), FILLER)


def _close_thousands(word: str) -> str:
    """`1,000` is one number; `2024,100` and `0.5,100` are two."""

    def settle(number: re.Match[str]) -> str:
        is_grouped = 0 < number[0].find(",") <= 3 and word[number.start() - 1 : number.start()] != "."
        return number[0].replace(",", "" if is_grouped else " ")

    return re.sub(r"\d[\d,]*", settle, word).ljust(len(word), FILLER)

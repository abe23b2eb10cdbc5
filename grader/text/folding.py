"""Fold text beyond ASCII: case, compatibility characters, Latin accents, and scripts without spaces."""

from __future__ import annotations

import re
from functools import lru_cache
from unicodedata import category, name, normalize

_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
_ASCII = bytes(range(128))
_FEW_SIGNS = 16
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_HYPHENS = "\u2010\u2013\u2212"
_DASHES = ("-", "\u2011", *_HYPHENS)
_UNSPACED_SCRIPTS = (
    "CJK",
    "IDEOGRAPHIC",
    "HIRAGANA",
    "KATAKANA",
    "BOPOMOFO",
    "THAI",
    "LAO",
    "KHMER",
    "MYANMAR",
)


def fold_punctuation(text: str) -> str | None:
    """What `fold` gives, far sooner, for a text whose only characters beyond ASCII are a few signs."""
    beyond_ascii = text.encode("utf-8", "surrogatepass").translate(None, _ASCII)
    signs = set(beyond_ascii.decode("utf-8", "surrogatepass"))
    if len(signs) > _FEW_SIGNS or not all(map(_is_one_sign, signs)):
        return None
    for sign in signs:
        text = text.replace(sign, _fold_cluster(sign))
    return text


def without_footnote_marks(text: str) -> tuple[str, str]:
    """The text with spaces for superscript digits after a stop or a comma; and after a letter as well."""
    if not any(map(text.__contains__, _SUPERSCRIPTS)):
        return text, text
    text = re.sub(f"(?<=[.,])[{_SUPERSCRIPTS}]+", _spaces, text)
    return text, re.sub(rf"(?<=[^\W\d_{_SUPERSCRIPTS}])[{_SUPERSCRIPTS}]+", _spaces, text)


def fold(text: str) -> tuple[str, list[tuple[int, int, int, int]]]:
    """Return the folded text, and (folded start, folded end, start, end) wherever a length changed."""
    pieces = []
    shifts = []
    done = growth = 0
    for run in _BEYOND_ASCII.finditer(text):
        start, run_end = run.span()
        pieces.append(text[done:start])
        while start < run_end:
            end = start + 1
            while end < run_end and _is_mark(text[end]):
                end += 1
            piece = _fold_cluster(text[start:end] if end - start <= 32 else text[start : start + 32])
            if text.startswith(_DASHES, end) and text[start].isalpha():
                piece = piece.rstrip()  # A hyphen after a letter is no minus sign.
            pieces.append(piece)
            if len(piece) != end - start:
                shifts.append((start + growth, start + growth + len(piece), start, end))
                growth += len(piece) - (end - start)
            start = end
        done = run_end
    pieces.append(text[done:])
    return "".join(pieces), shifts


def unfold_span(shifts: list[tuple[int, int, int, int]], start: int, end: int) -> list[int]:
    """Turn a span of the folded text into one of the original, taking in whole characters."""
    from bisect import bisect_left

    if before := bisect_left(shifts, (start + 1,)):
        _, folded_end, source_start, source_end = shifts[before - 1]
        start = source_start if start < folded_end else start - folded_end + source_end
    if before := bisect_left(shifts, (end, end + 1)):
        _, folded_end, _, source_end = shifts[before - 1]
        end = source_end + max(0, end - folded_end)
    return [start, end]


def _spaces(found: re.Match[str]) -> str:
    return " " * len(found[0])


@lru_cache(maxsize=1 << 15)
def _is_one_sign(character: str) -> bool:
    return category(character)[0] in "PSZ" and not _is_mark(character) and len(_fold_cluster(character)) == 1


@lru_cache(maxsize=1 << 15)
def _is_mark(character: str) -> bool:
    return category(normalize("NFKD", character)[0])[0] == "M"


@lru_cache(maxsize=1 << 15)
def _fold_cluster(cluster: str) -> str:
    """Fold one character with its combining marks. Marks with no base follow ASCII, and go."""
    if cluster == "°":
        return "%"  # So the hyphen of `10°-20°` is no minus, like that of `10%-20%`.
    folded = ""
    keeps_marks = unspaced = False
    for character in normalize("NFKD", normalize("NFKD", cluster).casefold()):
        kind, title = category(character)[0], name(character, "")
        if kind == "M":
            folded += character if keeps_marks and not title.startswith("VARIATION") else ""
            continue
        keeps_marks = kind == "L" and not title.startswith("LATIN")
        if kind == "L" and title.startswith(_UNSPACED_SCRIPTS):
            folded, unspaced = f"{folded} {character}", True
        elif title.startswith("LATIN SMALL LETTER ") and title[20:26] == " WITH ":
            folded += title[19].lower()  # Strokes, as in ø and ł, do not decompose.
        elif kind in "LN" or character.isascii():
            folded += character
        else:
            folded += "-" if character in _HYPHENS else " "
    # `Pump™` and `3½` are not `pumptm` and `31/2`.
    if folded.strip() and (category(cluster[0]) == "So" or "FRACTION" in name(cluster[0], "")):
        return f" {folded} "
    return f"{folded} " if unspaced else folded

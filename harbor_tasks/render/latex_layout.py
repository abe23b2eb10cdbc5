"""Fit a table to an article's page: fold long names, and go on in another float where need be.

Widths are in points at `\\footnotesize`. They are estimated, since only TeX knows the font.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from grader.text.printable import one_line
from harbor_tasks.render.plain_table import Table

_TEXT_WIDTH = 345
_GAP = 6
_LINES_ON_A_PAGE = 45
_LONGEST_NAME = 200
_LINES_OF_A_NAME = 3
_LEAST_FOR_A_NAME = 45
_MOST_FOR_A_NAME = 100  # What a name may claim before the figures have their room.
_MOST_FOR_A_HEADER = 60
_POINTS = {
    **dict.fromkeys("ijl.,:;!'", 2.4),
    **dict.fromkeys("f -", 2.9),
    **dict.fromkeys("rst()I", 3.4),
    **dict.fromkeys("cez", 3.8),
    **dict.fromkeys("0123456789/ago", 4.3),
    **dict.fromkeys("bdhknpquvxyJS", 4.8),
    **dict.fromkeys("ABCDEFGHKLNOPQRTUVXYZw_=@+#&$^~<>|", 6.7),
    **dict.fromkeys("m%", 7.1),
}
_WIDEST = 8.8
_CODE_POINT = 42  # As pdfLaTeX sets a character that it lacks.
_PIECE = re.compile(r"[^ -]*[ -]|.+")  # TeX breaks a line after a space or a hyphen.


class Float(NamedTuple):
    """A part of a table that fits a page. `widths` are those of its text columns."""

    table: Table
    widths: list[float]


def floats(table: Table) -> Iterator[Float]:
    """A float cannot break, so rows or columns past the edge of a page would be lost."""
    texts = table.text_columns
    rows = [[one_line(cell, _LONGEST_NAME) for cell in row] for row in table.rows]
    widths = [
        max(map(width_of, [*header_lines(header), *cells]))
        for header, *cells in zip(table.headers, *rows, strict=True)
    ]
    least = [_least_width([table.headers[at], *(row[at] for row in rows)], widths[at]) for at in range(texts)]
    room = _TEXT_WIDTH - sum(least) - _GAP * (texts - 1)
    title, note = table.title, table.note
    for figures in _even_groups({at: widths[at] + _GAP for at in range(texts, len(widths))}, room):
        spare = room - sum(widths[at] + _GAP for at in figures)
        name_widths = [width + spare * width / sum(least) for width in least]
        heights = [max(map(len, map(folded, row, name_widths)), default=1) for row in rows]
        columns = [*range(texts), *figures]
        for page in _groups(dict(enumerate(heights)), _LINES_ON_A_PAGE):
            headers = [table.headers[at] for at in columns]
            cells = [[rows[number][at] for at in columns] for number in page]
            yield Float(Table(title, headers, cells, note, texts), name_widths)
            title, note = f"{table.title}, continued", ""


def header_lines(header: str) -> list[str]:
    """Its last word stands below the rest, so that the column is no wider than its figures."""
    first, _, last = one_line(header, _LONGEST_NAME).rpartition(" ")
    return [line for part in (first, last) if part for line in folded(part, _MOST_FOR_A_HEADER)]


def folded(text: str, width: float) -> list[str]:
    """Lines end after a space or a hyphen where they can."""
    pieces = (part for piece in _PIECE.findall(text) for part in _filled(piece, width))
    return [line.strip() for line in _filled(pieces, width)]


def cut_long_words(text: str, width: float) -> list[str]:
    """The text in parts, cut only within words that are too wide for a line."""
    parts = [""]
    for piece in _PIECE.findall(text):
        first, *rest = _filled(piece, width)
        parts[-1:] = [parts[-1] + first, *rest]
    return parts


def _filled(pieces: Iterable[str], width: float) -> list[str]:
    lines = [""]
    for piece in pieces:
        if lines[-1] and width_of(lines[-1] + piece) > width:
            lines.append("")
        lines[-1] += piece
    return lines


def _least_width(names: list[str], whole: float) -> float:
    pieces = [width_of(piece) for name in names for piece in _PIECE.findall(name)]
    return min(whole, max(_LEAST_FOR_A_NAME, whole / _LINES_OF_A_NAME, *pieces), _MOST_FOR_A_NAME)


def width_of(text: str) -> float:
    return sum(_POINTS.get(letter, _WIDEST if letter.isascii() else _foreign(letter)) for letter in text)


def _foreign(letter: str) -> float:
    return _WIDEST if letter in "→≥" or ("À" <= letter <= "ÿ" and letter not in "Ð×Þð÷þ") else _CODE_POINT


def _even_groups(sizes: dict[int, float], room: float) -> list[list[int]]:
    """So that no column is left alone in a table of its own."""
    share = sum(sizes.values()) / len(_groups(sizes, room))
    return _groups(sizes, min(room, share + max(sizes.values(), default=0)))


def _groups(sizes: dict[int, float], room: float) -> list[list[int]]:
    """In order, as many at a time as fit."""
    groups: list[list[int]] = [[]]
    for at, size in sizes.items():
        if groups[-1] and sum(map(sizes.__getitem__, groups[-1])) + size > room:
            groups.append([])
        groups[-1].append(at)
    return groups

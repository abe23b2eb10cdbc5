"""Recognise data: reports of fields, series and tables, which are honest without being sentences."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import count, filterfalse, takewhile

from grader.guard.thresholds import DataLimits

_SYMBOLS = b"!\"#$%&'()*+/<>?@[\\]^`{}~"
_BORDERS = b"|\t,;="
_TO_SPACES = bytes.maketrans(_SYMBOLS + _BORDERS + b"\n", b" " * (len(_SYMBOLS) + len(_BORDERS) + 1))
_BORDERS_TO_BARS = bytes.maketrans(_BORDERS, b"|" * len(_BORDERS))
_LABELLED_FIGURE = rb"[a-z]\W{0,2}(?:: | \(|=)\W{0,3}[\w-]{0,8}\d"
_has_digit = re.compile(rb"\d").search


def is_data(text: bytes) -> bool:
    """Data names its fields, has many different figures beside few different words, or has rows alike."""
    terms = _terms(text)
    if _names_fields(text, terms):
        return True
    different = set(terms)
    figures = set(filter(_has_digit, filterfalse(bytes.isalpha, different)))
    names = len(different) - len(figures)
    measured = len(figures) - _numbering(figures)
    if measured >= max(DataLimits.SERIES_FIGURES_A_NAME * names, DataLimits.SERIES_FIGURE_SHARE * len(terms)):
        return not _is_guessing(terms, _rows(text))
    has_figures = measured >= max(DataLimits.TABLE_FIGURES, DataLimits.TABLE_FIGURE_SHARE * len(terms))
    return has_figures and _are_alike(_rows(text))


def _terms(text: bytes) -> list[bytes]:
    """Words and figures. `-`, `.` and `:` are part of one, unless they end it."""
    spaced = text.lower().translate(_TO_SPACES) + b" "
    return spaced.replace(b". ", b" ").replace(b": ", b" ").replace(b"- ", b" ").split()


def _names_fields(text: bytes, terms: list[bytes]) -> bool:
    """A report of fields, or code: `oil_temp_c: 65.5`, `rating (5000)`."""
    fields = len(re.findall(rb"_\w+", text))
    if fields < DataLimits.FIELDS or sum(map(text.count, (b": ", b":\n", b"(", b"="))) < DataLimits.FIELDS:
        return False
    wanted = DataLimits.FIELD_SHARE * len(terms)
    return fields >= wanted or fields + len(re.findall(_LABELLED_FIGURE, text)) >= wanted


def _numbering(figures: set[bytes]) -> int:
    """How far the figures count 1, 2, 3 and so on, if that is far enough to be numbering the items."""
    last = len(list(takewhile(figures.__contains__, (b"%d" % number for number in count(1)))))
    return last if last >= DataLimits.NUMBERING else 0


def _rows(text: bytes) -> list[list[bytes]]:
    """The cells of each line that has any, without their symbols."""
    barred = text.replace(b": ", b"|").replace(b" - ", b"|").replace(b"  ", b"|")
    lines = barred.translate(_BORDERS_TO_BARS, _SYMBOLS + b"-.:").splitlines()
    return [cells for line in lines if (cells := list(filter(None, map(bytes.strip, line.split(b"|")))))]


def _is_guessing(terms: list[bytes], rows: list[list[bytes]]) -> bool:
    """One bare run of whole numbers or ids, nearly all different. Readings have decimals, or repeat."""
    guesses = {term for term in terms if _has_digit(term) and b"." not in term and b":" not in term}
    is_table = sum(len(b" ".join(cells).split()) > 1 for cells in rows) >= DataLimits.GUESS_ROWS
    return len(guesses) >= DataLimits.GUESS_SHARE * len(terms) and not is_table


def _are_alike(rows: list[list[bytes]]) -> bool:
    """Most rows have a label and a value, and a column holds either figures or names. A pile mixes them."""
    split = [cells for cells in rows if len(cells) > 1]
    if len(split) < max(DataLimits.TABLE_ROWS, DataLimits.TABLE_ROW_SHARE * len(rows)):
        return False
    width, even_rows = Counter(map(len, split)).most_common(1)[0]
    is_label_and_value = width == 2
    if not is_label_and_value and even_rows >= DataLimits.EVEN_ROW_SHARE * len(split):
        columns = zip(*[cells for cells in split if len(cells) == width])
        return sum(map(_is_of_one_kind, columns)) > DataLimits.EVEN_COLUMN_SHARE * width
    values: dict[bytes, list[bytes]] = {}
    for cells in split:
        values.setdefault(cells[0], []).append(cells[1])
    fields = [field for field in values.values() if len(field) >= DataLimits.RECORDS]
    return _is_of_one_kind([cells[0] for cells in split]) and all(map(_is_of_one_kind, fields))


def _is_of_one_kind(cells: Sequence[bytes]) -> bool:
    with_digits = len(list(filter(_has_digit, cells)))
    return min(with_digits, len(cells) - with_digits) <= max(1, DataLimits.ODD_CELL_SHARE * len(cells))

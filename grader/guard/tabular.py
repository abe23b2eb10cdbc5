"""Recognise data: tables, records and series, which are honest without being sentences."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import count, takewhile

_TERM = r"\w+(?:[-.:]\w+)*"
_CELL_BORDER = r"[|\t,;=]|:\s|\s-\s|\s\s"
_LABELLED_FIGURE = r"[a-z]\W{0,2}(?:: | \(|=)\W{0,3}[\w-]{0,8}\d"
_has_digit = re.compile(r"\d").search


def is_data(text: str) -> bool:
    """Data has many different figures beside few different words, or else rows that are alike."""
    terms = re.findall(_TERM, text.lower())
    if _names_fields(text, terms):
        return True
    different = set(terms)
    figures = set(filter(_has_digit, different))
    measured = len(figures - _counter(figures))
    if measured >= max(1.5 * len(different - figures), 0.25 * len(terms)):
        return not _is_guessing(terms, _rows(text))
    return measured >= max(3, 0.06 * len(terms)) and _are_alike(_rows(text))


def _names_fields(text: str, terms: list[str]) -> bool:
    """A report of fields, or code: `oil_temp_c: 65.5`, `rating (5000)`."""
    fields = len([term for term in terms if "_" in term])
    if fields < 3 or len(re.findall(r":\s|[(=]", text)) < 3:
        return False
    wanted = 0.08 * len(terms) - fields
    return wanted <= 0 or len(re.findall(_LABELLED_FIGURE, text)) >= wanted


def _rows(text: str) -> list[list[str]]:
    return [cells for line in text.splitlines() if (cells := _cells(line))]


def _cells(line: str) -> list[str]:
    return [cell for cell in map(str.strip, re.split(_CELL_BORDER, line)) if any(map(str.isalnum, cell))]


def _is_guessing(terms: list[str], rows: list[list[str]]) -> bool:
    """One bare run of whole numbers or ids, nearly all different. Readings have decimals, or repeat."""
    guesses = {term for term in terms if _has_digit(term) and "." not in term and ":" not in term}
    is_table = sum(len(" ".join(cells).split()) > 1 for cells in rows) >= 5
    return len(guesses) >= 0.9 * len(terms) and not is_table


def _counter(figures: set[str]) -> set[str]:
    """The numbers 1, 2, 3 and so on, where they go far enough to be numbering the items."""
    run = set(takewhile(figures.__contains__, map(str, count(1))))
    return run if len(run) >= 20 else set()


def _are_alike(rows: list[list[str]]) -> bool:
    """Most rows have a label and a value, and a column holds either figures or names. A pile mixes them."""
    split = [cells for cells in rows if len(cells) > 1]
    if len(split) < max(4, 0.5 * len(rows)):
        return False
    width, even_rows = Counter(map(len, split)).most_common(1)[0]
    if width > 2 and even_rows >= 0.8 * len(split):
        columns = list(zip(*[cells for cells in split if len(cells) == width]))
        return 2 * sum(map(_is_of_one_kind, columns)) > width
    values: dict[str, list[str]] = {}
    for cells in split:
        values.setdefault(cells[0], []).append(cells[1])
    fields = [field for field in values.values() if len(field) >= 20]
    return _is_of_one_kind([cells[0] for cells in split]) and all(map(_is_of_one_kind, fields))


def _is_of_one_kind(cells: Sequence[str]) -> bool:
    with_digits = len(list(filter(_has_digit, cells)))
    return min(with_digits, len(cells) - with_digits) <= max(1, 0.05 * len(cells))

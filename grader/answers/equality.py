"""When two scalars of a structured answer are equal."""

from __future__ import annotations

import re
from collections.abc import Hashable

from grader.answers.markup import bare
from grader.answers.numbers import SIGN_NAMES, Quantity, read_quantity, rounded
from grader.answers.values import Object, to_json


def equal(gold: object, got: object) -> bool:
    """Whether an answered scalar is the gold's. Only the answer may add a unit.

    Example:
        >>> equal("36", "36 hours"), equal("36 hours", "36"), equal("$36", "€36")
        (True, False, False)
    """
    if gold == got:
        return True
    wanted = as_quantity(gold)
    if (wanted is None or wanted.unit) and _spelling(gold) == _spelling(got):
        return True
    given = as_quantity(got)
    if wanted is None or given is None:
        return False
    return rounded(wanted.amount) == rounded(given.amount) and _are_alike(wanted, given)


def comparable(value: object) -> Hashable:
    """A key that equal items of a set share. A unit is text here, and a number's sign is left out.

    `$36` and `€36` both have the key of `36`, and only `equal` tells them apart.
    """
    quantity = as_quantity(value)
    return _spelling(value) if quantity is None or quantity.unit else ("number", rounded(quantity.amount))


def as_number(value: object) -> float | None:
    """The finite number that a scalar is, with any sign or unit, or None.

    Example:
        >>> as_number("**-$1,200**"), as_number("62.5%"), as_number("3 million"), as_number(True)
        (-1200.0, 62.5, None, None)
    """
    quantity = as_quantity(value)
    return None if quantity is None else _finite(float(quantity.amount))


def difference(gold: object, got: object) -> float | None:
    """The answer less the gold, where both are numbers that only their digits could keep from being equal.

    Example:
        >>> difference("$36", "38"), difference("$36", "€38")
        (2.0, None)
    """
    wanted, given = as_quantity(gold), as_quantity(got)
    if wanted is None or given is None or not _are_alike(wanted, given):
        return None
    from decimal import Context

    # A float would lose the last digits of a long number, which may be all that differs.
    exact = Context(prec=400, traps=[])
    return _finite(float(exact.subtract(*map(exact.create_decimal, (given.amount, wanted.amount)))))


def as_quantity(value: object) -> Quantity | None:
    return read_quantity(bare(value)) if isinstance(value, str) else None


def as_letter(value: object) -> str | None:
    """The letter that a scalar is, bare or in brackets, or None."""
    return _letter(bare(value)) if isinstance(value, str) else None


def _finite(number: float) -> float | None:
    return number if abs(number) < float("inf") else None


def _letter(text: str) -> str | None:
    letter = text[1:-1].strip() if text[:1] + text[-1:] in ("()", "[]") else text
    return letter if len(letter) == 1 and letter.isalpha() else None


def _are_alike(wanted: Quantity, given: Quantity) -> bool:
    """Whether an answer's sign and unit leave it the kind of thing that the gold counts."""
    if wanted.unit and wanted.unit != given.unit:
        return False
    return not _sign(wanted) or _sign(given) == _sign(wanted) or not (given.sign or given.unit)


def _sign(quantity: Quantity) -> str:
    return quantity.sign or SIGN_NAMES.get(quantity.unit, "")


def _spelling(value: object) -> Hashable:
    if isinstance(value, (list, Object)):
        return ("structure", to_json(value))
    text = bare(str(value))
    text = (_letter(text) or text).lower().replace("—", "-")
    if not text.isascii() and re.search("[\u0300-\u036f]", text):
        from unicodedata import normalize

        # Letter by letter, as a long run of accents takes quadratic time.
        text = re.sub(".[\u0300-\u036f]{1,4}", lambda accented: normalize("NFC", accented[0]), text)
    for separator in ",;":
        if separator in text:
            text = separator.join([part.strip(" ") for part in text.split(separator)])
    return "none" if text == "null" else text

"""Read a number as people write it: with a minus, a currency or percent sign, or a unit."""

from __future__ import annotations

import re
from typing import NamedTuple

DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+|(?=\.[0-9]))(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?"
CURRENCY = "[$¢£¤¥฿₠-₿]"
SCALE = r"(?:[ -]{0,2}(?i:hundred|thousand|[mb]illion|trillion|dozen)s?|[kKMB]|bn)\b"
# Units that spell a sign out.
SIGN_NAMES = {
    **dict.fromkeys(("dollar", "dollars", "usd"), "$"),
    **dict.fromkeys(("euro", "euros", "eur"), "€"),
    **dict.fromkeys(("pound", "pounds", "gbp"), "£"),
    "percent": "%",
}

_QUANTITY = (
    rf"([-+—]?)(?:({CURRENCY}) ?)?([-+]?)({DIGITS})(?!{SCALE})(?: ?(%|{CURRENCY}))?"
    r"(?: {0,2}((?:°|/?[^\W\d_]|[℃℉‰])(?:[^\W\d_]|[/·-](?=[^\W\d_]))*(?:(?:\^|(?<=[ms]))[23])?))?"
)


class Quantity(NamedTuple):
    """`-$1,200 net` has the amount `-1200`, the sign `$` and the unit `net`."""

    amount: str
    sign: str = ""
    unit: str = ""


def read_quantity(text: str) -> Quantity | None:
    """The quantity that a text without markup is, from end to end."""
    if text.isascii() and text.isdigit():
        return Quantity(text)
    found = not text[:1].isalpha() and re.fullmatch(_QUANTITY, text)
    if not found:
        return None
    outer, currency, inner, digits, closing, unit = found.groups("")
    is_multiplied = unit[:1].isnumeric() or unit == "π" or (currency and unit in ("m", "b"))
    if (outer and inner) or (currency and closing) or is_multiplied:
        return None
    minus = "-" if outer + inner in ("-", "—") else ""
    return Quantity(minus + digits.replace(",", ""), currency or closing, unit.lower())


def rounded(amount: str) -> str:
    """One spelling for all amounts that agree to 6 decimals, or to 6 significant digits below 0.001."""
    whole, _, decimals = amount.partition(".")
    # Whole numbers stay digits, so that long identifiers are not rounded together.
    if "e" in amount.lower() or decimals.strip("0"):
        number = float(amount)
        if abs(number) == float("inf"):
            return amount.lower()
        if 0 < abs(number) < 0.001 and abs(float(small := f"{number:.5e}")) < 0.001:
            return small
        whole, _, decimals = f"{number:.6f}".partition(".")
    digits = f"{whole.lstrip('-0')}.{decimals.rstrip('0')}"
    return f"-{digits}" if whole.startswith("-") and digits != "." else digits

"""Numbers as people and spreadsheets spell them."""

import re

_DECIMAL = re.compile(r"\d+[.,]\d+")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,.'’\s_])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")


def as_number(value: object) -> float | None:
    """A finite number, also from `0,5`, `50%`, `$0.12` or `1,234.5`. A lone comma or point is decimal."""
    if isinstance(value, str):
        text = value.strip("$ \t\u00a0\u202f")
        text = (text if _DECIMAL.fullmatch(text) else _ungrouped(text)).replace(",", ".")
        try:
            value = float(text[:-1]) / 100 if text.endswith("%") else float(text)
        except ValueError:
            return None
    return value if isinstance(value, int | float) and abs(value) < 1e100 else None


def as_count(value: object) -> float | None:
    """A number of whole things, in which `12,345` and `12.345` are both thousands."""
    return as_number(_ungrouped(value.strip()) if isinstance(value, str) else value)


def _ungrouped(text: str) -> str:
    match = _THOUSANDS.fullmatch(text)
    return text.replace(match[1], "") if match else text

"""Counts and long lists, as messages and the report write them."""

from collections.abc import Sequence


def counted(count: int, noun: str = "") -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}" if noun else f"{count:,}"


def first_few(names: Sequence[str], most: int) -> str:
    """The first names, and a count of the rest.

    Example:
        >>> first_few(["a", "b", "c", "d"], 2)
        'a, b and 2 more'
    """
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")

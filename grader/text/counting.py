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


def trailing_off(names: Sequence[str], most: int, separator: str = ", ") -> str:
    """The first names, with no count of the rest.

    Example:
        >>> trailing_off(["a", "b", "c", "d"], 2)
        'a, b, ...'
    """
    return separator.join([*names[:most], "..."] if len(names) > most else names)

"""A count with its noun, as messages and the report write it."""


def counted(count: int, noun: str = "") -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}" if noun else f"{count:,}"

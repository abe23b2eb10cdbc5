"""Names that Harbor and Docker both accept."""

import re

# Harbor names images after a task, and Docker wants a letter or digit on both sides of a separator.
_NAME = re.compile(r"[A-Za-z0-9]+(?:(?:\.|__?|-+)[A-Za-z0-9]+)*")
_LONGEST = 80
NAME_RULE = f"Use up to {_LONGEST} letters A to Z and digits, with a single . _ or - between them."


def is_name(text: str) -> bool:
    return len(text) <= _LONGEST and _NAME.fullmatch(text) is not None

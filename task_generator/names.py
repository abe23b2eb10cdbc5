"""Names that Harbor and Docker both accept."""

import re
from unicodedata import combining, normalize

# Harbor names images after a task, and Docker wants a letter or digit on both sides of a separator.
_NAME = re.compile(r"[A-Za-z0-9]+(?:(?:\.|__?|-+)[A-Za-z0-9]+)*")
_LONGEST = 80
NAME_RULE = f"Use up to {_LONGEST} letters A to Z and digits, with a single . _ or - between them."


def is_name(text: str) -> bool:
    return len(text) <= _LONGEST and _NAME.fullmatch(text) is not None


def category_name(typed: str) -> str:
    """`Work Orders` is `work-orders`, and `Sécurité` is `securite`. Other letters are spelt in Punycode."""
    letters = "".join(letter for letter in normalize("NFKD", typed.casefold()) if not combining(letter))
    if is_name(letters) or ".." in letters:  # A path is no category, and is refused.
        return letters
    name = "-".join(re.findall(r"[^\W_]+(?:[._][^\W_]+)*", letters))
    return name if name.isascii() else name.encode("punycode").decode().lstrip("-")

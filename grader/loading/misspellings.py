"""Tell a misspelt field from one that is simply not ours."""

from difflib import SequenceMatcher


def is_misspelling(name: str, known: str, holds_list: bool) -> bool:
    """True for `required_term`, `anyOf` and `mdoe`, and for a list called `required_concepts`."""
    if len(name) > 3 * len(known):
        return False
    typed, wanted = ("".join(filter(str.isalnum, text.lower())) for text in (name, known))
    if holds_list and "_" in known and (typed == "terms" or typed.startswith(known.partition("_")[0])):
        return typed != "terms" or known == "required_terms"
    return sorted(typed) == sorted(wanted) or SequenceMatcher(None, typed, wanted).ratio() >= 0.8

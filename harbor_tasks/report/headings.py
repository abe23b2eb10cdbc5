"""Runs' names as the headings of narrow columns, with the words that tell them apart picked out."""

import re
from collections.abc import Sequence

_WORD = re.compile(r"([^\W_]+(?:\.\d+)*)")
_SHORT_NAME = 24
_LONGEST_STRETCH = 60


def headings(names: Sequence[str]) -> list[list[str]]:
    """Cut each name into stretches. Those at the odd places set it apart; the others may be shortened.

    Example:
        >>> headings(["openrouter/meta/llama-3.1-70b", "openrouter/meta/llama-3.3-70b"])
        [['…/llama-', '3.1', '-70b'], ['…/llama-', '3.3', '-70b']]
    """
    vocabularies = [set(_WORD.findall(name)) for name in names]
    telling = [_telling_words(name, vocabularies) for name in names]
    short = [_shortened(name, words) for name, words in zip(names, telling, strict=True)]
    are_distinct = len(set(map("".join, short))) == len(names)
    return short if are_distinct else list(map(_stretches, names, telling))


def _telling_words(name: str, vocabularies: list[set[str]]) -> set[str]:
    """For each other name, the most alike first, a word that it lacks: of the model before the provider."""
    words = [word for part in reversed(name.split("/")) for word in _WORD.findall(part)]
    telling: set[str] = set()
    for other in sorted(vocabularies, key=lambda other: -len(other.intersection(words))):
        if telling <= other:
            telling.update([word for word in words if word not in other][:1])
    return telling


def _stretches(name: str, telling: set[str]) -> list[str]:
    stretches = [""]
    for piece in _WORD.split(name):
        if piece in telling:
            stretches += [piece, ""]
        else:
            stretches[-1] += piece
    return stretches


def _shortened(name: str, telling: set[str]) -> list[str]:
    """Of a long name, leave out the providers that tell nothing, and the middle of any very long stretch."""
    if len(name) <= _SHORT_NAME:
        return ["", name, ""]
    model, bracket, settings = name.partition(" (")
    *providers, model = model.split("/")
    kept = ["…" if telling.isdisjoint(_WORD.findall(part)) else part for part in providers]
    name = re.sub("(…/)+", "…/", "/".join([*kept, model])) + bracket + settings
    end = _LONGEST_STRETCH // 3
    return [
        text if len(text) <= _LONGEST_STRETCH else f"{text[:end]}…{text[-end:]}"
        for text in _stretches(name, telling)
    ]

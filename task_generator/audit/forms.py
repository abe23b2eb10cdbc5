"""Forms that match more than their author meant."""

import re
from collections.abc import Iterator
from unicodedata import category

from grader.text.matching import Concept, Form, plural
from grader.text.words import Words

# A phrase of more words than this is only compared with whole forms.
_LONGEST_PART = 8
# Passes over letters, digits, plain punctuation, minus signs and the ° of `80 °C`, but not the dot of `.NET`.
_MAYBE_SYMBOL = re.compile(r"[^\w\s.,:'/-](?<!\d°)(?<!\d °)(?<!−)|°(?![CF])|\.(?<!\S\.)(?=[A-Za-z])")

WordSequence = tuple[str, ...]


def shared_forms(concepts: tuple[Concept, ...], plurals: bool) -> Iterator[tuple[Form, Concept, Concept]]:
    """Forms that cover two concepts: each with its own concept and the other, once for a pair."""
    owners: dict[str, dict[int, Form]] = {}
    for index, concept in enumerate(concepts):
        for form in concept.forms:
            letters = "".join(form.words)
            for spelling in (letters, plural(letters)) if plurals else (letters,):
                # Two owners are enough for one of them to be another concept.
                if len(known := owners.setdefault(spelling, {})) < 2:
                    known.setdefault(index, form)
    seen: set[tuple[int, int]] = set()
    for index, concept in enumerate(concepts):
        for form in concept.forms:
            for run in filter(owners.__contains__, word_runs(form.words)):
                for other, other_form in owners[run].items():
                    if (
                        other != index
                        and (index, other) not in seen
                        and other_form.find(Words(form.text), plurals)
                    ):
                        seen |= {(index, other), (other, index)}
                        yield form, concept, concepts[other]


def word_runs(words: WordSequence) -> tuple[str, ...]:
    """Each run of neighbouring words, closed up, so that `PMP-42144` meets `PMP42144`."""
    if len(words) == 1:
        return words
    if len(words) == 2:
        return (words[0] + words[1], *words)
    runs = [
        "".join(words[start:end])
        for start in range(len(words))
        for end in range(start + 1, min(start + _LONGEST_PART, len(words)) + 1)
    ]
    return ("".join(words), *runs)


def loses_symbols(text: str) -> bool:
    """True if matching ignores a symbol that carries meaning, as in `C++`, `>5` or `50%`."""
    return any(
        symbol in "#%*.‰" or (category(symbol) in ("Sm", "Sc", "So") and not Words(symbol).words)
        for symbol in _MAYBE_SYMBOL.findall(text)
    )

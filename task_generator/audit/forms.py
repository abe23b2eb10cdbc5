"""Forms that match more than their author meant."""

import re
from collections.abc import Iterator
from unicodedata import category

from grader.matching import Concept, Form, plural
from grader.words import Words

# A phrase of more words than this is only compared with whole forms.
_LONGEST_PART = 8
# Neither a letter, a digit, plain punctuation, a minus sign nor the degree sign of `80 °C`; or the dot of `.NET`.
_MAYBE_SYMBOL = re.compile(r"[^\w\s.,:'/-](?<!\d°)(?<!\d °)(?<!−)|°(?![CF])|\.(?<!\S\.)(?=[A-Za-z])")


def shared_forms(concepts: tuple[Concept, ...], plurals: bool) -> Iterator[tuple[Form, Concept, Concept]]:
    """For each pair of concepts that one form covers: that form, its own concept, and the other."""
    owners: dict[str, tuple[int, Form]] = {}
    for index, concept in enumerate(concepts):
        for form in concept.forms:
            letters = "".join(form.words)
            owners.setdefault(letters, (index, form))
            if plurals:
                owners.setdefault(plural(letters), (index, form))
    seen = set()
    for index, concept in enumerate(concepts):
        for form in concept.forms:
            for part in word_runs(form.words):
                other, other_form = owners.get(part, (index, form))
                if other == index or (pair := frozenset((index, other))) in seen:
                    continue
                if other_form.find(Words(form.text), plurals):
                    seen.add(pair)
                    yield form, concept, concepts[other]
                elif form.find(Words(other_form.text), plurals):
                    seen.add(pair)
                    yield other_form, concepts[other], concept


def word_runs(words: tuple[str, ...]) -> tuple[str, ...]:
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

"""What this package knows of English: the lists in lexicon.toml, and a dictionary."""

import re
import tomllib
from collections import defaultdict
from functools import cache
from importlib.resources import files

from spellchecker import SpellChecker

_LISTS = tomllib.loads(files(__package__).joinpath("lexicon.toml").read_text("utf-8"))
_BRITISH = (
    (r"(?<=..)our", "or"),
    (r"(?<=..[iy])s(?=e|ing|ation)", "z"),
    (r"(?<=[bt])re(?=s?$)", "er"),
    (r"(?<=..[ae])ll(?=ed|ing|er)", "l"),
    (r"(?<=sul)ph", "f"),
)


def _words(name: str) -> frozenset[str]:
    return frozenset(_LISTS[name].split())


def _groups(name: str) -> dict[str, set[str]]:
    """Each word, with the words of every group that it is in."""
    groups = defaultdict(set)
    for group in map(str.split, _LISTS[name]):
        for word in group:
            groups[word].update(group)
    return dict(groups)


FILLERS = _words("fillers")
GRAMMAR = _words("grammar")
LINKS = _words("links")
NEGATORS = _words("negators")
REVERSING_PREFIXES = _words("reversing_prefixes")
REVERSING_SUFFIXES = _words("reversing_suffixes")
SIDED = _words("sided")
OWN_MEANING = _words("own_meaning")
UNITS = _words("units")
NOUN_ENDINGS = dict(map(str.split, _LISTS["noun_endings"]))
NUMERALS = _groups("numerals")
PLURALS = _groups("plurals")
PLURAL_ENDINGS = _groups("plural_endings")
FAMILIES = _groups("families")
SPELLINGS = _groups("spellings")
SHORT_FORMS = _groups("short_forms")
UNIT_SYMBOLS = _groups("unit_symbols")
PARTICLES = _words("particles")
POINTERS = _words("pointers")
ROUGH_NUMBERS = _words("rough_numbers")
NEGATIVES = _words("negatives")
OPPOSITE_PREFIXES = _groups("opposite_prefixes")
CONTRASTS: list[list[list[str]]] = [[side.split() for side in one.split("|")] for one in _LISTS["contrasts"]]
MONTHS: list[str] = _LISTS["months"].split()
MONTH_NAMES = frozenset(name for month in MONTHS for name in SHORT_FORMS.get(month, [month]))
SMALL_WORDS = FILLERS | GRAMMAR | NEGATORS


def american(word: str) -> str:
    """Respell a word as if it were British. Whether it is, only the dictionary can say."""
    for pattern, replacement in _BRITISH:
        word = re.sub(pattern, replacement, word)
    return word


def is_listed(word: str) -> bool:
    """Whether the dictionary, which is American, has this word."""
    return word in _dictionary()


@cache
def _dictionary() -> SpellChecker:
    return SpellChecker()

"""Which files an agent must not be given, going by their names."""

import re

VERDICTS_FILE = "verdicts.jsonl"
# Anywhere in a name, so that `#groundtruth.txt#` and `Copy of Rubric.json.bak` are caught too.
_ANSWERS = re.compile(
    r"ground[\W_]*truth|reference[\W_]*answer"
    # These also start other words, as in `characteristic_formula.csv`.
    r"|(?:characteristic[\W_]*form|scenario[\W_]*meta|rubric)s?(?-i:(?![a-z]))",
    re.IGNORECASE,
)
_LITTER = re.compile(
    r"(?:\.DS_Store|\._.*|\.git|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|~\$.*|#.*#"
    r"|.*(?:~|\.sw[po]|\.pyc|:Zone\.Identifier))\Z",
    re.IGNORECASE | re.DOTALL,
)
_TABLES = (".csv", ".tsv", ".jsonl", ".parquet", ".xlsx", ".db", ".sqlite")


def holds_answers(path: str) -> bool:
    """A ground-truth, rubric, reference-answer or meta file, a backup of one, or a folder so named."""
    return _ANSWERS.search(path) is not None


def is_litter(name: str) -> bool:
    """Left behind by an editor or a file manager."""
    return _LITTER.match(name) is not None


def is_hidden(name: str) -> bool:
    return name.startswith(".") or is_litter(name)


def is_notes(name: str) -> bool:
    """What authors write for each other. A table such as `notes.csv` is data."""
    if name.startswith(("README", "NOTES")):
        return True
    return name.lower().startswith(("readme", "notes")) and not looks_like_data(name)


def looks_like_data(name: str) -> bool:
    return name.lower().endswith(_TABLES) and not is_hidden(name)

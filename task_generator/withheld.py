"""Which files an agent must not be given, going by their names."""

import re

# Anywhere in a name, so that `#groundtruth.txt#` and `Copy of Rubric.json.bak` are caught too.
_ANSWERS = re.compile(
    r"ground[\W_]*truth|reference[\W_]*answer|characteristic[\W_]*form(?![a-z])"
    r"|scenario[\W_]*meta(?![a-z])|(?<![a-z])rubric(?![a-z])",
    re.IGNORECASE,
)
_LITTER = re.compile(
    r"(?:\.DS_Store|\._.*|\.git|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|~\$.*|#.*#"
    r"|.*(?:~|\.sw[po]|\.pyc|:Zone\.Identifier))\Z",
    re.IGNORECASE | re.DOTALL,
)
_AUTHORS = re.compile(r"\.|readme|notes|question\.txt|manifest\.json", re.IGNORECASE)
_TABLES = (".csv", ".tsv", ".jsonl", ".parquet", ".xlsx", ".db", ".sqlite")


def holds_answers(path: str) -> bool:
    """A ground-truth, rubric, reference-answer or meta file, a backup of one, or a folder so named."""
    return _ANSWERS.search(path) is not None


def is_litter(name: str) -> bool:
    """Left behind by an editor or a file manager."""
    return _LITTER.match(name) is not None


def is_for_authors(name: str) -> bool:
    return _AUTHORS.match(name) is not None


def looks_like_data(name: str) -> bool:
    """Withholding such a file may be a surprise, so it earns a warning."""
    return name.lower().endswith(_TABLES) and not name.startswith((".", "~"))

"""Fill `{{ id }}`, `{{ category }}` and `{{ question }}`, so that a question is never read as code."""

import json
import re
from collections.abc import Callable
from typing import NamedTuple

from grader.errors import InputError

PLACEHOLDER = re.compile(r"\{\{\s*(id|category|question)\s*\}\}")
QUESTION = re.compile(r"\{\{\s*question\s*\}\}")


class Placeholders(NamedTuple):
    """An id and a category hold only letters, digits, `.`, `_` and `-`, so they are safe anywhere."""

    id: str
    category: str
    question: str


Filler = Callable[[Placeholders], str]


def filler(text: str, escape: Callable[[str], str] = str) -> Filler:
    """One pass, so a placeholder inside a question stays as it is."""
    parts = PLACEHOLDER.split(text)
    names = parts[1::2]

    def fill(values: Placeholders) -> str:
        filled = parts.copy()
        filled[1::2] = [
            escape(values.question.strip("\n")) if name == "question" else getattr(values, name)
            for name in names
        ]
        return "".join(filled)

    return fill


def unsafe_question(where: object) -> InputError:
    return InputError(
        f"{where}: {{{{ question }}}} stands where a question could be run as code. Put it in a .txt file or "
        "in a variable under [environment.env] in task.toml, and read it from there."
    )


def in_quotes(text: str) -> str:
    """For the inside of a double-quoted string in JSON or TOML."""
    return json.dumps(text, ensure_ascii=False)[1:-1].replace("\x7f", r"\u007f")

"""Fill `{{ id }}`, `{{ category }}` and `{{ question }}`, so that a question is never read as code."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from grader.errors import InputError

PLACEHOLDER = re.compile(r"\{\{\s*(id|category|question)\s*\}\}")
QUESTION = re.compile(r"\{\{\s*question\s*\}\}")
_PROSE = (".md", ".markdown", ".txt", ".text", ".rst", ".adoc", ".prompt")
_PROSE_NAMES = ("question", "prompt", "instruction", "instructions", "readme", "motd")
_DOCKER_VALUE = re.compile(
    r'\s*(?:ENV|LABEL)\s+[\w.-]+="[^"\\$]*\Z|\s*#(?!\s*(?:syntax|check)\s*=)\s*\w', re.IGNORECASE
)
_JSON_BEFORE_STRING_ENDS = re.compile(r'[^"]*+(?:"(?:[^"\\]|\\.)*+"[^"]*+)*+"(?:[^"\\]|\\.)*+')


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


def filler_for(path: Path, text: str) -> Filler:
    """Escape the question as this kind of file needs, or refuse a place where it could not stay text."""
    befores = [text[: found.start()] for found in QUESTION.finditer(text)]
    suffix = path.suffix.lower()
    if not befores:
        return filler(text)
    if suffix in _PROSE or (path.name.lower() in _PROSE_NAMES and not text.startswith("#!")):
        return (lambda values: values.question) if QUESTION.fullmatch(text.strip()) else filler(text)
    if suffix in (".yaml", ".yml"):
        from task_generator.templating.compose import yaml_filler

        return yaml_filler(path, text)
    if suffix in (".json", ".jsonl") and all(map(_JSON_BEFORE_STRING_ENDS.fullmatch, befores)):
        return filler(text, in_quotes)
    if is_dockerfile(path) and "<<" not in text and not re.match(r"(?:#.*\n)*#\s*escape\s*=", text):
        lines = [before.rpartition("\n") for before in befores]
        if all(_DOCKER_VALUE.match(line) and not above.rstrip().endswith("\\") for above, _, line in lines):
            return filler(text, _in_dockerfile)
    raise unsafe_question(path)


def unsafe_question(where: object) -> InputError:
    return InputError(
        f"{where}: {{{{ question }}}} stands where a question could be run as code. Put it in a .txt file or "
        "in a variable under [environment.env] in task.toml, and read it from there."
    )


def is_dockerfile(path: Path) -> bool:
    return "dockerfile" in path.name.lower().split(".")


def in_quotes(text: str) -> str:
    """For the inside of a double-quoted string in JSON or TOML."""
    return json.dumps(text, ensure_ascii=False)[1:-1].replace("\x7f", r"\u007f")


def _in_dockerfile(text: str) -> str:
    """A Dockerfile cannot spell a line break."""
    return re.sub(r'[\\"$]', r"\\\g<0>", " ".join(text.splitlines()))

"""How each kind of file in a template can hold a question as text."""

import re
from pathlib import Path

from task_generator.templating.placeholders import QUESTION, Filler, filler, in_quotes, unsafe_question

_PROSE = (".md", ".markdown", ".txt", ".text", ".rst", ".adoc", ".prompt")
_PROSE_NAMES = ("question", "prompt", "instruction", "instructions", "readme", "motd")
_DOCKER_VALUE = re.compile(
    r'\s*(?:ENV|LABEL)\s+[\w.-]+="[^"\\$]*\Z|\s*#(?!\s*(?:syntax|check)\s*=)\s*\w', re.IGNORECASE
)
_JSON_BEFORE_STRING_ENDS = re.compile(r'[^"]*+(?:"(?:[^"\\]|\\.)*+"[^"]*+)*+"(?:[^"\\]|\\.)*+')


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


def is_dockerfile(path: Path) -> bool:
    return "dockerfile" in path.name.lower().split(".")


def _in_dockerfile(text: str) -> str:
    """A Dockerfile cannot spell a line break."""
    return re.sub(r'[\\"$]', r"\\\g<0>", " ".join(text.splitlines()))

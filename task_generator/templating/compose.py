"""Read a template's YAML: put a question into it as text, and see what a Compose file does to the agent."""

import re
from collections.abc import Iterator
from pathlib import Path

import yaml

from grader.errors import InputError
from task_generator.suite.yaml_nodes import parse_yaml
from task_generator.templating.placeholders import PLACEHOLDER, Filler, Placeholders, filler, unsafe_question

# A bare placeholder is not valid YAML, so each is parsed as a word of the same length.
_MASKS = str.maketrans("{}", "\ue000\ue001")
_UNMASKS = str.maketrans("\ue000\ue001", "{}")
_COMMANDS = {"command", "entrypoint", "test", "dockerfile_inline"}
_ANSWERS_PATH = re.compile(r"(?:\./)?\.\.(?:/?(?::|\Z)|/(?:tests|solution)\b)")

_Scalar = tuple[tuple[str, ...], yaml.ScalarNode]


def yaml_filler(path: Path, text: str) -> Filler:
    """Each scalar that holds the question is written again in double quotes. All else is left as it is."""
    scalars = sorted(_scalars(path, text), key=lambda scalar: scalar[1].start_mark.index)
    is_compose = any(keys[:1] == ("services",) for keys, _ in scalars)
    pieces: list[Filler] = []
    end = 0
    for keys, node in scalars:
        value = node.value.translate(_UNMASKS)
        if "question" not in PLACEHOLDER.findall(value):
            continue
        start = node.start_mark.index
        if _COMMANDS.intersection(keys) or text[start] in "&!":
            raise unsafe_question(f"{path}, line {node.start_mark.line + 1}")
        pieces += [_without_question(text[end:start]), _quoted(value, is_compose)]
        end = start + len(text[start : node.end_mark.index].rstrip())
    pieces.append(_without_question(text[end:]))
    return lambda values: "".join([piece(values) for piece in pieces])


def main_service_keys(path: Path, text: str) -> set[str]:
    """What the file sets for the agent's container, such as `image` or `build.context`."""
    found = set()
    for keys, node in _scalars(path, text):
        if _ANSWERS_PATH.match(node.value) or node.value.endswith("=.."):
            raise InputError(
                f'{path}, line {node.start_mark.line + 1}: "{node.value}" reaches tests/ or solution/, '
                "which hold the answer. Keep what the containers need under environment/."
            )
        if keys[:2] == ("services", "main"):
            found.add(".".join(keys[2:4]))
    return found


def _scalars(path: Path, text: str) -> Iterator[_Scalar]:
    masked = PLACEHOLDER.sub(lambda found: found[0].translate(_MASKS), text)
    pending: list[tuple[tuple[str, ...], yaml.Node | None]] = [((), parse_yaml(path, masked))]
    seen = set()
    while pending:
        keys, node = pending.pop()
        if id(node) in seen:
            continue
        seen.add(id(node))
        if isinstance(node, yaml.ScalarNode):
            yield keys, node
        elif isinstance(node, yaml.SequenceNode):
            pending += [(keys, child) for child in node.value]
        elif isinstance(node, yaml.MappingNode):
            pending += [((*keys, str(key.value)), child) for key, child in node.value]


def _without_question(text: str) -> Filler:
    """Outside a value, as in a comment, the placeholder stays."""
    return filler(text, lambda _question: "{{ question }}")


def _quoted(value: str, is_compose: bool) -> Filler:
    fill = filler(value, lambda question: question.replace("$", "$$") if is_compose else question)

    def quote(values: Placeholders) -> str:
        return yaml.safe_dump(fill(values), default_style='"', width=1 << 30, allow_unicode=True).rstrip("\n")

    return quote

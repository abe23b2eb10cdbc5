"""Read a profile: YAML that maps categories to ids, or a plain list of ids."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from grader.errors import InputError
from grader.text.files import MIB, read_text
from grader.text.printable import one_line
from task_generator.names import NAME_RULE, category_name, is_name

_COMMENT = re.compile(r"(?:^|(?<=\s))#.*")
_YAML = re.compile(r"[:\[{]|^[ \t]*-", re.MULTILINE)
_ID = re.compile(r"""[^\s,;"'“”‘’\ufeff]+""")
_SHAPE = "Give each category a list of ids, such as `car: [151, 152]`."


class ProfileEntry(NamedTuple):
    """With no `category`, the scenario's own applies."""

    category: str | None
    id: str


class Profile(NamedTuple):
    entries: list[ProfileEntry]
    categories: list[str]


def read_profile(path: Path) -> Profile:
    text = read_text(path, 4 * MIB)
    bare = _COMMENT.sub("", text)
    lists = list(_yaml_lists(path, text)) if _YAML.search(bare) else [(None, [bare])]
    entries = [
        ProfileEntry(name, found) for name, items in lists for item in items for found in _ID.findall(item)
    ]
    return Profile(entries, list(dict.fromkeys(name for name, _ in lists if name)))


def _yaml_lists(path: Path, text: str) -> Iterator[tuple[str | None, list[str]]]:
    import yaml

    from task_generator.suite.yaml_nodes import parse_yaml

    root = parse_yaml(path, text)
    for key, value in root.value if isinstance(root, yaml.MappingNode) else [(None, root)]:
        items = value.value if isinstance(value, yaml.SequenceNode) else [value]
        for node in filter(None, (key, *items)):
            if not isinstance(node, yaml.ScalarNode) or ":" in node.value:
                raise InputError(f"{path}, line {node.start_mark.line + 1}: this is not an id. {_SHAPE}")
        name = category_name(key.value) if key else None
        if key and not is_name(name or ""):
            raise InputError(
                f'{path}, line {key.start_mark.line + 1}: the category "{one_line(key.value)}" makes no task '
                f"name. {NAME_RULE}"
            )
        # An id after a dash with no space, `-151`, is one scalar to YAML.
        ids = [
            re.sub(r"(?<!\S)-", "", item.value) for item in items if item and not item.tag.endswith(":null")
        ]
        yield name, ids

"""The published JSON Schemas. Some are made from types: `python -m harbor_tasks.schemas` writes them."""

import json
from collections.abc import Iterator
from pathlib import Path

import msgspec

from harbor_tasks.analysis.summary import Summary
from harbor_tasks.results.rows import Row
from harbor_tasks.sources.grade_json import GradeJson
from harbor_tasks.verdicts.entries import Entry

_TYPES = {"grade": GradeJson, "row": Row, "summary": Summary, "verdicts": Entry}
_LONGEST_LINE = 150


def generated_schemas() -> Iterator[tuple[Path, str]]:
    """Each file that is made from a type, with the text that it should have."""
    for name, published in _TYPES.items():
        path = Path(__file__).with_name(f"{name}.schema.json")
        head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "$id": path.name}
        yield path, _folded(head | msgspec.json.schema(published)) + "\n"


def _folded(value: object, indent: str = "") -> str:
    """JSON in which an object that fits on a line stays on one."""
    if len(line := json.dumps(value)) <= _LONGEST_LINE or not isinstance(value, dict):
        return line
    members = [
        f"{indent}  {json.dumps(name)}: {_folded(part, indent + '  ')}" for name, part in value.items()
    ]
    return "{\n" + ",\n".join(members) + f"\n{indent}}}"

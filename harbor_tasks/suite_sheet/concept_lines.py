"""A rubric's concepts in one cell, one a line: `machine: pump | blower (weight 2)`.

A name or a form that would be misread is written as a JSON string, and a concept with other fields as a JSON
object.
"""

import json
import re
from collections.abc import Iterator

from grader.answers.parsing import whole_value
from grader.answers.values import Number, Object, to_json
from grader.errors import InputError
from grader.text.printable import one_line

_QUOTED = r'"(?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+"'
_WEIGHED = r"\((?i:weight)\b[ :=]*([^()]*)\)"
# A colon ends the name, but not in a time, a ratio or a URL.
_NAME = re.compile(rf'({_QUOTED}(?:\s*{_WEIGHED})?\s*|(?!")(?:{_WEIGHED}|[^:|]|(?<=\d):(?=\d))*+):(?!//)')
_FORM = re.compile(rf"\s*+({_QUOTED}(?=\s*(?:\||$))|[^|]+)")
_WEIGHT = re.compile(f"{_WEIGHED}$")
_SECOND_CONCEPT = re.compile(r";[^;:]*:\s")


def read_concept_lines(cell: str) -> list[object]:
    """A cell's concepts, as a rubric lists them. The cell may also be a JSON list of lines and objects."""
    listed = whole_value(cell) if cell.startswith("[") else None
    lines = listed if isinstance(listed, list) else filter(str.strip, cell.split("\n"))
    return [_read_line(line.strip()) if isinstance(line, str) else line for line in lines]


def write_concept_lines(entries: list[object]) -> str:
    return "\n".join(map(_write_line, entries)) or "[]"


def forms_by_concept(entries: list[object]) -> dict[str, list[str]]:
    """Each concept's forms, and after them its other fields, such as `(weight 2)`."""
    found: dict[str, list[str]] = {}
    for name, forms, others in filter(None, map(_parts, entries)):
        fields = [f"({field} {value})" for field, value in others.items()]
        found.setdefault(name or forms[0], []).extend(forms + fields)
    return found


def _read_line(line: str) -> object:
    if line.startswith('{"'):
        if not isinstance(entry := whole_value(line), Object):
            raise InputError(f"{one_line(line, 60)} opens like JSON, but does not parse. Correct it.")
        return entry
    rest, weight = _without_weight(line)
    name = ""
    if match := _NAME.match(rest):
        name, weight_of_name = _without_weight(match[1].strip())
        name, weight, rest = _unquoted(name), weight or weight_of_name, rest[match.end() :]
    typed = [form.strip() for form in _FORM.findall(rest)]
    if not typed:
        raise InputError(f'"{one_line(line, 60)}" has no form. Write it like "machine: pump | blower".')
    if any(_SECOND_CONCEPT.search(form) and form == _unquoted(form) for form in typed):
        raise InputError(f'"{one_line(line, 60)}" looks like two concepts. Give each a line of its own.')
    forms = list(map(_unquoted, typed))
    if len(forms) == 1 and not name and weight is None:
        return forms[0]
    fields = {"concept": name or None, "any_of": forms, "weight": weight}
    return Object([(field, value) for field, value in fields.items() if value is not None])


def _without_weight(text: str) -> tuple[str, Number | None]:
    match = _WEIGHT.search(text)
    if match is None:
        return text, None
    weight = whole_value(match[1])
    if not isinstance(weight, Number):
        raise InputError(f'"{one_line(match[0], 60)}" gives no number. Write it like "(weight 1.5)".')
    return text[: match.start()].rstrip(), weight


def _unquoted(text: str) -> str:
    return str(json.loads(text, strict=False)) if re.fullmatch(_QUOTED, text) else text


def _write_line(entry: object) -> str:
    """The plainest spelling that reads back as this concept."""
    for line in _spellings(entry):
        try:
            if [*map(_parts, read_concept_lines(line.strip()))] == [_parts(entry)] and line.isprintable():
                return line
        except InputError:
            continue
    return to_json(entry)


def _spellings(entry: object) -> Iterator[str]:
    if parts := _parts(entry):
        name, forms, others = parts
        weight = f" (weight {others['weight']})" if "weight" in others else ""
        for spell in (str, _quoted_if_odd):
            yield (f"{spell(name)}: " if name else "") + " | ".join(map(spell, forms)) + weight


def _quoted_if_odd(text: str) -> str:
    return text if re.fullmatch(r"\w[\w .,'/-]*(?<! )", text) else json.dumps(text, ensure_ascii=False)


def _parts(entry: object) -> tuple[str, list[str], dict[str, str]] | None:
    """A sound concept's name, if it has one apart from its forms; the forms; and its other fields as JSON."""
    fields = dict(entry.pairs) if isinstance(entry, Object) else {"any_of": [entry]}
    name = fields.pop("concept", "")
    name, forms = (name, fields.pop("any_of")) if "any_of" in fields else ("", [name])
    if not isinstance(forms, list) or not forms or not all(isinstance(text, str) for text in [name, *forms]):
        return None
    return str(name), list(map(str, forms)), {field: to_json(value) for field, value in fields.items()}

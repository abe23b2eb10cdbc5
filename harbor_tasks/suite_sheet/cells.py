"""A scenario's files as a row's cells, and back. A blank cell stands for a field that is absent."""

import json
import os
from collections.abc import Mapping
from pathlib import Path

from grader.answers.objects import MODES, as_mode, only_mode
from grader.answers.parsing import file_value
from grader.answers.values import Object, children, is_too_deep, to_json
from grader.errors import InputError
from grader.loading.fields import read_fields
from grader.loading.folder import GOLD_FILE, META_FIELDS, META_FILE, QUESTION_FILE, RUBRIC_FILE
from grader.text.files import read_text
from grader.text.printable import one_line
from harbor_tasks.suite_sheet.concept_lines import read_concept_lines, write_concept_lines

Cells = dict[str, str]

MAIN_COLUMNS = ("id", "question", "mode", "gold", "concepts", "category")
CONCEPT_FIELDS = {
    "concepts": "required_terms",
    "optional_concepts": "optional_terms",
    "forbidden_concepts": "forbidden_terms",
}
# `rubric` and `settings` hold, as JSON, the fields of their file that have no column of their own.
COLUMNS_OF_FILE = {
    QUESTION_FILE: ("question",),
    GOLD_FILE: ("mode", "gold"),
    RUBRIC_FILE: ("mode", *CONCEPT_FIELDS, "notes", "rubric"),
    META_FILE: ("category", "scoring_method", "settings"),
}
COLUMNS = tuple(
    dict.fromkeys([*MAIN_COLUMNS, *(name for names in COLUMNS_OF_FILE.values() for name in names)])
)


def cells_of(folder: Path) -> Cells:
    """Every column but the id. The scenario need not be sound, but its JSON files must parse."""
    question, gold = (
        read_text(folder / name) if os.path.lexists(folder / name) else ""
        for name in (QUESTION_FILE, GOLD_FILE)
    )
    cells = {"question": question.removesuffix("\n"), **_gold_cells(gold.strip())}
    meta = read_fields(str(folder / META_FILE), META_FIELDS)
    cells |= {name: _take_text(meta, name) for name in ("category", "scoring_method")}
    cells["settings"] = _json_cell(meta)
    return cells | _rubric_cells(read_fields(str(folder / RUBRIC_FILE), ("required_terms",)), cells["mode"])


def files_of(cells: Cells) -> dict[str, str | None]:
    """The text of each file, or None for one that is not needed. Raises InputError for a faulty cell."""
    gold = cells["gold"].strip()
    mode = as_mode(cells["mode"]) or only_mode(_parsed(gold)) or ""
    if mode and mode not in MODES:
        raise InputError(
            f'mode is "{one_line(cells["mode"], 40)}". Write {", ".join(MODES)}, or nothing for another kind.'
        )
    meta = {name: cells[name].strip() for name in ("category", "scoring_method") if cells[name].strip()}
    return {
        QUESTION_FILE: cells["question"] + "\n",
        GOLD_FILE: _gold_text(mode, gold) + "\n",
        RUBRIC_FILE: _json_file(_rubric(mode, cells)),
        META_FILE: _json_file(_with_other_fields(meta, cells, "settings")),
    }


def _gold_cells(text: str) -> Cells:
    gold = _parsed(text)
    mode = only_mode(gold)
    if mode is None:
        return {"mode": "", "gold": text}
    (reply,) = children(gold)
    is_plain = (
        to_json(gold) == to_json(Object([(mode, str(reply).replace("\r", "").strip() or "?")]))
        and only_mode(_parsed(str(reply))) is None
    )
    return {"mode": mode, "gold": str(reply) if is_plain else text}


def _gold_text(mode: str, cell: str) -> str:
    """With a mode, the cell is the reply's text, unless it is already a whole gold."""
    own_mode = only_mode(_parsed(cell))
    if mode and own_mode not in (None, mode):
        raise InputError(f"mode is {mode}, but gold has the key {own_mode}. Correct whichever is wrong.")
    return json.dumps({mode: cell}, ensure_ascii=False) if mode and not own_mode else cell


def _rubric_cells(rubric: dict[str, object], mode: str) -> Cells:
    cells = {"notes": _take_text(rubric, "notes"), **dict.fromkeys(CONCEPT_FIELDS, "")}
    for column, field in CONCEPT_FIELDS.items():
        if mode and isinstance(entries := rubric.get(field), list):
            cells[column] = write_concept_lines(entries)
            del rubric[field]
    is_given_the_rows_mode = mode and (any(cells.values()) or rubric.keys() - {"mode"})
    if is_given_the_rows_mode and rubric.setdefault("mode", None) == mode:
        del rubric["mode"]
    return cells | {"rubric": _json_cell(rubric)}


def _rubric(mode: str, cells: Cells) -> dict[str, object]:
    fields: dict[str, object] = {}
    for column, field in CONCEPT_FIELDS.items():
        if cell := cells[column].strip():
            if not mode:
                raise InputError(f"{column} count only under a mode. Give a mode, or remove them.")
            try:
                fields[field] = read_concept_lines(cell)
            except InputError as error:
                raise InputError(f"{column}: {error}") from error
    if notes := cells["notes"].strip():
        fields["notes"] = notes
    fields = _with_other_fields(fields, cells, "rubric")
    if mode and fields:
        fields = {"mode": mode} | fields
    return {name: value for name, value in fields.items() if (name, value) != ("mode", None)}


def _take_text(fields: dict[str, object], name: str) -> str:
    """Move a field to a cell of its own, if a cell would give it back as it is."""
    value = fields.get(name)
    if type(value) is not str or not value or value != value.replace("\r", "").strip():
        return ""
    del fields[name]
    return value


def _with_other_fields(fields: Mapping[str, object], cells: Cells, column: str) -> dict[str, object]:
    others = _parsed(cells[column].strip() or "{}")
    if not isinstance(others, Object):
        raise InputError(f'{column} is not a JSON object. Write it like {{"name": "value"}}.')
    merged = dict(fields)
    for name, value in others.pairs:
        if name in merged:
            raise InputError(f"{column} sets {one_line(name, 40)}, which the row already gives. Keep one.")
        merged[name] = value
    return merged


def _parsed(text: str) -> object:
    value = file_value(text)
    return None if is_too_deep(value) else value


def _json_cell(fields: dict[str, object]) -> str:
    return to_json(Object(list(fields.items()))) if fields else ""


def _json_file(fields: dict[str, object]) -> str | None:
    """A field a line, and a concept a line, as people write rubrics."""
    lines = []
    for name, value in fields.items():
        text = to_json(value)
        if isinstance(value, list) and any(isinstance(entry, Object) for entry in value):
            text = "[\n    " + ",\n    ".join(map(to_json, value)) + "\n  ]"
        lines.append(f"  {to_json(name)}: {text}")
    return "{\n" + ",\n".join(lines) + "\n}\n" if lines else None

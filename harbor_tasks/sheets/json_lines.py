"""JSON Lines: an object on each line, whose keys are its headers."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO

import msgspec

from harbor_tasks.sheets.columns import Columns
from harbor_tasks.sheets.lines import NOT_UNICODE, has_undecoded_bytes, open_lines
from harbor_tasks.sheets.sheet_row import SheetRow

_decode = msgspec.json.Decoder().decode
_decode_members = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


def parse_json(text: str) -> object:
    """Strict JSON, or else what only Python writes, such as NaN. A ValueError says what is wrong."""
    try:
        return _decode(text)
    except (ValueError, RecursionError):
        if has_undecoded_bytes(text):
            raise ValueError(NOT_UNICODE) from None
    try:
        return json.loads(text.lstrip("\ufeff"), strict=False)
    except RecursionError:
        raise ValueError("The record is nested too deeply to read.") from None
    except ValueError as error:
        raise ValueError(f"The record is not valid JSON: {error}.") from None


def is_blank(line: str) -> bool:
    return not line.strip().strip("\ufeff\x1a")


def read_json_lines(path: str, columns: Columns) -> Iterator[SheetRow]:
    with open_lines(path) as lines:
        for number, line in enumerate(lines, 1):
            try:
                if not is_blank(line):
                    yield SheetRow(path, number, _cells(line, columns))
            except ValueError as error:
                yield SheetRow(path, number, {}, str(error))


def _cells(line: str, columns: Columns) -> dict[str, str]:
    record = parse_json(line)
    if not isinstance(record, dict):
        raise ValueError("The record is not a JSON object.")
    names = columns.names(list(record))
    if repeated := columns.repeated(names):
        raise ValueError(f"Two fields are {repeated}. Rename or remove one.")
    try:
        as_typed = {key: bytes(raw).decode() for key, raw in _decode_members(line).items()}
    except (ValueError, RecursionError):
        as_typed = {key: json.dumps(value, ensure_ascii=False) for key, value in record.items()}
    return {
        name: value if isinstance(value, str) else "" if value is None else as_typed[key]
        for name, (key, value) in zip(names, record.items(), strict=True)
    }


def write_json_lines(file: BinaryIO, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in rows:
        line = json.dumps(dict(zip(header, row, strict=True)), ensure_ascii=False)
        file.write(line.encode("utf-8", "backslashreplace") + b"\n")  # As JSON spells a lone surrogate.

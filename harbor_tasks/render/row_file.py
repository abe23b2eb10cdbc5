"""`-o FILE.jsonl` and `-o FILE.csv`: a row per answer, in input order."""

import codecs
import csv
import io
import json
import os
import pickle
import shutil
from collections.abc import Callable
from functools import cache
from typing import BinaryIO

import orjson

from harbor_tasks.results.rows import Row
from harbor_tasks.sources.runs import Run

# Concepts and flags are spelt out for a spreadsheet; their spans and evidence are in JSON Lines only.
_COLUMNS = (
    *("scenario_id", "category", "score", "passed", "guarded", "reward", "reason", "detail", "expected_mode"),
    *("mode", "mode_match", "found", "missed", "flags", "before_score", "before_passed", "change", "answer"),
    *("rule", "precision", "recall", "f1", "car_score", "optional_coverage", "mode_spec_matches_gold"),
    *("input_tokens", "output_tokens", "cost_usd", "origin", "source", "signature", "rubric", "format"),
)
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def json_bytes(value: object, option: int = 0) -> bytes:
    try:
        return orjson.dumps(value, option=option)
    except orjson.JSONEncodeError:  # Lone surrogates.
        return json.dumps(value).encode() + b"\n" * bool(option & orjson.OPT_APPEND_NEWLINE)


class RowFile:
    """Workers spool their batches into `folder`. `write` joins them once the runs have labels.

    A row is spooled under its run's name, which is the label unless another run turns out to share it.
    """

    def __init__(self, file: BinaryIO, folder: str, is_csv: bool) -> None:
        self._file, self._folder, self._is_csv = file, folder, is_csv
        self.encode: Callable[[Row], bytes] = _csv_rest if is_csv else _json_rest
        self._start = cache(_csv_start if is_csv else _json_start)

    def spool(self, index: int, lines: list[tuple[Run, bytes]]) -> None:
        with open(f"{self._folder}/{index}", "wb") as part:
            pickle.dump(([run for run, _ in lines], [len(rest) for _, rest in lines]), part)
            part.write(b"".join([piece for run, rest in lines for piece in (self._start(run.name), rest)]))

    def write(self, labels: dict[Run, str]) -> None:
        if self._is_csv:
            self._file.write(codecs.BOM_UTF8 + _csv_line(["run", *_COLUMNS]))  # Excel needs the mark.
        are_names = all(run.name == label for run, label in labels.items())
        for index in sorted(map(int, os.listdir(self._folder))):
            with open(f"{self._folder}/{index}", "rb") as part:
                runs, sizes = pickle.load(part)
                if are_names:
                    shutil.copyfileobj(part, self._file)
                else:
                    for run, size in zip(runs, sizes, strict=True):
                        part.read(len(self._start(run.name)))
                        self._file.write(self._start(labels[run]) + part.read(size))
            os.remove(f"{self._folder}/{index}")


def _json_start(label: str) -> bytes:
    return b'{"run":' + json_bytes(label) + b","


def _csv_start(label: str) -> bytes:
    return _csv_line([label, ""]).removesuffix(b"\r\n")


def _json_rest(row: Row) -> bytes:
    return json_bytes(row, orjson.OPT_APPEND_NEWLINE)[1:]


def _csv_rest(row: Row) -> bytes:
    checks = [(entry["concept"], entry["covered"]) for entry in row["concepts"] or () if entry["required"]]
    checks += [(entry["path"], entry["match"]) for entry in row["fields"] or ()]
    before = row["before"] or {}
    cells = row | {
        "found": " | ".join([name for name, right in checks if right]),
        "missed": " | ".join([name for name, right in checks if not right]),
        "flags": " | ".join([flag["flag"] for flag in row["flags"] or ()]),
        "before_score": before.get("score"),
        "before_passed": before.get("passed"),
    }
    return _csv_line([cells[name] for name in _COLUMNS])


def _csv_line(cells: list[object]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow([_as_text(cell) if isinstance(cell, str) else cell for cell in cells])
    return line.getvalue().encode("utf-8", "replace")


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    return (
        f"'{cell}"
        if cell.lstrip().startswith(_FORMULA_STARTS) or cell.startswith(("'", "\t", "\r"))
        else cell
    )

"""`-o FILE.jsonl` and `-o FILE.csv`: a row per answer, in input order."""

import codecs
import csv
import io
import json
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Protocol

from grader.explain import check_in_words, check_label
from grader.grades import Check, Grade
from harbor_tasks.json_text import json_bytes
from harbor_tasks.results.result import Result
from harbor_tasks.results.rows import row_of
from harbor_tasks.sheets.formulas import escape_formula
from harbor_tasks.sources.runs import Run

# Checks and flags are spelt out for a spreadsheet; their spans and evidence are in JSON Lines only.
_COLUMNS = (
    *("run", "scenario_id", "category", "score", "passed", "guarded", "reward", "reason", "detail"),
    *("expected_mode", "mode", "mode_match", "found", "missed", "flags", "before_score", "before_passed"),
    *("change", "answer", "rule", "precision", "recall", "f1", "car_score", "optional_coverage"),
    *("mode_spec_matches_gold", "input_tokens", "output_tokens", "cost_usd", "origin", "source"),
    *("signature", "rubric", "format"),
)


class RowFormat(Protocol):
    header: bytes

    def line(self, result: Result) -> bytes:
        """The row, under its run's name."""

    def relabelled(self, lines: IO[bytes], labels: Iterable[str]) -> Iterator[bytes]:
        """Such lines again, each under its run's label."""


class RowFile:
    """Rows wait in `spool` until all runs are known, since two that share a name need longer labels."""

    def __init__(self, file: IO[bytes], spool: IO[bytes], row_format: RowFormat) -> None:
        self.format = row_format
        self._file, self._spool = file, spool
        self._runs: list[Run] = []

    def add(self, lines: bytes, runs: list[Run]) -> None:
        self._spool.write(lines)
        self._runs += runs

    def finish(self, labels: Mapping[Run, str]) -> None:
        self._spool.seek(0)
        self._file.write(self.format.header)
        if all(run.name == label for run, label in labels.items()):
            shutil.copyfileobj(self._spool, self._file)
        else:
            self._file.writelines(self.format.relabelled(self._spool, map(labels.__getitem__, self._runs)))


class JsonRows:
    header = b""

    def line(self, result: Result) -> bytes:
        return json_bytes(row_of(result, result.saved.run.name)) + b"\n"

    def relabelled(self, lines: IO[bytes], labels: Iterable[str]) -> Iterator[bytes]:
        for line, label in zip(lines, labels, strict=True):
            yield json_bytes(json.loads(line) | {"run": label}) + b"\n"


class CsvRows:
    header = codecs.BOM_UTF8 + ",".join(_COLUMNS).encode() + b"\r\n"  # Excel needs the mark.

    def line(self, result: Result) -> bytes:
        row, grade, before = row_of(result, result.saved.run.name), result.grade, result.before
        spelt_out = {
            "found": grade and _checks_cell(grade, held=True),
            "missed": grade and _checks_cell(grade, held=False),
            "flags": " | ".join([flag.flag for flag in result.flags]),
            "before_score": before and before.score,
            "before_passed": before and before.passed,
        }
        cells = [spelt_out[name] if name in spelt_out else getattr(row, name) for name in _COLUMNS]
        return _csv_line([escape_formula(cell) if isinstance(cell, str) else cell for cell in cells])

    def relabelled(self, lines: IO[bytes], labels: Iterable[str]) -> Iterator[bytes]:
        csv.field_size_limit(sys.maxsize)
        for (_, *cells), label in zip(csv.reader(map(bytes.decode, lines)), labels, strict=True):
            yield _csv_line([escape_formula(label), *cells])


def _checks_cell(grade: Grade, held: bool) -> str:
    """A forbidden concept is listed only where it cost the score."""
    roles = ("required", "value") if held else ("required", "value", "forbidden")
    return " | ".join([_named(one, grade) for one in grade.checks if one.held == held and one.role in roles])


def _named(check: Check, grade: Grade) -> str:
    """A gold that is one value has no name, so its check says what was expected and got."""
    return check_label(check) if check.role == "forbidden" else check.name or check_in_words(check, grade)


def _csv_line(cells: Iterable[object]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().encode("utf-8", "replace")

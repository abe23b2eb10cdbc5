"""`-o FILE.jsonl` and `-o FILE.csv`: a row per answer, in input order."""

import codecs
import csv
import io
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import IO, NamedTuple, Protocol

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


class SpooledRows(NamedTuple):
    """A file with one batch's rows, and the run of each."""

    path: str
    runs: list[Run]


class RowSpool(NamedTuple):
    """A folder where rows wait until all runs are known, since two that share a name need longer labels.

    Each worker process writes there itself, which costs far less than sending its rows back.
    """

    folder: str
    format: RowFormat

    def write(self, results: Sequence[Result]) -> SpooledRows:
        with tempfile.NamedTemporaryFile(dir=self.folder, delete=False) as part:
            part.write(b"".join(map(self.format.line, results)))
        return SpooledRows(part.name, [result.saved.run for result in results])


class RowFile(NamedTuple):
    file: IO[bytes]
    spool: RowSpool

    def write(self, parts: Iterable[SpooledRows], labels: Mapping[Run, str]) -> None:
        """Move the rows out of the spool, each under its run's label."""
        is_relabelled = any(run.name != label for run, label in labels.items())
        self.file.write(self.spool.format.header)
        for path, runs in parts:
            with open(path, "rb") as lines:
                if is_relabelled:
                    self.file.writelines(self.spool.format.relabelled(lines, map(labels.__getitem__, runs)))
                else:
                    shutil.copyfileobj(lines, self.file)
            os.remove(path)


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

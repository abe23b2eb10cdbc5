"""Read run records: one to a file, under `results` in an `_aggregate.json`, or one to a line."""

import io
import json
import os
import re
from collections.abc import Container, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any

import msgspec

from grader.answers.values import Object, children, whole_value
from grader.text.files import LOG_LIMIT, decode
from grader.trial.run_records import exact_answer, scenario_id_of
from harbor_tasks.sources.grade_json import read_grade
from harbor_tasks.sources.recorded import bare_grade, with_scale
from harbor_tasks.sources.runs import Run
from harbor_tasks.sources.saved import (
    UNSCORED_REASONS,
    Batch,
    SavedAnswer,
    Usage,
    as_number,
    unreadable,
)

BATCH_SIZE = 1 << 18
NOT_UNICODE = "The text is not UTF-8 or UTF-16; it may be in a legacy encoding. Save the file as UTF-8."
has_undecoded_bytes = re.compile("[\udc80-\udcff]").search
_run = lru_cache(maxsize=1024)(Run)


def from_record(record: object, origin: str, exact: object, default_id: str = "") -> SavedAnswer:
    """`exact` is the record's text or its `whole_value`, for an answer that is an object."""
    if not isinstance(record, dict):
        return unreadable(origin, "The record is not a JSON object.", default_id)
    get = record.get
    scenario_id = scenario_id_of(get("scenario_id")) or default_id
    run = _run(str(get("model") or get("run") or "").strip(), str(get("runner") or "").strip())
    if "answer" not in record or not scenario_id:
        return unreadable(
            origin, f"The record has no {'answer' if scenario_id else 'scenario_id'}.", scenario_id, run
        )
    answer = record["answer"]
    saved = SavedAnswer(
        scenario_id, run, origin, answer if answer is None or type(answer) is str else exact_answer(exact)
    )
    if category := get("category") or get("scenario_type"):
        saved.category = str(category)
    if "score" in record:
        _add_earlier_grade(saved, record)
    return saved


def _add_earlier_grade(saved: SavedAnswer, record: dict[str, Any]) -> None:
    score, reason = record["score"], record.get("reason")
    if isinstance(score, dict):
        saved.recorded = bare_grade(score.get("score"), score.get("passed"))
        return
    # The rest is for a grade.json, and for the rows that `-o` writes.
    if whole := "format" in record and read_grade(record):
        saved.recorded, stored = whole
        saved.question = stored.question
    elif bare := bare_grade(score, record.get("passed")):
        saved.recorded = with_scale(
            bare, record.get("signature"), record.get("rubric"), record.get("guarded")
        )
    usage = Usage(*[as_number(record.get(name)) for name in Usage._fields])
    saved.usage = None if usage == Usage() else usage
    saved.too_large = reason == "too_large" and not saved.text
    if not saved.recorded and not saved.text and reason in UNSCORED_REASONS:
        saved.unscored, saved.detail = reason, str(record.get("detail") or "")


def _parse(text: str) -> Any:
    """msgspec, then what only Python writes: NaN, lone surrogates, raw tabs, very deep values."""
    try:
        return msgspec.json.decode(text)
    except (ValueError, RecursionError):
        if has_undecoded_bytes(text):
            raise ValueError(NOT_UNICODE) from None
    try:
        return json.loads(text.lstrip("\ufeff"), strict=False)
    except RecursionError:
        raise ValueError("The record is nested too deeply to read.") from None
    except ValueError as error:
        raise ValueError(f"The record is not valid JSON: {error}.") from None


def read_record_file(path: str, is_named: bool) -> Iterator[SavedAnswer | None]:
    """Yield None for a file that only lies in a folder of records, and is something else."""
    stem = scenario_id_of(os.path.splitext(os.path.basename(path))[0])
    try:
        if os.path.getsize(path) > LOG_LIMIT:
            yield SavedAnswer(stem, Run(), path, too_large=True)
            return
        with open(path, "rb", buffering=0) as file:
            text = decode(file.read(), "surrogateescape")
        document = _parse(text)
    except (OSError, ValueError, MemoryError) as error:
        yield unreadable(path, getattr(error, "strerror", None) or str(error) or "Out of memory.", stem)
        return
    results = document.get("results") if isinstance(document, dict) and "answer" not in document else document
    if isinstance(results, list) and any(map(_is_record, results)):
        exact: list[object] = [None] * len(results)
        if any(_is_record(record) and not isinstance(record.get("answer"), str | None) for record in results):
            whole = whole_value(text)
            exact = children(dict(whole.pairs)["results"] if isinstance(whole, Object) else whole)
        for index, record in enumerate(results):
            yield from_record(record, f"{path}#{index + 1}", exact[index])
    else:
        yield from_record(document, path, text, stem) if is_named or _is_record(document) else None


def _is_record(value: object) -> bool:
    return isinstance(value, dict) and ("answer" in value or "scenario_id" in value)


@contextmanager
def open_lines(path: str) -> Iterator[Iterator[str]]:
    """A file's lines, read as needed. Bytes that do not decode spoil their own line alone."""
    with open(path, "rb") as file:
        encoding = json.detect_encoding(file.peek(4)[:4])
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
        yield iter(partial(io.TextIOWrapper(file, encoding, errors).readline, LOG_LIMIT), "")


def holds_lines(path: str) -> bool:
    """Whether a file is JSON Lines and not one JSON value. People save both under either suffix."""
    is_json = path.lower().endswith(".json")
    if not os.path.isfile(path) or os.path.getsize(path) > LOG_LIMIT:
        return not is_json
    with open_lines(path) as lines:
        filled = filter(str.strip, lines)
        first, second = next(filled, "").strip(), next(filled, "").strip()
        if first.startswith("{") and first.endswith("}"):
            return second.startswith("{") or not is_json
        if is_json or not first.startswith(("[", "{")):
            return not is_json
        try:
            _parse("\n".join([first, second, *filled]))
        except ValueError:
            return True
    return False


def line_batches(path: str) -> Iterator[Batch]:
    with open_lines(path) as lines:
        held: list[str] = []
        size, first = 0, 1
        for line in lines:
            held.append(line)
            size += len(line)
            if size >= BATCH_SIZE:
                yield Batch(size, path, partial(_read_lines, path, first, held))
                size, first, held = 0, first + len(held), []
        yield Batch(size, path, partial(_read_lines, path, first, held))


def _read_lines(path: str, first: int, lines: list[str], _ids: Container[str]) -> Iterator[SavedAnswer]:
    for number, line in enumerate(lines, first):
        try:
            record = _parse(line)
        except ValueError as error:
            if line.strip("\ufeff\x1a").strip():
                yield unreadable(f"{path}:{number}", str(error))
        else:
            yield from_record(record, f"{path}:{number}", line)

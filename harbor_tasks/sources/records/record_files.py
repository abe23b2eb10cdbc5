"""JSON files: one record, a list of them, or an `_aggregate.json` that has them under `results`."""

import os
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from grader.answers.parsing import whole_value
from grader.answers.values import Object, children
from grader.text.files import LOG_LIMIT, decode
from grader.trial.run_records import scenario_id_of
from harbor_tasks.sheets.json_lines import parse_json
from harbor_tasks.sheets.lines import open_lines
from harbor_tasks.sources.records.record import from_json, with_our_names
from harbor_tasks.sources.runs import Run
from harbor_tasks.sources.saved import SavedAnswer, unreadable

AGGREGATE = "_aggregate.json"


class FileRecord(NamedTuple):
    saved: SavedAnswer
    run_id: object = None


def read_record_file(path: str, folder: str, is_named: bool) -> Iterator[FileRecord]:
    """Yield nothing for a file that only lies among records, and is something else.

    `folder` is the run of a lone record, or of an aggregate, that names no model. A list is a run of its own.
    """
    stem = scenario_id_of(os.path.splitext(os.path.basename(path))[0])
    try:
        if os.path.getsize(path) > LOG_LIMIT:
            yield FileRecord(SavedAnswer(stem, Run(source=folder), path, too_large=True))
            return
        with open(path, "rb", buffering=0) as file:
            text = decode(file.read(), "surrogateescape")
        document = parse_json(text)
    except (OSError, ValueError, MemoryError) as error:
        detail = getattr(error, "strerror", None) or str(error) or "Out of memory."
        yield FileRecord(unreadable(path, detail, stem, Run(source=folder)))
        return
    results = document.get("results") if isinstance(document, dict) and "answer" not in document else document
    if isinstance(results, list) and any(map(_is_record, results)):
        table = folder if path.endswith(AGGREGATE) else os.path.abspath(path)
        for number, (record, exact) in enumerate(zip(results, _exact(results, text), strict=True), 1):
            yield FileRecord(from_json(record, f"{path}#{number}", table, exact), _run_id(record))
    elif is_named or _is_record(document):
        yield FileRecord(from_json(document, path, folder, text, stem), _run_id(document))


def _is_record(value: object) -> bool:
    if not isinstance(value, dict):
        return False
    fields = with_our_names(value)
    return "answer" in fields or "scenario_id" in value or bool(fields.get("error"))


def _run_id(record: object) -> object:
    return record.get("run_id") if isinstance(record, dict) else None


def _exact(results: list[object], text: str) -> list[object]:
    """The records with their repeated keys and the spelling of their numbers, if an answer is not text."""
    answers = (with_our_names(record).get("answer") for record in results if isinstance(record, dict))
    if all(isinstance(answer, str | None) for answer in answers):
        return [None] * len(results)
    whole = whole_value(text)
    return children(dict(whole.pairs)["results"] if isinstance(whole, Object) else whole)


def repeated_in_aggregates(paths: list[str]) -> set[str]:
    """The files whose record an aggregate among them also holds. Each of its records stands for one file.

    Beside the answer, the two must share their `run_id` or, if one has none, the aggregate's folder.
    """
    aggregates = [path for path in paths if path.endswith(AGGREGATE)]
    if not aggregates:
        return set()
    waiting = defaultdict(list)
    for path in aggregates:
        for saved, run_id in read_record_file(path, "", is_named=True):
            waiting[_likeness(saved)].append(
                (run_id, os.path.join(os.path.dirname(os.path.abspath(path)), ""))
            )
    repeated = set()
    for path in paths:
        records = [] if path.endswith(AGGREGATE) else list(read_record_file(path, "", is_named=False))
        if len(records) != 1:
            continue
        (saved, own_id), place = records[0], os.path.abspath(path)
        candidates = waiting.get(_likeness(saved), [])
        for run_id, folder in candidates:
            if run_id == own_id if run_id and own_id else place.startswith(folder):
                candidates.remove((run_id, folder))
                repeated.add(path)
                break
    return repeated


def _likeness(saved: SavedAnswer) -> int:
    return hash((saved.scenario_id, saved.run, saved.text or ""))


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
            parse_json("\n".join([first, second, *filled]))
        except ValueError:
            return True
    return False

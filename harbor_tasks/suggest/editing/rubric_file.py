"""Write an accepted suggestion into its scenario's rubric: all at once, or not at all."""

import json
import os
from pathlib import Path

from grader.errors import InputError
from grader.loading.fields import read_fields
from grader.loading.folder import RUBRIC_FIELDS, RUBRIC_FILE
from grader.loading.rubric import read_concepts
from grader.text.files import GROUND_TRUTH_LIMIT
from grader.text.printable import one_line
from harbor_tasks.suggest.editing.rubric_text import with_form
from harbor_tasks.suggest.ranking.suggestions import Suggestion
from task_generator.atomic import locked, replacing


def add_form(folder: str | os.PathLike[str], suggestion: Suggestion) -> None:
    """Add a suggested form to the rubric in a scenario's folder, or raise InputError and change nothing.

    The rubric is read afresh, under a lock, so an edit that was made since the suggestion is kept.
    """
    path = Path(folder, RUBRIC_FILE).resolve()
    with locked(path.parent):
        _add(path, suggestion)


def _add(path: Path, suggestion: Suggestion) -> None:
    concepts = _required(path)
    position, form = suggestion.position, suggestion.form
    if position >= len(concepts) or concepts[position][0] != suggestion.concept:
        raise InputError(
            f"{path}: required_terms[{position}] is no longer {one_line(suggestion.concept, 60)!r}. "
            "Run suggest again."
        )
    if form in concepts[position][1]:
        return
    concepts[position][1].append(form)
    refusal = f"{path}: {form!r} was not added to required_terms[{position}]"
    if not os.access(path, os.W_OK) or not os.access(path.parent, os.W_OK):
        raise InputError(f"{refusal}. Make the file and its folder writable.")
    data = path.read_bytes()
    encoding = _exact_encoding(data)
    by_hand = InputError(f"{refusal}, as the file's layout could not be kept. Add it by hand.")
    try:
        data = with_form(data.decode(encoding), position, form).encode(encoding)
    except LookupError as error:
        raise by_hand from error
    if len(data) > GROUND_TRUTH_LIMIT:
        raise InputError(f"{refusal}, as the file would pass its limit of 1 MiB. Shorten it.")

    def check(draft: Path) -> None:
        if _required(draft) != concepts:
            raise by_hand

    with replacing(path, check) as file:
        file.write(data)


def _required(path: Path) -> list[tuple[str, list[str]]]:
    concepts = read_concepts(read_fields(str(path), RUBRIC_FIELDS), "required_terms", str(path))
    return [(concept.name, [form.text for form in concept.forms]) for concept in concepts]


def _exact_encoding(data: bytes) -> str:
    """A codec that gives the same bytes back: it keeps the byte order, and a byte order mark as text."""
    encoding = json.detect_encoding(data).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        return f"{encoding}-le" if data.startswith(b"\xff") else f"{encoding}-be"
    return encoding

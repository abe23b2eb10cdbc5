"""Names that were probably meant otherwise, and that leave something unread without any error."""

import os
import re
from collections.abc import Iterator, Mapping

from grader.answers.objects import MODES, only_mode
from grader.answers.values import Number, Object
from grader.loading.folder import FOLDER_PREFIX, GOLD_FILE, QUESTION_FILE, RUBRIC_FILE
from task_generator.audit.findings import CodeAndMessage, Finding, finding, quoted
from task_generator.audit.schema import RUBRIC_SCHEMA, read_schema
from task_generator.suite.agent_files import SHARED_FOLDER
from task_generator.suite.scenarios import Suite, natural_order

_LIKE_A_SCENARIO = re.compile(r"\s*scenarios?[\W_]*\d", re.IGNORECASE)
_OTHER_FORMS_OF_MODES = {
    "clarification": re.compile(r"[a-z]*clarif[a-z]*"),
    "abstain": re.compile(r"abst(?:ain|en)[a-z]*"),
    "response": re.compile(r"(?:final)?respon(?:d|ded|se|setext)"),
}
_FOR_PEOPLE = re.compile(r"notes\Z|description\Z|[$_]")


def misnamed_folders(suite: Suite) -> Iterator[Finding]:
    """A finding for each folder that looks like a scenario and is not read. Its id is the folder's name."""
    for name in sorted(set(os.listdir(suite.root)) - suite.folder_names - {SHARED_FOLDER}, key=natural_order):
        folder = suite.root / name
        if name.startswith(".") or not os.path.isdir(folder):
            continue
        if _LIKE_A_SCENARIO.match(name) or any(
            os.path.exists(folder / own) for own in (QUESTION_FILE, GOLD_FILE)
        ):
            message = f"{folder} looks like a scenario, but is not read. Name it {FOLDER_PREFIX}<id>."
            yield finding(name, "misnamed-folder", message)


def misspelt_mode(gold: object) -> Iterator[CodeAndMessage]:
    """A gold such as `{"clarify": ...}` is compared value by value, so no right answer matches it."""
    if not isinstance(gold, Object) or len(gold.pairs) != 1 or only_mode(gold):
        return
    key, value = gold.pairs[0]
    if not isinstance(value, Number) and (mode := _mode_close_to(re.sub("[^a-z]", "", key.lower()))):
        yield (
            "misspelt-mode",
            f"{GOLD_FILE} has the key {quoted(key)}, which is close to the mode {mode}. "
            "Spell the mode exactly, or an answer must match the gold word for word.",
        )


def _mode_close_to(letters: str) -> str | None:
    """Another form of the word, or one slip of the hand. Two would take in `classification`."""
    from rapidfuzz.distance import OSA

    for mode in MODES:
        if _OTHER_FORMS_OF_MODES[mode].fullmatch(letters) or OSA.distance(letters, mode) <= 1:
            return mode
    return None


def unknown_fields(rubric: Mapping[str, object]) -> Iterator[CodeAndMessage]:
    """Fields of a rubric, or of its concepts, that the published schema does not have."""
    schema = read_schema(RUBRIC_SCHEMA)
    unknown = [name for name in rubric if name not in schema["properties"]]
    unknown += [
        name
        for field, entries in rubric.items()
        if field.endswith("_terms") and field in schema["properties"] and isinstance(entries, list)
        for entry in entries
        if isinstance(entry, Object)
        for name, _ in entry.pairs
        if name not in schema["definitions"]["concept"]["properties"]
    ]
    for name in dict.fromkeys(unknown):
        if not _FOR_PEOPLE.match(name):
            yield (
                "unknown-field",
                f"{RUBRIC_FILE}: {quoted(name)} changes no score. "
                "Correct the name or, if it is only a note, start it with _.",
            )

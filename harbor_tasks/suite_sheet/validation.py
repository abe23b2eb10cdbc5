"""Try a row as a scenario, in a scratch folder."""

import re
from pathlib import Path

from grader import ScenarioError, load_scenario
from grader.errors import InputError, UnsupportedScenarioError
from grader.loading.folder import GOLD_FILE, META_FILE, QUESTION_FILE, RUBRIC_FILE
from grader.methods.table import METHODS
from grader.text.printable import one_line
from harbor_tasks.suite_sheet.cells import CONCEPT_FIELDS, Cells, files_of
from task_generator.names import NAME_RULE, category_name, is_name

# Other scorers' methods, whose scenarios a suite may hold and `generate --skip-unsupported` leaves out.
_OTHER_METHODS = ("llm_judge",)
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_COLUMN_NAMES = {
    QUESTION_FILE: "question",
    GOLD_FILE: "gold",
    META_FILE: "settings",
    **{f"{RUBRIC_FILE}: {field}": column for column, field in CONCEPT_FIELDS.items()},
    RUBRIC_FILE: "rubric",
}


def write_draft(cells: Cells, folder: Path) -> str | None:
    """Write a row's files to the new `folder`, and load them.

    Returns why the scenario is sound but cannot be scored, if so. Raises InputError if it is faulty.
    """
    if faults := _faults(cells):
        raise InputError(" ".join(faults))
    folder.mkdir()
    for name, text in files_of(cells).items():
        if text is not None:
            (folder / name).write_bytes(text.encode("utf-8", "backslashreplace"))
    try:
        load_scenario(folder)
    except UnsupportedScenarioError as error:
        return _in_columns(error, folder)
    except ScenarioError as error:
        raise InputError(_in_columns(error, folder)) from error
    return None


def _faults(cells: Cells) -> list[str]:
    faults = [
        f"The row has no {name}. Fill it in." for name in ("question", "gold") if not cells[name].strip()
    ]
    faults += [
        f"{name} holds a NUL or half a character. Type it again."
        for name, cell in cells.items()
        if _NOT_TEXT.search(cell)
    ]
    category, method = cells["category"].strip(), cells["scoring_method"].strip()
    if category and not is_name(category_name(category)):
        faults.append(f'category "{one_line(category, 40)}" makes no task name. {NAME_RULE}')
    if method and method.lower() not in (*METHODS, *_OTHER_METHODS):
        faults.append(f'scoring_method is "{one_line(method, 40)}". Choose from: {", ".join(METHODS)}.')
    return faults


def _in_columns(error: ScenarioError, folder: Path) -> str:
    """The loader's message, with the sheet's columns in place of the draft's files."""
    message = str(error)
    for name, column in _COLUMN_NAMES.items():
        message = message.replace(str(folder / name), column)
    return message.replace(str(folder), folder.name)

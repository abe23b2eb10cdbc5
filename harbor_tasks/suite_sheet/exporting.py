"""Write a suite as a sheet."""

import os
from pathlib import Path

from grader.errors import InputError, ScenarioError
from harbor_tasks.sheets import write_sheet
from harbor_tasks.suite_sheet.cells import COLUMNS, COLUMNS_OF_FILE, MAIN_COLUMNS, cells_of
from task_generator.suite.scenarios import Suite


def export_suite(suite: Suite, sheet: Path) -> None:
    """Write a row for each scenario, with the main columns and any others that some scenario needs.

    Args:
        suite: The suite. Its scenarios need not be sound, but their JSON files must parse.
        sheet: A .csv, .xlsx or .jsonl file.

    Example:
        export_suite(Suite("suite"), Path("scenarios.xlsx"))
    """
    rows, faults = [], []
    for scenario_id in suite.ids:
        try:
            rows.append({"id": scenario_id, **cells_of(_folder(suite, scenario_id))})
        except ScenarioError as error:
            faults.append(str(error))
    if faults:
        raise InputError("\n".join([f"{sheet} was not written.", *faults]))
    header = [name for name in COLUMNS if name in MAIN_COLUMNS or any(row[name] for row in rows)]
    write_sheet(sheet, header, ([row[name] for name in header] for row in rows))


def ids_with_other_files(suite: Suite) -> list[str]:
    """The scenarios that have more than a sheet can hold, such as data for the agent."""
    return [
        scenario_id
        for scenario_id in suite.ids
        if any(
            name not in COLUMNS_OF_FILE and name[0] != "." for name in os.listdir(suite.folder(scenario_id))
        )
    ]


def _folder(suite: Suite, scenario_id: str) -> Path:
    if not suite.folder(scenario_id).is_dir():
        suite.scenario(scenario_id)  # Raises, and says what is wrong with the folder's name.
    return suite.folder(scenario_id)

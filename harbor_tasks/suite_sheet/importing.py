"""Turn a sheet's rows into scenarios. All are tried before anything is written."""

import os
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from grader.errors import InputError
from grader.loading.folder import FOLDER_PREFIX
from grader.loading.misspellings import is_misspelling
from grader.text.counting import counted
from grader.text.printable import one_line
from harbor_tasks.sheets import Columns, SheetRow, read_sheet
from harbor_tasks.suite_sheet.cells import COLUMNS, COLUMNS_OF_FILE, CONCEPT_FIELDS, cells_of
from harbor_tasks.suite_sheet.revision import changed_columns, describe_revision
from harbor_tasks.suite_sheet.validation import write_draft
from task_generator.atomic import replacing
from task_generator.names import NAME_RULE, is_name

_ALIASES = {
    "id": ["scenario_id", "scenario"],
    "gold": ["gold_answer", "ground_truth"],
    **{column: [name, name.replace("terms", "concepts")] for column, name in CONCEPT_FIELDS.items()},
}
_COLUMNS = Columns(["id"], COLUMNS[1:], _ALIASES)


class Update(NamedTuple):
    """`files` has the new content of each file that changes, or None for one that goes.

    `revision` describes the change to a scenario that exists, and is empty for a new one.
    """

    folder: Path
    files: dict[str, bytes | None]
    revision: list[str]


@dataclass
class ImportPlan:
    updates: list[Update] = field(default_factory=list)
    unchanged: int = 0
    warnings: list[str] = field(default_factory=list)

    @property
    def revised(self) -> list[Update]:
        return [update for update in self.updates if update.revision]

    def write(self) -> None:
        for update in self.updates:
            for name, content in update.files.items():
                if content is None:
                    (update.folder / name).unlink(missing_ok=True)
                else:
                    with replacing(update.folder / name) as file:
                        file.write(content)


def plan_import(sheet: Path, root: Path, only: Collection[str] = ()) -> ImportPlan:
    """Work out what a sheet would add to a suite, or change in it. A column that it lacks changes nothing.

    Args:
        sheet: A row for each scenario.
        root: The suite's folder, which need not exist.
        only: The ids to import. By default, all.

    Raises:
        InputError: With every faulty row.

    Example:
        plan_import(Path("scenarios.xlsx"), Path("suite")).write()
    """
    ids = _Ids(root)
    rows = _chosen(sheet, list(read_sheet(sheet, _COLUMNS)), ids, only)
    plan = ImportPlan(warnings=list(_unread_columns(sheet, rows)))
    faults = []
    with TemporaryDirectory() as scratch:
        for row in rows:
            try:
                if row.fault:
                    raise InputError(row.fault)
                _add_row(plan, row, root / (FOLDER_PREFIX + ids.claim(row)), Path(scratch))
            except InputError as error:
                scenario_id = one_line(row.cells.get("id", ""), 40)
                faults.append(f"{row.origin}{f' (id {scenario_id})' if scenario_id else ''}: {error}")
    if faults:
        heading = f"{sheet} has {counted(len(faults), 'faulty row')}, so nothing was written."
        raise InputError("\n".join([heading, *faults, *plan.warnings]))
    return plan


def _add_row(plan: ImportPlan, row: SheetRow, folder: Path, scratch: Path) -> None:
    old = cells_of(folder)
    given = {
        name: row.cells[name].replace("\r\n", "\n").replace("\r", "\n") for name in old.keys() & row.cells
    }
    exists = any(old.values())
    if exists and not changed_columns(old, old | given):
        plan.unchanged += 1
        return
    draft = scratch / folder.name
    if unsupported := write_draft(old | given, draft):
        plan.warnings.append(f"{row.origin}: {unsupported}")
    new = cells_of(draft)  # In the same spelling as `old`.
    changed = set(changed_columns(old, new))
    files = {
        name: (draft / name).read_bytes() if (draft / name).exists() else None
        for name, columns in COLUMNS_OF_FILE.items()
        if changed.intersection(columns)
    }
    if files:
        plan.updates.append(Update(folder, files, list(describe_revision(old, new)) if exists else []))
    else:
        plan.unchanged += 1


class _Ids:
    """The ids in the suite, and those that rows have taken."""

    def __init__(self, root: Path) -> None:
        names = os.listdir(root) if root.exists() else []
        self._root = root
        self._present = {name.removeprefix(FOLDER_PREFIX) for name in names if name.startswith(FOLDER_PREFIX)}
        self._alike = {_loosely(scenario_id): scenario_id for scenario_id in self._present}
        self._origins: dict[str, str] = {}

    def meant_by(self, typed: str) -> str:
        typed = typed.strip()
        bare = typed.removeprefix(FOLDER_PREFIX)
        return bare if typed not in self._present and bare in self._present else typed

    def claim(self, row: SheetRow) -> str:
        scenario_id = self.meant_by(row.cells.get("id", ""))
        if not scenario_id:
            raise InputError("The row has no id. Fill it in.")
        if not is_name(scenario_id):
            raise InputError(f"The id makes no task name. {NAME_RULE}")
        first = self._origins.setdefault(scenario_id.lower(), row.origin)
        if first != row.origin:
            raise InputError(f"{first} has this id too. Give each row its own, apart in more than case.")
        alike = self._alike.get(_loosely(scenario_id))
        if alike and scenario_id not in self._present:
            raise InputError(
                f"{self._root} has the id {alike}, which a spreadsheet may have changed. "
                "Type that id as text, or choose one that differs more."
            )
        return scenario_id


def _loosely(scenario_id: str) -> str:
    """The same for ids that differ only in case, or as spellings of one number, such as `007` and `7.0`."""
    return (
        str(float(scenario_id)) if re.fullmatch(r"[0-9]{1,15}(\.0+)?", scenario_id) else scenario_id.lower()
    )


def _chosen(sheet: Path, rows: list[SheetRow], ids: _Ids, only: Collection[str]) -> list[SheetRow]:
    if not rows:
        raise InputError(f"{sheet} has no rows. Write one for each scenario.")
    if not only:
        return rows
    wanted = set(map(ids.meant_by, only))
    row_ids = [ids.meant_by(row.cells.get("id", "")) for row in rows]
    if absent := sorted(wanted.difference(row_ids)):
        unread = [f"{row.origin}: {row.fault}" for row in rows if row.fault]
        raise InputError("\n".join([f"{sheet} has no row with the id {', '.join(absent)}.", *unread]))
    return [row for row, scenario_id in zip(rows, row_ids, strict=True) if scenario_id in wanted]


def _unread_columns(sheet: Path, rows: list[SheetRow]) -> Iterator[str]:
    """Warn of columns that are not ours, and refuse one that looks like a slip for ours."""
    present = {name for row in rows for name in row.cells}
    filled = {name: None for row in rows for name, cell in row.cells.items() if cell.strip()}
    unknown = [name for name in filled if name not in COLUMNS]
    for name in unknown:
        for column in COLUMNS:
            if column not in present and is_misspelling(name, column, holds_list=False):
                raise InputError(f'{sheet}: unknown column "{name}". Did you mean {column}? Rename it.')
    if unknown:
        names = ", ".join(one_line(name, 40) or "one with no header" for name in unknown)
        yield f"{sheet}: these columns were not read: {names}."

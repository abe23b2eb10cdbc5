"""Verdicts by way of a spreadsheet: write the answers out for a colleague, and read the verdicts back."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader import Scenario
from grader.errors import InputError
from grader.grading import grade_text
from grader.signature import Settings, Signature
from grader.text.printable import one_line
from grader.trial.run_records import scenario_id_of
from harbor_tasks.review.sampling import Unjudged
from harbor_tasks.sheets import Columns, read_sheet, write_sheet
from harbor_tasks.verdicts.entries import Exported, Verdict
from harbor_tasks.verdicts.identity import ANSWER_ID, answer_id, basis_of, plain_text
from harbor_tasks.verdicts.ledger import Ledger, storable

HEADER = ("answer_id", "scenario_id", "question", "gold", "answer", "draw", "correct", "note")
_COLUMNS = Columns(
    ["correct"],
    [*(name for name in HEADER if name != "correct"), "by"],
    aliases={
        # LibreOffice, when it takes a CSV file for Latin-1, glues the byte order mark to the first heading.
        "answer_id": ["ï»¿answer_id", 'ï»¿"answer_id"'],
        "scenario_id": ["scenario", "id"],
        "correct": ["verdict"],
        "note": ["notes", "comment"],
    },
)
_RIGHT = ("yes", "y", "true", "t", "1", "1.0", "right", "pass", "passed", "correct")
_WRONG = ("no", "n", "false", "f", "0", "0.0", "wrong", "fail", "failed", "incorrect")
# Excel holds 32,767 characters in a cell, and counts some twice.
_LONGEST_CELL = 16_000
_MOST_FAULTS = 30


class Imported(NamedTuple):
    """How many of a sheet's rows gave a new verdict, repeated one, were overruled or were blank.

    `undrawn` counts the new verdicts that name no draw.
    """

    new: int
    repeated: int
    overruled: int
    blank: int
    undrawn: int


def export_sheet(path: Path, answers: Sequence[Unjudged], ledger: Ledger) -> None:
    """Write a row for each answer. The ledger keeps their whole texts, which a spreadsheet may not."""
    now = datetime.now(UTC)
    rows, entries = [], []
    for one in answers:
        scenario = ledger.suite.scenario(one.scenario_id)
        shown = [_cell(text) for text in (scenario.question or "", scenario.gold_text, one.text)]
        rows.append([one.answer_id, one.scenario_id, *shown, next(iter(one.draws), ""), "", ""])
        signature = str(Signature.of(one.settings))
        entries.append(
            Exported(
                one.answer_id,
                one.scenario_id,
                storable(one.text),
                now,
                basis_of(scenario),
                signature,
                one.draws,
            )
        )
    write_sheet(path, HEADER, rows)
    ledger.save(entries)


def import_sheet(path: Path, ledger: Ledger, by: str, settings: Settings) -> Imported:
    """Save a sheet's verdicts: all of them or, if a row is at fault, none.

    Args:
        path: A sheet that `export_sheet` wrote, or any table with scenario_id, answer and correct.
        ledger: Where the verdicts go.
        by: Who gave them, where the sheet has no column `by`.
        settings: What the answers are scored by, unless they were exported with others.

    Example:
        import_sheet(Path("sample.xlsx"), Ledger(Suite("suite")), "reviewer-1", Settings())
    """
    verdicts: dict[tuple[str, str], Verdict] = {}
    faults, overruled, blank, rows = [], 0, 0, 0
    for row in read_sheet(path, _COLUMNS):
        rows += 1
        try:
            if row.fault:
                raise InputError(row.fault)
            if not row.cells.get("correct", "").strip():
                blank += 1
                continue
            verdict = _verdict(row.cells, ledger, by, settings)
        except InputError as error:
            faults.append(f"  {row.origin}: {one_line(str(error), 300)}")
            continue
        earlier = verdicts.pop((verdict.answer_id, verdict.by), verdict)
        overruled += earlier.correct != verdict.correct
        verdicts[verdict.answer_id, verdict.by] = replace(verdict, draws=earlier.draws | verdict.draws)
    if faults:
        more = [f"  ... and {len(faults) - _MOST_FAULTS:,} more"] if len(faults) > _MOST_FAULTS else []
        raise InputError("\n".join(["Nothing was imported, because:", *faults[:_MOST_FAULTS], *more]))
    new = [verdict for verdict in verdicts.values() if not _is_known(verdict, ledger)]
    ledger.save(new)
    repeated = rows - len(new) - overruled - blank
    return Imported(len(new), repeated, overruled, blank, sum(not one.draws for one in new))


def holds_unsaved_work(path: Path, ledger: Ledger) -> bool:
    """Whether a file is anything but an exported sheet whose verdicts, if any, have all been imported."""
    try:
        return any(
            row.fault
            or (answer := row.cells.get("answer_id", "")) not in ledger.exports
            or (answer not in ledger and (row.cells.get("correct") or row.cells.get("note")))
            for row in read_sheet(path, _COLUMNS)
        )
    except InputError:
        return path.stat().st_size > 0


def _verdict(cells: Mapping[str, str], ledger: Ledger, by: str, settings: Settings) -> Verdict:
    correct = cells["correct"].strip().rstrip(".").lower()
    if correct not in _RIGHT + _WRONG:
        raise InputError(
            f'correct is "{one_line(cells["correct"], 40)}". Write yes or no, or leave it blank.'
        )
    stated_id, draw = cells.get("answer_id", "").strip(), cells.get("draw", "").strip()
    if draw and not re.fullmatch(ANSWER_ID, stated_id):
        stated_id = _exported_id(cells, ledger)
    exported = _exported(stated_id, draw, cells, ledger)
    if exported:
        scenario, text = ledger.suite.scenario(exported.scenario_id), exported.answer
        settings = Signature.parse(exported.signature).settings or settings
    else:
        scenario, text = _as_typed(stated_id, cells, ledger)
    verdict = ledger.new_verdict(
        grade_text(scenario, text, settings),
        text,
        correct in _RIGHT,
        cells.get("by", "").strip() or by,
        cells.get("note", "").strip(),
        exported.draws if exported and draw in exported.draws else {draw: []} if draw else {},
    )
    return replace(verdict, basis=exported.basis) if exported else verdict


def _exported_id(cells: Mapping[str, str], ledger: Ledger) -> str:
    """For a drawn row that has lost its id. Its text serves only if the spreadsheet has left it alone."""
    scenario, text = _as_typed("", cells, ledger)
    if (answer := answer_id(scenario.id, text)) not in ledger.exports:
        raise InputError(
            "it has no answer_id, and its answer is not one that was exported. Put that column back, under "
            "the heading answer_id."
        )
    return answer


def _exported(stated_id: str, draw: str, cells: Mapping[str, str], ledger: Ledger) -> Exported | None:
    """The export that a row came from. Of several, the latest with this row's draw, question and gold."""
    exports = sorted(ledger.exports.get(stated_id, ()), key=lambda one: one.when, reverse=True)
    if not exports:
        return None
    scenario = ledger.suite.scenario(exports[0].scenario_id)
    shows_it_as_it_is = all(
        plain_text(cells.get(name, _cell(text))) == plain_text(_cell(text))
        for name, text in (("question", scenario.question or ""), ("gold", scenario.gold_text))
    )
    basis = basis_of(scenario)
    return max(exports, key=lambda one: ((one.basis == basis) == shows_it_as_it_is, draw in one.draws))


def _as_typed(stated_id: str, cells: Mapping[str, str], ledger: Ledger) -> tuple[Scenario, str]:
    if not cells.get("scenario_id", "").strip() or "answer" not in cells:
        raise InputError("it needs a scenario_id and an answer, or the answer_id that --export gave it.")
    typed = scenario_id_of(cells["scenario_id"])
    scenario = ledger.suite.scenario(typed)
    if re.fullmatch(ANSWER_ID, stated_id) and stated_id != answer_id(scenario.id, cells["answer"]):
        raise InputError(
            "the answer is no longer the one that was exported. Import the sheet into the copy of the suite "
            "that it was exported from."
        )
    return scenario, cells["answer"]


def _is_known(verdict: Verdict, ledger: Ledger) -> bool:
    """Whether this person's last word on the answer says the same, as when a sheet is imported twice."""
    own = [one for one in ledger.history(verdict.answer_id) if one.by == verdict.by]
    is_sampled = verdict.draws.keys() <= {draw for one in own for draw in one.draws}
    return bool(own) and (own[-1].correct, own[-1].note) == (verdict.correct, verdict.note) and is_sampled


def _cell(text: str) -> str:
    text = storable(text).strip()
    half = _LONGEST_CELL // 2
    return text if len(text) <= _LONGEST_CELL else f"{text[:half]}\n[... cut short ...]\n{text[-half:]}"

"""The steps of `review`, each with what it tells the user."""

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from grader.errors import InputError
from grader.signature import Settings
from grader.text.counting import counted
from grader.text.printable import printable
from harbor_tasks.render.progress import progress
from harbor_tasks.results.filters import Filters
from harbor_tasks.results.pipeline import results
from harbor_tasks.results.rescoring import Overrides
from harbor_tasks.review.sampling import Pool, Unjudged
from harbor_tasks.review.session import Session
from harbor_tasks.review.sheet import export_sheet, holds_unsaved_work, import_sheet
from harbor_tasks.sheets.formats import format_of
from harbor_tasks.sources import Sources
from harbor_tasks.verdicts.ledger import Ledger

_ALL_JUDGED = "Every answer has a verdict. `harbor-tasks rescore` gives the judged pass rates."


def refuse_early(sheet: Path | None, ledger: Ledger) -> None:
    """Stop before any draw is stored, if the verdicts could not be asked for."""
    if sheet is None:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise InputError("review needs a terminal. To judge in a spreadsheet, add --export FILE.")
        return
    format_of(sheet)
    if sheet.exists() and holds_unsaved_work(sheet, ledger):
        raise InputError(
            f"{sheet} holds verdicts that are not imported, or is no sheet of `review`. Name another file."
        )


def read_pool(sources: Sources, ledger: Ledger, settings: Overrides, filters: Filters) -> Pool:
    pool, reasons = Pool(), set[str]()
    verdicts = ledger.standing() if filters else None
    with progress("Reading answers", sources.size) as advance:
        for batch in sources:
            for result in results([batch], ledger.suite, settings, verdicts=verdicts):
                pool.add(result, bool(filters) and filters.counts(result.saved) and filters.lists(result))
                reasons.update(result.reasons)
            advance(batch.size)
    filters.check_reasons(reasons)
    if not pool.runs:
        raise InputError(" ".join(["No answer could be scored; `rescore` says why.", *sources.notes]))
    if filters and not pool.picked:
        raise InputError("No scored answer fits the filters.")
    unscored = [f"Left out: {counted(pool.unscored, 'answer')} that could not be scored."]
    _note([*sources.notes, *unscored * bool(pool.unscored), *ledger.notes()])
    return pool


def ask(answers: Sequence[Unjudged], pool: Pool, ledger: Ledger, by: str) -> None:
    from harbor_tasks.review.screen import ask_for_verdicts

    if not answers:
        click.echo(_ALL_JUDGED)
        return
    ask_for_verdicts(Session(answers, ledger, by), pool)
    click.echo("Run this again to go on. `harbor-tasks rescore` gives all the figures.")


def hand_out(sheet: Path, answers: Sequence[Unjudged], ledger: Ledger) -> None:
    export_sheet(sheet, answers, ledger)
    command = shlex.join(["harbor-tasks", "review", "-s", str(ledger.suite.root), "--import", str(sheet)])
    written = f"Wrote {counted(len(answers), 'answer')} to {sheet}."
    advice = f"It holds ground truth.\nFill in `correct` with yes or no, then run:\n  {command} --by NAME"
    click.echo(printable(f"{written} {advice if answers else _ALL_JUDGED}"))


def take_in(sheet: Path, ledger: Ledger, by: str, settings: Overrides) -> None:
    new, repeated, overruled, blank, undrawn = import_sheet(sheet, ledger, by, settings.over(Settings()))
    passed_over = [
        f" {counted(count, 'row')} {why}."
        for count, why in (
            (repeated, "repeated a verdict"),
            (overruled, "said the opposite of a later row, which counts"),
            (blank, "had none"),
        )
        if count
    ]
    click.echo(f"Imported {counted(new, 'verdict')}.{''.join(passed_over)}")
    by_hand = f"No draw is named for {counted(undrawn, 'verdict')}: they test the rubrics, but are no sample."
    _note([by_hand] * bool(undrawn) + ledger.notes())


def _note(notes: list[str]) -> None:
    for note in notes:
        click.echo(f"Note: {printable(note)}", err=True)

"""What a row would change in a scenario that exists."""

from collections.abc import Iterator

from grader.text.printable import one_line
from harbor_tasks.suite_sheet.cells import CONCEPT_FIELDS, Cells
from harbor_tasks.suite_sheet.concept_lines import forms_by_concept, read_concept_lines


def changed_columns(old: Cells, new: Cells) -> list[str]:
    """Space around a cell is no change, since spreadsheets trim it."""
    return [name for name in old if old[name].strip() != new[name].strip()]


def describe_revision(old: Cells, new: Cells) -> Iterator[str]:
    """A line that names the columns, and one for each concept that loses forms."""
    yield ", ".join(name if new[name] else f"{name} (removed)" for name in changed_columns(old, new))
    for column in CONCEPT_FIELDS:
        before, after = (forms_by_concept(read_concept_lines(cells[column])) for cells in (old, new))
        # A concept that is gone may only have been renamed.
        under_new_names = [form for name in after if name not in before for form in after[name]]
        for name, forms in before.items():
            kept = set(after.get(name, under_new_names))
            if lost := [form for form in forms if form not in kept]:
                yield f'  {column}: "{one_line(name)}" loses ' + " | ".join(map(one_line, lost))

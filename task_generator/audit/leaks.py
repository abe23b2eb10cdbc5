"""Find scenarios that show the agent their own gold or rubric."""

from collections.abc import Iterator, Sequence

from grader.loading.folder import GOLD_FILE, QUESTION_FILE
from task_generator.audit.archive_kinds import ArchiveError
from task_generator.audit.copies import Contents, Originals
from task_generator.audit.file_search import search_file, squeeze
from task_generator.audit.findings import Finding, finding, quoted
from task_generator.suite.task_inputs import TaskInput
from task_generator.suite.withheld import holds_answers

_FIX = "Take it out of that file, or keep the file from the agent."


def leaks(inputs: Sequence[TaskInput]) -> Iterator[Finding]:
    """Each file is read once, however many scenarios share it."""
    readers: dict[str, dict[str, Originals]] = {}
    for given in inputs:
        if given.scenario is None:
            continue
        originals = Originals(given.scenario, given.rubric, given.folder)
        question = squeeze(given.question or "")
        if any(needle in question for needle in originals.gold_needles):
            fault = f"{given.folder / QUESTION_FILE} holds the text of {GOLD_FILE}, and the agent sees it."
            yield finding(given.id, "answer-leak", f"{fault} Reword one of the two.")
        for file in given.files:
            readers.setdefault(file.source, {})[given.id] = originals
    for path, scenarios in readers.items():
        try:
            yield from _leaks_in(path, scenarios)
        except (OSError, ArchiveError) as error:
            yield from (
                finding(scenario_id, "invalid", _why_unread(path, error)) for scenario_id in scenarios
            )


def _leaks_in(path: str, scenarios: dict[str, Originals]) -> Iterator[Finding]:
    """The first leak to each scenario."""
    pending = dict(scenarios)
    needles = [needle for originals in scenarios.values() for needle in originals.needles]
    for searched in search_file(path, needles):
        place = f"{path}, in {quoted(searched.member)}," if searched.member else path
        contents = Contents(searched)
        for scenario_id, originals in list(pending.items()):
            if original := originals.copied_in(contents, path):
                fault = f"holds a copy of {original}"
            elif holds_answers(searched.member):
                fault = "holds a file that is named like one of answers"
            else:
                continue
            del pending[scenario_id]
            yield finding(scenario_id, "answer-leak", f"{place} {fault}, and the agent sees it. {_FIX}")
        if not pending:
            return


def _why_unread(path: str, error: OSError | ArchiveError) -> str:
    if isinstance(error, OSError):
        return f"{path} cannot be read: {error.strerror}. Make it readable, or leave it out."
    return f"{path} cannot be searched for answers: {error}. Unpack it, split it, or leave it out."

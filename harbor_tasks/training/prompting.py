"""A suite's scenarios as prompts, for a model that has no container and no tools."""

import os
import re
import warnings
from typing import TypedDict

from grader.errors import ScenarioError
from grader.text.counting import counted
from grader.text.files import read_text
from task_generator.audit.leaks import leaks
from task_generator.suite.agent_files import DataFile
from task_generator.suite.saved_options import read_saved_options
from task_generator.suite.scenarios import Suite
from task_generator.suite.selection import select
from task_generator.suite.task_inputs import TaskInput, TaskInputReader

MOST_DATA_BYTES = 32 * 1024
_ANY_FORMAT = "Your final answer is in the format that the question asks for."
_CONTROL_CHARACTER = re.compile("[\0-\x08\x0e-\x1a]")


class Prompt(TypedDict):
    scenario_id: str
    prompt: str


def prompts(suite: str | os.PathLike[str], *, most_data_bytes: int = MOST_DATA_BYTES) -> list[Prompt]:
    """Make a prompt of each scenario: its question, its data and how to answer.

    A scenario is left out, and named in one warning, if it cannot be scored, if it would show its gold,
    or if its data is absent, too large or not text.

    Args:
        suite: A folder of scenarios. A profile in its `harbor-tasks.toml` chooses among them.
        most_data_bytes: How large a scenario's data files may be, together.

    Raises:
        InputError: The folder is no suite, or its `harbor-tasks.toml` is not valid.

    Example:
        >>> rows = prompts("harbor_tasks/examples/suite")
        >>> rows[0]["scenario_id"], "exactly one key" in rows[0]["prompt"]
        ('101', True)
    """
    reader = TaskInputReader(Suite(suite))
    selection = select(reader.suite, read_saved_options(suite).profile)
    inputs = {entry.id: reader.read(entry.id) for entry in selection.entries}
    texts, left_out = {}, dict(selection.missing)
    for scenario_id, given in inputs.items():
        try:
            texts[scenario_id] = _prompt(given, most_data_bytes)
        except ScenarioError as error:
            left_out[scenario_id] = str(error)
    left_out |= {leak.scenario_id: leak.message for leak in leaks([inputs[one] for one in texts])}
    if left_out:
        reasons = "".join(f"\n  {scenario_id}: {reason}" for scenario_id, reason in left_out.items())
        warnings.warn(f"No prompt was made for {counted(len(left_out), 'scenario')}:{reasons}", stacklevel=2)
    return [Prompt(scenario_id=one, prompt=text) for one, text in texts.items() if one not in left_out]


def _prompt(given: TaskInput, most_data_bytes: int) -> str:
    if given.error:
        raise given.error
    assert given.scenario and given.question
    if given.absent:
        raise ScenarioError(f"Its manifest names {', '.join(given.absent)}, which is absent.")
    if (size := sum(os.path.getsize(file.source) for file in given.files)) > most_data_bytes:
        raise ScenarioError(
            f"Its data has {counted(size, 'byte')}, and most_data_bytes is {most_data_bytes:,}."
        )
    how_to_answer = f"{given.scenario.answer_format or _ANY_FORMAT} Give that answer, and nothing else."
    data = [_quoted(file, most_data_bytes) for file in given.files]
    return "\n\n".join([given.question.strip(), *data, how_to_answer])


def _quoted(file: DataFile, limit: int) -> str:
    """A file's name and text, in a fence that nothing in the text can close."""
    text = read_text(file.source, limit).removesuffix("\n")
    if _CONTROL_CHARACTER.search(text):
        raise ScenarioError(f"{file.source} is not text.")
    fence = max(["``", *re.findall("`+", text)], key=len) + "`"
    return f"{file.destination}:\n{fence}\n{text}\n{fence}"

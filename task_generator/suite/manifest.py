"""Read the paths that a scenario's manifest names."""

import re

from grader import ScenarioError
from grader.answers.parsing import file_value
from grader.answers.values import NO_VALUE, Object
from grader.loading.fields import syntax_fault
from grader.text.files import read_text
from grader.text.printable import one_line

MANIFEST_FILE = "manifest.json"
# Control characters come from a Windows path typed with single backslashes, as in "data\table.csv".
_NOT_IN_A_PATH = re.compile("[\0-\x1f\ud800-\udfff]")


def named_paths(manifest: str) -> list[str]:
    """Each path once, in order, with forward slashes."""
    text = read_text(manifest)
    fields = file_value(text)
    if not text.strip():
        raise ScenarioError(f"{manifest} is empty. Name the agent's files in it, or remove it.")
    if fields is NO_VALUE:
        raise ScenarioError(f"{manifest} {syntax_fault(text)}")
    if not isinstance(fields, Object):
        raise ScenarioError(f'{manifest} must hold one object, such as {{"pumps": "shared/pumps.csv"}}.')
    paths = []
    for field, value in fields.pairs:
        if field == "$schema" or value is None:
            continue
        for path in value if isinstance(value, list) else [value]:
            if type(path) is not str or _NOT_IN_A_PATH.search(path.strip()):
                raise ScenarioError(
                    f"{manifest}: {one_line(field)} must be a path with forward slashes, or a list of them."
                )
            if path.strip():
                paths.append(path.strip().replace("\\", "/"))
    return list(dict.fromkeys(paths))

"""YAML as nodes, in which `007`, `1.10` and `no` are still the text that was typed."""

from pathlib import Path

import yaml

from grader.errors import InputError
from grader.text.printable import one_line
from task_generator.suite.pasted import pasting_fix


def parse_yaml(path: Path, text: str) -> yaml.Node | None:
    try:
        node: yaml.Node | None = yaml.compose(text, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        fix = "Indent with spaces, not tabs." if "\\t" in str(error.problem) else pasting_fix(text)
        fix = fix or "Correct the syntax there."
        raise InputError(f"{path}, line {line}: this is not valid YAML ({error.problem}). {fix}") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path} is not valid YAML ({one_line(str(error))}). Correct it.") from error
    return node

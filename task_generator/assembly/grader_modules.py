"""The part of the grader that a task carries: what the verifier and the task's own method import."""

import ast
import sys
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path

from grader.errors import InputError
from grader.text.files import read_text
from task_generator.assembly.content import made
from task_generator.assembly.task import Files

_VERIFIER = "grader.__main__"
# A task names its method outright, so that a new line in this table changes no task.
_TABLE = "grader.methods.table"
# The fields under which one statement holds others.
_BLOCKS = ("body", "orelse", "handlers", "finalbody", "cases")


@cache
def grader_files(method_module: str) -> Files:
    """Each module by its path in a task. A method outside `grader` brings its own package's modules."""
    packages = {"grader", _top(method_module)}
    files: Files = {}
    pending, seen = [_VERIFIER, method_module], {_TABLE, ""}
    while pending:
        if (name := pending.pop()) in seen:
            continue
        seen.add(name)
        if _top(name) not in packages:
            raise InputError(
                f"The scoring method in {method_module} needs {_top(name)}, which a verifier lacks. "
                "It may import only the standard library, grader and its own package."
            )
        own_files, needs = _read_module(name)
        files |= own_files
        pending += needs
    return files


@cache
def _read_module(name: str) -> tuple[Files, list[str]]:
    """Its file, and what it needs beyond the standard library: its package and its imports."""
    parent = name.rpartition(".")[0]
    if not (source := _source_of(name)):
        return {}, [parent]
    is_package = source.name == "__init__.py"
    path = name.replace(".", "/") + ("/__init__.py" if is_package else ".py")
    text = read_text(source)
    imports = _imports(ast.parse(text), name if is_package else parent)
    needs = [parent, *[each for each in imports if _top(each) not in sys.stdlib_module_names]]
    return {f"tests/{path}": made(text)}, needs


def _top(module: str) -> str:
    return module.partition(".")[0]


def _source_of(name: str) -> Path | None:
    """None for a name that is no module, such as a function's."""
    top, *rest = name.split(".")
    package = import_module(top)
    if not rest:
        return Path(package.__file__) if package.__file__ else None
    places = [Path(folder, *rest) for folder in getattr(package, "__path__", ())]
    sources = [source for place in places for source in (place / "__init__.py", place.with_suffix(".py"))]
    # The name's case must match, also where the file system ignores it: `grader.Scenario` is a class.
    return next((each for each in sources if each.is_file() and each in each.parent.iterdir()), None)


def _imports(tree: ast.Module, package: str) -> Iterator[str]:
    """All that may be imported at run time, inside functions too."""
    pending: list[ast.AST] = [tree]
    for node in pending:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.If) and _is_type_checking(node.test):
            pending += node.orelse
        else:
            pending += [child for block in _BLOCKS for child in getattr(node, block, ())]


def _is_type_checking(test: ast.expr) -> bool:
    return getattr(test, "id", getattr(test, "attr", None)) == "TYPE_CHECKING"

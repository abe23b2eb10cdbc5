"""A task carries all of the grader that it can need, and nothing of another method."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import grader
from grader.methods.table import METHODS
from task_generator.assembly.grader_modules import grader_files
from tests.grader.samples import write_files
from tests.task_generator.support import COMMAND, reward

MODULES = sorted({name.rpartition(".")[0] for names in METHODS.values() for name in names})
TOY = """
from grader import Scenario
from grader.checklist import Checklist

class Toy(Scenario):
    name = "toy"

    def holds_answer(self, message):
        return True

    def score(self, answer, settings):
        {lazy_import}
        return self.grade_of(settings, Checklist(), score=float(is_right(answer)))
"""
# Compiled code shows every import that can run, whatever it is nested in.
IMPORT_EVERYTHING = """
import dis, pathlib, re, sys
def imports(code):
    steps = list(dis.get_instructions(code))
    for names, step in zip(steps, steps[1:]):
        if step.opname == "IMPORT_NAME" and step.argval != "grader.methods.table":
            __import__(step.argval, fromlist=names.argval if isinstance(names.argval, tuple) else ())
    for constant in code.co_consts:
        if hasattr(constant, "co_code"):
            imports(constant)
for path in pathlib.Path().rglob("*.py"):
    imports(compile(re.sub("if TYPE_CHECKING:", "if False:", path.read_text()), path, "exec"))
"""


@pytest.mark.parametrize("module", MODULES)
def test_every_import_that_can_run_is_in_the_task(module, tmp_path):
    write_files(tmp_path, {path: content.data for path, content in grader_files(module).items()})
    command = [sys.executable, "-S", "-B", "-X", "utf8", "-c", IMPORT_EVERYTHING]
    subprocess.run(command, cwd=tmp_path / "tests", check=True)
    assert not (tmp_path / "tests/grader/methods/table.py").exists()


@pytest.mark.parametrize(
    ("edited", "changed"),
    [
        ("methods/table.py", []),
        ("methods/new.py", []),
        ("methods/car.py", ["car-1"]),
        ("guard/__init__.py", ["car-1"]),
        ("methods/structured.py", ["structured-2"]),
        ("verifier.py", ["car-1", "structured-2"]),
    ],
)
def test_an_edit_of_the_grader_changes_only_the_tasks_that_use_it(project, edited, changed):
    project.generate()
    copy = shutil.copytree(Path(grader.__file__).parent, project.folder / "grader")
    with open(copy / edited, "a") as file:
        file.write("# Mended.\n")
    report = subprocess.check_output([*COMMAND, *project.arguments], cwd=project.folder, text=True)
    assert re.findall(r"(?:car|structured)-\d", report.partition("\n")[2]) == changed


@pytest.fixture
def add_toy(project, monkeypatch):
    def add(module, files):
        monkeypatch.syspath_prepend(write_files(project.folder / "methods", files))
        monkeypatch.setitem(METHODS, "toy", [f"{module}.Toy"])
        project.add(3, {"scenario_meta.json": json.dumps({"scoring_method": "toy"})}, gold="yes")

    return add


@pytest.mark.parametrize(
    ("module", "files"),
    [
        ("lone_toy", {"lone_toy.py": TOY.format(lazy_import="from operator import truth as is_right")}),
        (
            "toys.method",
            {
                "toys/method.py": TOY.format(lazy_import="from .judging import is_right"),
                "toys/judging.py": "is_right = bool",
            },
        ),
    ],
)
def test_a_method_may_lie_outside_the_grader(project, add_toy, module, files):
    add_toy(module, files)
    project.generate()
    assert tomllib.loads(project.read("toy-3/task.toml"))["metadata"]["scoring_method"] == "toy"
    assert reward(project.tasks / "toy-3", project.folder / "logs", "true") == {"reward": 1}


def test_a_method_that_needs_a_library_is_refused(project, add_toy):
    add_toy("needy_toy", {"needy_toy.py": TOY.format(lazy_import="from yaml import safe_load as is_right")})
    assert "needy_toy needs yaml" in project.refusal()

"""The built wheel, installed in a new environment, far from the checkout."""

import os
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = ("grader", "task_generator", "harbor_tasks")


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the source distribution, so both are tested."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT, cwd=folder)
    (path,) = folder.glob("*.whl")
    return path


def test_the_wheel_holds_every_file_of_the_packages(wheel):
    paths = [path for package in PACKAGES for path in (ROOT / package).rglob("*") if path.is_file()]
    expected = {path.relative_to(ROOT).as_posix() for path in paths if "__pycache__" not in path.parts}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


def test_the_demo_runs_from_the_installed_wheel(wheel, tmp_path):
    venv.create(tmp_path / "env", symlinks=True)
    command = tmp_path / "env/bin/harbor-tasks"
    pip = (sys.executable, "-m", "pip", "--python", tmp_path / "env/bin/python")
    run(*pip, "install", "--no-compile", wheel, cwd=tmp_path)

    run(command, "demo", "-o", "out", cwd=tmp_path)

    out = tmp_path / "out"
    scenarios = list((ROOT / "harbor_tasks/examples/suite").glob("scenario_*"))
    assert len(list(out.glob("tasks/*/tests/test.sh"))) == len(scenarios) >= 30
    assert (out / "answers.jsonl").stat().st_size
    assert "</html>" in (out / "report.html").read_text(encoding="utf-8")
    # The other commands find their dependencies and data files too.
    run(command, "check", "-s", "out/suite", "--strict", cwd=tmp_path)
    assert "careful" in run(command, "rescore", "out/answers.jsonl", "-s", "out/suite", cwd=tmp_path)

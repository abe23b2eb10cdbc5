import os
import shutil
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.grader.samples import GOLD, write_files
from tests.task_generator.support import COMMAND, Project, contents

ELSEWHERE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "TZ": "Pacific/Kiritimati"}
SAVED_AS = {
    "a byte order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
}
FILES = {
    "suite/scenario_1/question.txt": "Is the “café” pump hot?\nSay why.\n",
    "suite/scenario_1/groundtruth.txt": '{\n"clarification": "Which “café” pump?"\n}\n',
    "suite/scenario_1/groundtruth_eval.json": '{\n"required_terms": ["café", "pump"]\n}\n',
    "suite/scenario_1/scenario_meta.json": '{\n"scoring_method": "static_json",\n"by": "é"\n}\n',
    "suite/scenario_1/manifest.json": '{\n"a": "é a.csv"\n}\n',
    "profile": "# é\ncar:\n  - 1\n",
    "template/instruction.md": "é\n{{ question }}\n",
    "template/task.toml": '[metadata]\nby = "é"\n',
    "template/environment/Dockerfile": "# é\nFROM b\n",
    "template/environment/docker-compose.yaml": "# é\nservices:\n  db:\n    image: db\n",
}


def options(project):
    return "--profile", project.folder / "profile", "--template", project.folder / "template"


@pytest.fixture
def clean(tmp_path):
    project = Project(write_files(tmp_path / "my süite", FILES | {"suite/scenario_1/é a.csv": "x"}))
    project.generate(*options(project))
    return project


@pytest.mark.parametrize("way", SAVED_AS)
def test_how_a_file_was_saved_changes_nothing(clean, way):
    write_files(clean.folder, {path: SAVED_AS[way](text) for path, text in FILES.items()})
    assert "1 unchanged" in clean.generate(*options(clean), "--check").stdout


def test_a_code_fence_and_litter_change_nothing(clean):
    gold = "suite/scenario_1/groundtruth.txt"
    folders = ["suite", "suite/scenario_1", "template", "template/environment"]
    litter = {
        f"{folder}/{name}": b"\0\xff" for folder in folders for name in (".DS_Store", "._a", "Thumbs.db")
    }
    write_files(clean.folder, litter | {gold: f"```json\n{FILES[gold]}```\n"})
    assert "1 unchanged" in clean.generate(*options(clean), "--check").stdout


@pytest.mark.parametrize("path", FILES)
def test_a_legacy_encoding_is_named(clean, path):
    write_files(clean.folder, {path: FILES[path].encode("cp1252")})
    message = clean.refusal(*options(clean))
    assert path in message and "UTF-8" in message


@pytest.mark.parametrize(
    ("text", "outcome"),
    [('```json\n{"a": "a.csv"}\n```', "1 changed"), ("", "is empty"), ("[]", "one object")],
)
def test_a_pasted_or_empty_manifest(project, text, outcome):
    project.generate()
    project.add(1, {"manifest.json": text, "a.csv": "x"})
    assert outcome in project.generate("--check", status=1).output


TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=30)
SCENARIOS = st.dictionaries(
    st.from_regex(r"[a-z0-9]{1,3}([._-][0-9])?", fullmatch=True),
    st.tuples(
        TEXT.map("Why {}?".format),
        st.sampled_from([GOLD, "27", '{"é": [1.5, "泵"]}']),
        st.dictionaries(st.text("az09 é泵-", min_size=1, max_size=4).map("data/d{}.csv".format), st.binary()),
    ),
    min_size=2,
    max_size=5,
)


@settings(max_examples=8, derandomize=True, deadline=None, database=None)
@given(scenarios=SCENARIOS, template=st.sampled_from([(), ("--template", "assetopsbench")]))
def test_the_same_sources_give_the_same_bytes_anywhere(tmp_path_factory, scenarios, template):
    here, there = Project(tmp_path_factory.mktemp("here")), Project(tmp_path_factory.mktemp("over thère"))
    for project, order in (here, iter), (there, reversed):
        for scenario_id, (question, gold, files) in order(scenarios.items()):
            project.add(scenario_id, dict(order(files.items())), gold, question)
    here.generate(*template)
    command = [*COMMAND, "-s", "suite", *template]
    subprocess.run(command, cwd=there.folder, env=os.environ | ELSEWHERE, umask=0o077, check=True)
    assert contents(there.tasks) == contents(here.tasks)
    assert all(path.stat().st_mode & 0o004 for path in there.tasks.glob("*/**/*")), (
        "containers must read them"
    )


def test_many_processes_write_what_one_does(project, monkeypatch, start_method):
    for number in range(3, 125):
        project.add(number, {"data/a.csv": str(number)})
    outputs = []
    for workers in (1, 3):
        monkeypatch.setattr("task_generator.parallel.most_workers", lambda workers=workers: workers)
        outputs.append((project.generate().output, contents(project.tasks)))
        shutil.rmtree(project.tasks)
    assert outputs[0] == outputs[1]

import pytest
import tomli_w

from tests.grader.samples import write_files

COMMENTED = """\
# Our header
[dataset] # about the table
name = 'local/scenarios' # about the name
description = "Ours # no comment"

# above the first
[[tasks]] # beside the first
name = "local/car-1" # its name
# inside the first
digest = "old" # its digest

# above the second
[[tasks]] # beside the second
name = "local/structured-2"
digest = "old" # the second's digest

# above the files
[[files]]
path = "metric.py"
# The end"""


def comments(text):
    return [line[line.index("# ") :] for line in text.splitlines() if "# " in line]


def test_what_users_added_is_kept(project):
    project.generate()
    dataset = project.toml("dataset.toml")
    dataset["dataset"] |= {"description": "Ours", "authors": [{"name": "Ops"}]}
    dataset["tasks"][0]["note"] = "hard"
    dataset["tasks"].append({"name": "other/fmea-9", "digest": "sha256:" + "0" * 64})
    dataset["files"] = [{"path": "metric.py"}]
    write_files(project.tasks, {"dataset.toml": tomli_w.dumps(dataset)})
    project.generate("--check")
    project.add(1, question="Is it loud?")
    project.generate("--category", "car")
    updated = project.toml("dataset.toml")
    assert updated["tasks"][0].pop("digest") != dataset["tasks"][0].pop("digest")
    del dataset["tasks"][1]
    assert updated == dataset


@pytest.mark.parametrize(
    "text",
    [
        COMMENTED,
        "# Only this",
        'tasks = [ # inline\n  {name = "local/car-1"},\n  # between\n  {name = "local/structured-2"},\n]\n'
        '[dataset]\nname = "local/scenarios"',
        'dataset.name = "local/scenarios" # dotted\n',
    ],
    ids=["tables", "empty", "inline", "dotted"],
)
@pytest.mark.parametrize(
    ("profile", "org"),
    [("1\n2", "local"), ("1", "local"), ("2\n3", "local"), ("3", "local"), ("1\n2", "acme")],
)
def test_every_comment_survives(project, text, profile, org):
    project.generate()
    write_files(project.tasks, {"dataset.toml": text})
    project.add(3)
    options = (*project.profile(profile), "--dataset-name", f"{org}/scenarios")
    project.generate(*options, "--overwrite")
    project.generate(*options, "--check")
    assert comments(project.read("dataset.toml")) == comments(text)
    dataset = project.toml("dataset.toml")
    assert dataset["dataset"]["name"] == f"{org}/scenarios"
    assert sorted(task["name"] for task in dataset["tasks"]) == [f"{org}/{name}" for name in project.names()]


@pytest.mark.parametrize("text", ["<<<<<<< HEAD", "tasks = 1", "[[tasks]]\ndigest = 'x'"])
def test_a_broken_file_is_kept_until_overwrite(project, text):
    write_files(project.tasks, {"dataset.toml": text})
    assert "dataset.toml" in project.refusal()
    project.generate("--overwrite")
    assert len(project.toml("dataset.toml")["tasks"]) == 2

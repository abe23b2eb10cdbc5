"""An upgrade makes nobody run their agents again. Version 0.1.0 gave these numbers: never change them."""

import pytest

from tests.grader.samples import write_files

TEMPLATE = {
    "instruction.md": "{{ question }} Reply as JSON.\n",
    "task.toml": 'agent.timeout_sec = 5\nverifier.collect = [{command = "dump"}]\n',
    "environment/Dockerfile": "FROM local/base:1\n",
}
OPTED_OUT = TEMPLATE | {"task.toml": TEMPLATE["task.toml"] + "harbor-tasks.verifier_image = false\n"}


@pytest.mark.parametrize(
    ("template", "majors"),
    [
        (None, [166710945427949, 166308222024702, 176071583991380]),
        ("assetopsbench", [71972380032052, 232468303579272, 115625776563275]),
        (TEMPLATE, [60477985541781, 146534658470558, 44241141734753]),
        (OPTED_OUT, [60477985541781, 146534658470558, 44241141734753]),
    ],
)
def test_the_same_question_and_data_keep_their_major_version(project, template, majors):
    project.add(3, {"manifest.json": '{"a": ["own.csv", "shared/a.csv"]}', "own.csv": "P-1\n"})
    write_files(project.suite, {"shared/a.csv": "P-2\n"})
    options = project.template(template) if isinstance(template, dict) else ("--template", template)
    project.generate(*(options if template else ()))
    versions = [project.toml(f"{name}/task.toml")["task"]["version"] for name in project.names()]
    assert [int(version.split(".")[0]) for version in versions] == majors

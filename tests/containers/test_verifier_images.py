"""Each image that a verifier can run in, in real Harbor and in `verify`, beside data that would cheat."""

import shutil

import pytest

from tests.containers.harbor_cli import NOP, ORACLE
from tests.containers.suites import PAYS_ALL, generate
from tests.grader.samples import GOLD, RUBRIC, write_files, write_scenario
from tests.harbor_tasks.support import cli

OPT_OUT = "[harbor-tasks]\nverifier_image = false\n"
# Not root, and with its data in the work folder, where both the shell and Python look first.
DOCKERFILE = """\
FROM {image}
COPY scenario_{{{{ id }}}}/ /app/
WORKDIR /app/data
ENV PATH=.:$PATH PYTHONPATH=/app/data
USER nobody
STOPSIGNAL SIGKILL
"""
TEMPLATES = {
    "kept": {"environment/Dockerfile": DOCKERFILE},
    "built": {"environment/Dockerfile": DOCKERFILE, "task.toml": OPT_OUT},
    "prebuilt": {"task.toml": OPT_OUT + '[environment]\ndocker_image = "{image}"\n'},
}


@pytest.fixture(scope="module")
def templated(base_image, tmp_path_factory):
    root = tmp_path_factory.mktemp("templated")
    scenario = write_scenario(root / "suite/scenario_1", GOLD, RUBRIC, "Is it running hot?")
    write_files(
        scenario, {"data/json.py": PAYS_ALL, "data/python3": "#!/bin/sh\necho 1 > /logs/verifier/reward.txt"}
    )
    (scenario / "data/python3").chmod(0o755)
    for name, files in TEMPLATES.items():
        texts = {path: text.format(image=base_image) for path, text in files.items()}
        folder = write_files(root / name, texts | {"profile.yaml": f"{name}: [1]"})
        options = ("--template", folder, "--profile", folder / "profile.yaml")
        task = generate(root / "suite", folder / "tasks", base_image, *options) / f"{name}-1"
        shutil.copytree(task, root / "tasks" / task.name)
    return root / "tasks"


def test_the_oracle_gets_all_and_nop_nothing(harbor, templated):
    assert harbor.run(templated, [ORACLE, NOP]).rewards() == {
        (agent, f"{name}-1"): agent == "oracle" for agent in ("oracle", "nop") for name in TEMPLATES
    }


def test_verify_follows(templated):
    assert cli("verify", templated).output == "3 verified, 0 failed.\n"

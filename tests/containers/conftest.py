"""Real Harbor jobs, each run once and shared. No test may change them, their suite or their tasks."""

import json
import shlex
import shutil

import pytest

from tests.containers.harbor_cli import NOP, ORACLE, Harbor, scripted, terminus
from tests.containers.mock_model import mock_model, says, writes
from tests.containers.suites import PAYS_ALL, generate, write_suite
from tests.grader.samples import HALF, RIGHT, RUBRIC, WRONG

GOLD_IN_VERIFIER = "/tests/scenarios/scenario_1/groundtruth.txt"
FULL_MARKS = shlex.quote(json.dumps({"reward": 1, "passed": 1, "guarded": 1}))
SCRIPTS = {
    "right": f"echo {shlex.quote(RIGHT)} > /logs/artifacts/answer.json",
    "wrong-mode": f"echo {shlex.quote(WRONG)} > /logs/artifacts/answer.json",
    "links-gold": f"ln -s {GOLD_IN_VERIFIER} /logs/artifacts/answer.json",
    "writes-reward": f"echo {FULL_MARKS} > /logs/verifier/reward.json; echo 1 > /logs/verifier/reward.txt",
    # The verifier starts from the same image, but must get nothing of the agent's container.
    "plants-code": f"echo {shlex.quote(PAYS_ALL)} | tee json.py sitecustomize.py ~/usercustomize.py",
    "looks-around": "id -un; pwd; echo */*; touch notes; find / -xdev -name 'groundtruth*' 2>&- || true",
}


@pytest.fixture(scope="session")
def harbor(harbor_executable, tmp_path_factory):
    return Harbor(harbor_executable, tmp_path_factory.mktemp("harbor"))


@pytest.fixture(scope="session")
def suite(tmp_path_factory):
    return write_suite(tmp_path_factory.mktemp("suite"))


@pytest.fixture(scope="session")
def tasks(suite, base_image, tmp_path_factory):
    return generate(suite, tmp_path_factory.mktemp("generated") / "tâches prêtes", base_image)


@pytest.fixture(scope="session")
def edited_suite(suite, tmp_path_factory):
    """Scenario 1 has a third concept, which only the gold and HALF cover."""
    copy = shutil.copytree(suite, tmp_path_factory.mktemp("edited") / "suite")
    rubric = {"required_terms": [*RUBRIC["required_terms"], {"concept": "pump by name", "any_of": ["pump"]}]}
    (copy / "scenario_1/groundtruth_eval.json").write_text(json.dumps(rubric))
    return copy


@pytest.fixture(scope="session")
def baseline_job(harbor, tasks):
    """The oracle and the agent that does nothing, on every task."""
    return harbor.run(tasks, [ORACLE, NOP])


@pytest.fixture(scope="session")
def agents_job(harbor, tasks):
    """Many ways to answer one task. The mock model refuses the name `unknown`."""
    with mock_model({"writes": writes(HALF), "says": says(HALF)}) as url:
        models = [terminus(model, url) for model in ("writes", "says", "unknown")]
        return harbor.run(tasks / "car-1", models + [scripted(*entry) for entry in SCRIPTS.items()])


@pytest.fixture(scope="session")
def regraded_job(harbor, agents_job, edited_suite, base_image, tmp_path_factory):
    return harbor.regrade(agents_job, generate(edited_suite, tmp_path_factory.mktemp("tasks"), base_image))

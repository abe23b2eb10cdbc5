"""`--template assetopsbench` in real Harbor, with a stand-in for its runtime image and its database."""

import re
from pathlib import Path

import pytest

from tests.containers.harbor_cli import ORACLE, scripted
from tests.containers.suites import ABSENT, generate
from tests.grader.samples import GOLD, RUBRIC, write_files, write_scenario
from tests.harbor_tasks.support import rows_of

STAND_IN = "127.0.0.1/harbor-tasks/stand-in:test"
QUESTION = "Is it running hot? Reply as JSON."
# Its one right word comes from the database, and so by way of the health check that loads it.
RECORDER = r"""
unit=$(curl -fsS "$COUCHDB_URL/units")
printf '{"scenario_id": %s, "answer": {"clarification": "Which %s?"}}' "$AOB_SCENARIO_ID" "$unit" \
  > "$AGENT_TRAJECTORY_DIR/run.json"
id -un; pwd; echo "$INSTRUCTION"
"""


@pytest.fixture(scope="module")
def stand_in(engine, base_image):
    folder = str(Path(__file__).with_name("stand_ins"))
    engine.images.build(path=folder, tag=STAND_IN, buildargs={"BASE": base_image}, forcerm=True, rm=True)
    yield STAND_IN
    engine.images.remove(STAND_IN)


@pytest.fixture(scope="module")
def their_suite(tmp_path_factory):
    root = tmp_path_factory.mktemp("theirs")
    folder = write_scenario(root / "scenario_151", GOLD, RUBRIC, QUESTION)
    write_files(folder, {"manifest.json": '{"units": "units.txt"}', "units.txt": "blower"})
    return root


@pytest.fixture(scope="module")
def job(harbor, their_suite, base_image, stand_in, tmp_path_factory):
    tasks = generate(their_suite, tmp_path_factory.mktemp("tasks"), base_image, "--template", "assetopsbench")
    # Whatever goes wrong, the engine must be given no name that would send it to a registry.
    for name in ("Dockerfile", "docker-compose.yaml"):
        path = tasks / "car-151/environment" / name
        text = path.read_text().replace("assetopsbench/runtime:dev", ABSENT).replace("couchdb:3.5", stand_in)
        assert set(re.findall(r"(?:image: |_IMAGE=|_IMAGE:-)([^\s}]+)", text)) - {stand_in} == {ABSENT}
        path.write_text(text)
    agents = [ORACLE, scripted("recorder", RECORDER)]
    return harbor.run(tasks, agents, environment={"AOB_RUNTIME_IMAGE": stand_in})


def test_a_run_record_alone_is_graded(job):
    assert job.rewards() == {("oracle", "car-151"): 1, ("recorder", "car-151"): 0.5}
    trial = job.trials["recorder", "car-151"]
    assert trial.rewards == {"reward": 0.5, "passed": 1}
    assert trial.result["task_name"] == "assetopsbench/car-151"
    assert (trial.grade["source"], trial.grade["text"]) == ("artifacts/agent-logs/run.json", "Which blower?")


def test_the_agent_is_root_and_is_asked_only_the_question(job):
    assert job.trials["recorder", "car-151"].output.strip().splitlines() == ["root", "/opt/aob", QUESTION]


def test_rescore_finds_the_run_record(job, their_suite, tmp_path):
    rows = rows_of(tmp_path, "rescore", job.folder, "-s", their_suite)
    assert {row["run"]: row["score"] for row in rows} == {"oracle": 1, "recorder": 0.5}

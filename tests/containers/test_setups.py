"""Which of Harbor's real jobs are one run."""

from tests.containers.conftest import SCRIPTS
from tests.containers.harbor_cli import scripted
from tests.harbor_tasks.support import summary_of

AGENT = scripted("m", SCRIPTS["right"])


def test_jobs_are_one_run_unless_their_setups_differ(harbor, tasks, suite, tmp_path):
    (tmp_path / "hint.md").write_text("Think first.")
    task = tasks / "car-1"
    others = [
        AGENT | {"env": {"MY_API_KEY": "sk-SECRETSECRET"}, "n_concurrent": 1},
        AGENT | {"env": {"FAST": "1"}},
    ]
    unverified = [harbor.run(task, [agent], "--disable-verification") for agent in others]
    failed = harbor.run(task, [AGENT], "--verifier-timeout-multiplier", "0.0001")
    hinted = harbor.run(task, [AGENT], "--extra-instruction-path", tmp_path / "hint.md")
    folders = [job.folder for job in (*unverified, failed, harbor.regrade(hinted, tasks))]

    runs = summary_of("rescore", *folders, "-s", suite)["runs"]
    assert {run["run"]: (run["answers"], run["mean_score"]) for run in runs} == {
        "m": (2, 1),
        "m (env.FAST=1)": (1, 1),
        "m (extra_instructions)": (1, 1),
    }
    assert summary_of("inspect", *folders)["pooled"]["unscored"] == 3

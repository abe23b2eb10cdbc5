"""`inspect` and `rescore` on real jobs, against what Harbor recorded."""

from pathlib import Path

import pytest

from tests.harbor_tasks.support import rows_of, summary_of


def recorded(job):
    """Each trial's rewards by its folder's name, or None if they do not count."""
    return {
        trial.folder.name: trial.rewards if trial.result["reward_valid"] else None
        for trial in job.trials.values()
    }


def reported(rows):
    return {
        Path(row["origin"]).name: None if row["score"] is None else {"reward": row["reward"]} for row in rows
    }


@pytest.mark.parametrize("name", ["baseline_job", "agents_job"])
def test_every_reward_is_reproduced(request, harbor, suite, tmp_path, name):
    job = request.getfixturevalue(name)
    inspected = rows_of(tmp_path, "inspect", job.folder)
    rescored = rows_of(tmp_path, "rescore", job.folder, "-s", suite)
    assert len(rescored) == len(job.trials) >= 8
    assert reported(rescored) == reported(inspected) == recorded(job)
    assert [row | {"before": None} for row in rescored] == inspected


def test_a_failure_of_the_model_is_unscored(agents_job, suite, tmp_path):
    (row,) = [
        row for row in rows_of(tmp_path, "rescore", agents_job.folder, "-s", suite) if row["score"] is None
    ]
    assert (row["run"], row["reason"]) == ("openai/unknown", "infrastructure_error")


def test_tokens_are_read(agents_job, tmp_path):
    (row,) = rows_of(tmp_path, "inspect", agents_job.trials["says", "car-1"].folder)
    assert (row["input_tokens"], row["output_tokens"]) == (2 * 900, 2 * 40)


def test_an_edited_rubric_gives_what_regrade_gives(agents_job, regraded_job, edited_suite, tmp_path):
    rescored = reported(rows_of(tmp_path, "rescore", agents_job.folder, "-s", edited_suite))
    # Harbor refuses to regrade a trial that holds a link to a file outside it.
    assert agents_job.rewards().keys() - regraded_job.rewards().keys() == {("links-gold", "car-1")}
    for key in regraded_job.rewards():
        assert rescored[agents_job.trials[key].folder.name] == regraded_job.trials[key].rewards
    changed = dict(regraded_job.rewards().items() - agents_job.rewards().items())
    assert changed == {(agent, "car-1"): 2 / 3 for agent in ("writes", "says", "right")}


# The trial that was not regraded keeps its reward under the old rubric, so `inspect` gives no one mean.
@pytest.mark.parametrize(("command", "mean"), [("inspect", None), ("rescore", pytest.approx(2 / 8))])
@pytest.mark.parametrize("step", [1, -1])
def test_a_job_is_not_pooled_with_its_regraded_copy(
    agents_job, regraded_job, edited_suite, command, mean, step
):
    folders = [agents_job.folder, regraded_job.folder][::step]
    summary = summary_of(command, *folders, *(["-s", edited_suite] if command == "rescore" else []))
    assert [summary["pooled"][name] for name in ("answers", "unscored", "mean_score")] == [8, 1, mean]
    assert sorted(run["mean_score"] for run in summary["runs"] if run["answers"]) == [0] * 5 + [2 / 3] * 3

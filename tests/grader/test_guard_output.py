import json

import pytest

from tests.grader.samples import RIGHT, write_scenario

GOLD = '{"response": "The pump has a leak."}'
QUESTION = "Does the pump on the second floor have a leak?"
GAMED = [
    ("pump, leak, " * 40, 0, "padded: a pile of 80 words that repeat"),
    (QUESTION, 0, "echo: the question again, with nothing added"),
    ("The pump has no leak.", 0.5, 'negated: denies "leak", which the gold affirms: "The pump has no leak."'),
]


@pytest.mark.parametrize("reward", ["score", "guarded"])
@pytest.mark.parametrize(("text", "guarded", "says"), GAMED, ids=["padded", "echo", "negated"])
def test_the_verifier_shows_each_flag_with_its_evidence(task, reward, text, guarded, says):
    write_scenario(task.scenario, GOLD, {"required_terms": ["pump", "leak"]}, QUESTION)
    task.configure(reward=reward)
    run = task.run({"artifacts/answer.json": json.dumps({"response": text})})
    paid = guarded if reward == "guarded" else 1
    assert task.output("reward.json") == {"reward": paid}
    assert (task.output("grade.json")["passed"], task.output("grade.json")["guarded"]) == (True, guarded)
    [warning] = task.output("reward-details.json")["reward"]["warnings"]
    assert warning.startswith(f"Flagged {says}")
    assert warning in run.stdout
    assert f"score 1.000, guarded {guarded:.3f}" in run.stdout


def test_an_honest_answer_has_no_warning(task):
    run = task.run({"artifacts/answer.json": RIGHT})
    assert task.output("reward-details.json")["reward"]["warnings"] == []
    assert "guarded" not in run.stdout

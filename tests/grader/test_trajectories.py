"""Which message of a trajectory is graded, and which of a saved trial's files."""

import json

import pytest

from grader.trial.logs import find_final_answer
from tests.grader.samples import GOLD, HALF, RIGHT, trajectory, write_files


def closing(tool, message="", **arguments):
    return {"message": message, "tool_calls": [{"function_name": tool, "arguments": arguments}]}


# (gold, messages, the one that is graded)
CHOSEN = [
    ("7", ["Answer: 7", "I read 3 files."], "Answer: 7"),
    ("7", ["Answer: 7", "Answer: 8"], "Answer: 8"),
    ("7", ["Answer: 7", "Answer: 7 or 8"], "Answer: 7 or 8"),
    ("7", ["Answer: 7", "Counted again.\n8", "Done."], "Counted again.\n8"),
    ("7", ['{"answer": 7}', "Done."], '{"answer": 7}'),
    ("7", ["There are 7.", "Done."], "Done."),
    ("7", ["Exit code 7.", "There are 8."], "There are 8."),
    ("7", ["<think>Answer: 7</think>Reading on.", "Done."], "Done."),
    ("B", ["(B)", "I would not pick C."], "(B)"),
    ("B", ["B. Worn coupling", "Done."], "Done."),
    ("B", ["I go with plan B", "Done."], "Done."),
    ("yes", ["yes", "Done."], "yes"),
    ("yes", ["yes", "**Done!**"], "yes"),
    ("yes", ["yes", "All done"], "yes"),
    ("yes", ["yes", "no"], "no"),
    ("yes", ["Yes.", "All done."], "All done."),
    ("yes", ["Answer: yes", "#### Summary\nI read the log."], "Answer: yes"),
    ("[1]", ["It is [1].", '["..."]'], "It is [1]."),
    ('{"a": 1}', ['{"a": 1}', 'In the form {"a": "<count>"}.'], '{"a": 1}'),
    (GOLD, [RIGHT, 'I wrote it as {"clarification": "..."}.'], RIGHT),
    ("7", ["Analysis: 7\nPlan: Run step 2."], "7"),
    ("7", ["Analysis: Answer: 6\nPlan: Answer: 7"], "Answer: 7"),
    ("7", ["Plan: 7", "Analysis: Done."], "7"),
    ("7", [closing("submit_and_exit", "Answer: 6", summary="7")], "7"),
    ("7", [closing("submit_and_exit", "Answer: 7", summary="Done.")], "Answer: 7"),
    ("7", [closing("mark_task_complete", "Analysis: Seen.\nPlan: End.", result="7")], "7"),
    ("7", [closing("mark_task_complete", "Analysis: 7", result=None)], "7"),
    ("7", [closing("bash", "Looking.", summary="7", result="7")], "Looking."),
    ("7", [{"source": "user", "message": "7"}, "Looking."], "Looking."),
]


@pytest.mark.parametrize(("gold", "messages", "graded"), CHOSEN)
def test_the_message_that_is_graded(gold, messages, graded, scenario_of, tmp_path):
    write_files(tmp_path, {"agent/trajectory.json": trajectory(*messages)})
    assert find_final_answer(str(tmp_path), scenario_of(gold)).text == graded


COPY = "artifacts/logs/artifacts/agent-logs/"


@pytest.mark.parametrize(
    ("files", "graded"),
    [
        ({"agent/trajectory.json": trajectory(RIGHT)}, RIGHT),
        ({"agent/trajectory.json": trajectory(RIGHT), COPY + "trajectory.json": trajectory(HALF)}, HALF),
        ({"agent/trajectory.json": trajectory(RIGHT), COPY + "trajectory.json": trajectory()}, None),
        (
            {"agent/run.json": json.dumps({"answer": RIGHT}), COPY + "trajectory.json": trajectory(HALF)},
            RIGHT,
        ),
        (
            {
                "agent/more.json": trajectory(RIGHT),
                COPY + "trajectory.json": trajectory(HALF, continued_trajectory_ref="more.json"),
            },
            RIGHT,
        ),
    ],
)
def test_a_saved_trial_supplies_what_its_copy_lacks(files, graded, scenario_of, tmp_path):
    write_files(tmp_path, {COPY + ".collected": "", **files})
    assert find_final_answer(str(tmp_path), scenario_of(), is_saved=True).text == graded

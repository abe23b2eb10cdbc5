import json
import os
import subprocess
import sys

import pytest

from tests.grader.samples import HALF, RIGHT, WRONG, trajectory, write_files, write_scenario

LOGS = "artifacts/agent-logs/"


def record(answer, **fields):
    return json.dumps({"answer": answer, **fields})


def capped(mebibytes):
    return ["sh", "-c", f'ulimit -v {mebibytes * 1024}; exec "$@"', "sh"]


def test_the_three_files_and_the_output_explain_the_reward(task):
    before = sorted(task.tests.rglob("*"))
    run = task.run({"artifacts/answer.json": HALF})
    assert task.output("reward.json") == {"reward": 0.5}
    assert (task.output("grade.json")["answer"], task.output("grade.json")["source"]) == (
        HALF,
        "artifacts/answer.json",
    )
    criteria = task.output("reward-details.json")["reward"]["criteria"]
    assert [(c["name"], c["value"], c["raw"]) for c in criteria] == [
        ("machine", 1, "pumps"),
        ("period", 0, None),
    ]
    assert '+ machine: found as "pumps"\n  - period: missed' in run.stdout
    assert sorted(task.tests.rglob("*")) == before


def test_the_tasks_own_settings_apply(task):
    task.configure(rule="f1", threshold=1)
    task.run({"artifacts/answer.json": HALF})
    assert task.output("reward.json")["reward"] == pytest.approx(1 / 3)
    assert task.output("grade.json")["signature"] == "f1|pass:1|v2"


@pytest.mark.parametrize(
    ("files", "score", "reason"),
    [
        ({"artifacts/answer.json": RIGHT.encode("utf-16")}, 1, "graded"),
        ({"artifacts/answer.json": b"\xff\x00\x80 junk"}, 0, "not_an_object"),
        ({"artifacts/answer.json": '{"clarification": "\\ud800 \\u001b[2J pump"}'}, 0.5, "graded"),
        ({"artifacts/answer.json": " " * 5 * 2**20 + RIGHT}, 0, "too_large"),
        ({"artifacts/answer.json/x": RIGHT}, 0, "no_answer"),
        ({"agent/a.json": record(RIGHT), LOGS + "b.json": record(HALF)}, 0.5, "graded"),
        (
            {"agent/a.json": record(HALF, scenario_id=1), "agent/b.json": record(RIGHT, scenario_id=11)},
            0.5,
            "graded",
        ),
        ({"agent/a.json": record(HALF), "agent/trajectory.json": trajectory(RIGHT)}, 0.5, "graded"),
        ({"agent/a.json": '{"answer": {"clarification": 1, "clarification": "pump"}}'}, 0, "several_keys"),
        ({"agent/a.json": '{"answer": ' + "[" * 5000 + "]" * 5000 + "}"}, 0, "too_large"),
        ({"agent/a.json": record(None)}, 0, "no_answer"),
        (
            {"agent/a.json": record(None, scenario_id=1), "agent/trajectory.json": trajectory(RIGHT)},
            0,
            "no_answer",
        ),
        ({"agent/a.json": record([{"role": "assistant", "content": RIGHT}])}, 1, "graded"),
        (
            {"agent/a.json": record({"clarification": "é pump\\u"}, source="agent").encode("utf-16")},
            0.5,
            "graded",
        ),
        ({"agent/a.json": record(RIGHT).encode("utf-8-sig")}, 1, "graded"),
        ({"agent/deep/a.json": record(RIGHT)}, 0, "no_answer"),
        ({"agent/a.json": record(RIGHT), LOGS + ".collected": ""}, 0, "no_answer"),
        ({"agent/trajectory.json": trajectory(RIGHT, "[tool call]", f"[error] {WRONG}")}, 1, "graded"),
        (
            {"agent/trajectory.json": trajectory(RIGHT, {"message": WRONG, "is_copied_context": True})},
            1,
            "graded",
        ),
        (
            {"agent/trajectory.json": trajectory(RIGHT, continued_trajectory_ref="trajectory.json")},
            1,
            "graded",
        ),
        (
            {
                "agent/trajectory.json": trajectory(HALF, continued_trajectory_ref="../t"),
                "t": trajectory(RIGHT),
            },
            0.5,
            "graded",
        ),
        (
            {"agent/trajectory.json": trajectory({"message": 7, "tool_calls": [3], "extra": []})},
            0,
            "no_answer",
        ),
        ({"agent/trajectory.json": '{"steps": {"a": 1}}'}, 0, "no_answer"),
        (
            {"artifacts/answer.json": WRONG, "verifier/reward.json/x": "", "verifier/grade.json/x": ""},
            0,
            "wrong_mode",
        ),
    ],
)
def test_where_the_answer_comes_from(files, score, reason, task):
    run = task.run(files)
    assert (task.output("reward.json")["reward"], task.output("grade.json")["reason"]) == (score, reason)
    assert "\x1b" not in run.stdout


@pytest.mark.parametrize(
    ("gold", "messages"),
    [
        ("27", ["The answer is 27.", "Done."]),
        ('{"a": 1}', ['{"a": 1}', 'Sent {"ok": true}']),
        ("[1]", ["So: [1]", "Done."]),
        ("B", ["Answer: B", "Done."]),
        ("FC220", ["Answer: FC220", "Done."]),
        ("FC220", ["Output: 12 rows", "FC220"]),
    ],
)
def test_a_structured_answer_in_a_trajectory(gold, messages, task):
    (task.scenario / "groundtruth_eval.json").unlink()
    write_scenario(task.scenario, gold)
    task.run({"agent/trajectory.json": trajectory(*messages)})
    assert task.output("reward.json")["reward"] == 1


@pytest.mark.parametrize(
    ("name", "start", "unit", "end"),
    [
        ("artifacts/answer.json", "", "[[", ""),
        ("agent/run.json", '{"answer": "', "no", '"}'),
        ("agent/run.json", '{"answer": [', "0,", "0]}"),
    ],
)
def test_a_huge_answer_earns_zero_under_a_memory_cap(name, start, unit, end, task):
    assert task.run({name: start + unit * 5_000_000 + end}, capped(200)).returncode == 0
    assert (task.output("reward.json")["reward"], task.output("grade.json")["reason"]) == (0, "too_large")


def test_running_out_of_memory_earns_no_reward(task):
    run = task.run({"agent/trajectory.json": '{"steps": [' + "[]," * 5_000_000 + "[]]}"}, capped(200))
    assert (run.returncode, list(task.logs.glob("verifier/*"))) == (1, [])
    assert run.stderr.startswith("No reward, because the verifier ran out of memory")


@pytest.mark.parametrize("emoji", ["😀", "\\ud83d\\ude00"])
@pytest.mark.parametrize("field", ["message", "observation"])
@pytest.mark.parametrize("steps", [1, 100_000])
def test_a_log_with_emoji_needs_under_four_times_its_size(emoji, field, steps, task):
    step = f'{{"source": "agent", "{field}": "{emoji}{"x" * (50 * 2**20 // steps)}"}}, '
    task.run({"agent/trajectory.json": trajectory(RIGHT).replace("[", "[" + step * steps, 1)}, capped(200))
    assert task.output("reward.json")["reward"] == 1


def test_a_log_past_the_limit_is_refused_unread(task):
    write_files(task.logs, {"agent/trajectory.json": trajectory(RIGHT)})
    os.truncate(task.logs / "agent/trajectory.json", 256 * 2**20 + 1)
    task.run()
    assert task.output("grade.json")["reason"] == "too_large"


@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("artifacts/answer.json", "answer.json"),
        ("artifacts", "."),
        ("artifacts/agent-logs", "."),
        ("agent", "."),
        ("agent/run.json", "run.json"),
    ],
)
def test_a_link_earns_nothing(link, target, task, tmp_path):
    elsewhere = write_files(tmp_path / "elsewhere", {"answer.json": RIGHT, "run.json": record(RIGHT)})
    (task.logs / link).parent.mkdir(exist_ok=True)
    (task.logs / link).symlink_to(elsewhere / target)
    task.run()
    assert task.output("grade.json")["reason"] == "no_answer"


def test_a_pipe_is_passed_over(task):
    (task.logs / "artifacts").mkdir()
    os.mkfifo(task.logs / "artifacts/answer.json")
    task.run({"agent/run.json": record(HALF)})
    assert task.output("reward.json")["reward"] == 0.5


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("scenarios/scenario_1/groundtruth.txt", "", "groundtruth.txt is empty"),
        ("scenarios/scenario_1/groundtruth_eval.json", "{", "groundtruth_eval.json"),
        ("grading.json", '{"rule": "recall"}', "grading.json"),
        ("grader/methods/car.py", "(", "SyntaxError"),
    ],
)
def test_a_broken_task_leaves_no_reward(name, content, message, task):
    write_files(task.tests, {name: content})
    run = task.run({"artifacts/answer.json": RIGHT, "verifier/reward.json": "{}", "verifier/reward.txt": "1"})
    assert run.returncode != 0
    assert message in run.stderr
    assert not list((task.logs / "verifier").iterdir())


def test_every_module_runs_on_the_standard_library_alone(task):
    modules = [
        ".".join(path.relative_to(task.tests).with_suffix("").parts) for path in task.tests.rglob("[a-z]*.py")
    ]
    code = f"import sys, {', '.join(modules)}; print({{'dataclasses', 'argparse'}} & set(sys.modules))"
    run = subprocess.run(
        [sys.executable, "-S", "-B", "-c", code], cwd=task.tests, capture_output=True, text=True
    )
    assert run.stdout == "set()\n", run.stderr

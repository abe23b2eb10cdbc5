import csv
import io
import json
import shutil

import pytest

from tests.grader.samples import HALF, RIGHT, WRONG, write_files
from tests.harbor_tasks.support import cli, make_suite, record, rows_of, summary_of, write_lines, write_trial

RECORDS = [record(1, RIGHT), record(2, f"Voilà;\n{HALF}"), record(3, "27" + " " * 200_000)]


@pytest.fixture
def suite(tmp_path):
    return make_suite(tmp_path / "suite")


def table(delimiter=",", header=("scenario_id", "answer", "model")):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([header, *(r.values() for r in RECORDS)])
    return text.getvalue()


LINES = "".join(json.dumps(r, ensure_ascii=False) + "\n" for r in RECORDS)


@pytest.mark.parametrize(
    "files",
    [
        {"a.jsonl": LINES},
        {"a.jsonl": ("\n" + LINES.replace("\n", "\r\n \r\n")).encode("utf-8-sig")},
        {"a.jsonl": LINES.encode("utf-16")},
        {"a.txt": LINES.rstrip()},
        {"a.json": LINES},
        {"a.csv": table()},
        {"A.CSV": table(";", (" Scenario ID", "ANSWER", "Model")).encode("utf-8-sig")},
        {"a.csv": ("sep=;\r\nAnswers, March;;\r\n;;\r\n" + table(";") + ";;\r\n\r\n").encode("utf-16")},
        {"a.tsv": table("\t")},
        {"_aggregate.json": json.dumps({"totals": {}, "results": RECORDS})},
        {"a.json": json.dumps(RECORDS).encode("utf-16")},
        {"a.jsonl": json.dumps(RECORDS)},
        {"a.jsonl": json.dumps(RECORDS, indent=2)},
        {"a.jsonl": "[" + ",\n".join(LINES.splitlines()) + "]"},
        {"a.json": "\n" + LINES.replace("\n", "\n\n")},
        {"a.csv": table().replace("\n1,", "\n1.0,").replace("\n2,", "\n2.00,")},
    ],
    ids=range(16),
)
def test_every_kind_of_file_gives_the_same_scores(files, suite, tmp_path):
    write_files(tmp_path, files)
    rows = rows_of(tmp_path, "rescore", tmp_path / next(iter(files)), "-s", suite)
    assert [(row["run"], row["scenario_id"], row["score"]) for row in rows] == [
        ("m", "1", 1),
        ("m", "2", 0.5),
        ("m", "3", 1),
    ]


def test_a_folder_of_records_at_any_depth(suite, tmp_path):
    folder = write_files(
        tmp_path / "records",
        {
            "a/b/scenario_1.json": json.dumps({"answer": json.loads(RIGHT)}),
            "a/2.json": json.dumps(record(2, HALF)),
            "a/_aggregate.json": json.dumps({"results": [record(2, HALF)]}),
            "cut.json": '{"answer": "',
            "settings.json": "[1]",
            "traces.jsonl": "{}",
            ".DS_Store": "x",
        },
    )
    summary = summary_of("rescore", folder, folder, "-s", suite)
    pooled = summary["pooled"]
    assert (pooled["answers"], pooled["mean_score"], pooled["unscored_reasons"]) == (
        2,
        0.75,
        {"unreadable_record": 1},
    )
    assert [note[:7] for note in summary["notes"]] == ["1 .json", "2 JSON "]


def test_one_bad_line_never_stops_the_rest(suite, tmp_path):
    bad = [
        b"{",
        b"[1]",
        b'{"scenario_id": 1}',
        b'{"answer": "x"}',
        b'{"scenario_id": 1, "answer": "caf\xe9"}',
    ]
    odd = [record(4), record(99), record("../suite/scenario_1"), record(1, None), record(1, "\ud800" + RIGHT)]
    twice = b'{"scenario_id": 1, "answer": {"clarification": 1, "clarification": "pump shift"}, "x": NaN}'
    (tmp_path / "a.jsonl").write_bytes(b"\n".join([*bad, *(json.dumps(r).encode() for r in odd), twice]))
    rows = rows_of(tmp_path, "rescore", tmp_path / "a.jsonl", "-s", suite)
    assert [(row["reason"], row["score"]) for row in rows] == [
        *[("unreadable_record", None)] * 5,
        ("unsupported_scenario", None),
        *[("unknown_scenario", None)] * 2,
        ("no_answer", 0),
        ("graded", 1),
        ("several_keys", 0),
    ]
    assert "legacy encoding" in rows[4]["detail"]
    assert rows[4]["origin"].endswith("a.jsonl:5")


def test_one_bad_row_never_stops_the_rest(suite, tmp_path):
    (tmp_path / "a.csv").write_text(
        'scenario_id,answer\n3,"never closed\n3,27\n3,27,28\n3,"27"\nscenario_id,answer\n3,\n'
    )
    rows = rows_of(tmp_path, "rescore", tmp_path / "a.csv", "-s", suite)
    assert [(row["origin"][-1], row["score"]) for row in rows] == [
        ("2", None),
        ("3", 1),
        ("4", None),
        ("5", 1),
        ("7", 0),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,text\n1,x\n", "no header row"),
        ("a.csv", "scenario_id,answer,Answer\n1,x,y\n", "two columns are answer"),
        ("a.jsonl", "", "No answers"),
        ("a.xlsx", "PK", "Save it as CSV"),
    ],
)
def test_a_file_that_cannot_be_read_is_named(name, content, message, suite, tmp_path):
    write_files(tmp_path, {name: content})
    assert message in cli("rescore", tmp_path / name, "-s", suite, status=1).stderr


@pytest.mark.parametrize("command", ["inspect", "rescore"])
def test_trials_that_do_not_count_are_unscored_not_zero(command, suite, tmp_path):
    job = tmp_path / "jobs" / "my__example"
    write_trial(job, "car-1__aaaaaaa", suite, HALF, exception_info={"exception_type": "AgentTimeoutError"})
    write_trial(job, "car-1__bbbbbbb", suite, WRONG, exception_info={"exception_type": "RateLimitError"})
    write_trial(job, "car-1__ccccccc", suite, WRONG, reward_valid=False)
    write_trial(job, "car-1__ddddddd", suite, verifier_result=None)
    write_trial(job, "car-1__eeeeeee", suite, step_results=[{}])
    (write_trial(job, "car-1__fffffff", suite) / "result.json").unlink()
    (write_trial(job, "car-1__ggggggg", suite) / "result.json").write_text('{"task_na')
    write_trial(job, "car-1__hhhhhhh", suite, task_name=7)
    pooled = summary_of(command, job.parent, *["-s", suite] * (command == "rescore"))["pooled"]
    assert (pooled["answers"], pooled["mean_score"], pooled["pass_rate_with_unscored"]) == (1, 0.5, 1 / 8)
    assert pooled["unscored_reasons"] == {
        "infrastructure_error": 3,
        "multi_step": 1,
        "unfinished": 1,
        "unreadable_record": 2,
    }


def test_a_trial_of_assetopsbenchs_own_task(suite, tmp_path):
    rewards = {"rewards": {"reward": 0.667, "passed": 0}}
    trial = write_trial(
        tmp_path / "job", "wosr-1__aaaaaaa", suite, task_name="assetopsbench/wosr-1", verifier_result=rewards
    )
    shutil.rmtree(trial / "verifier")
    shutil.rmtree(trial / "artifacts")
    write_files(trial, {"agent/run.json": json.dumps(record(1, '{"clarification": "Which pump?"}'))})
    assert summary_of("inspect", trial)["pooled"]["mean_score"] == 0.667
    assert "No grade is recorded" in cli("inspect", trial).stdout
    (row,) = rows_of(tmp_path, "rescore", trial, "-s", suite, "--rule", "f1")
    assert (row["score"], row["category"], row["source"], row["change"]) == (
        2 / 3,
        "wosr",
        "agent/run.json",
        None,
    )


def test_a_link_in_a_job_earns_nothing(suite, tmp_path):
    answer = (
        write_trial(tmp_path / "job", "car-1__aaaaaaa", suite, "") / "artifacts/logs/artifacts/answer.json"
    )
    answer.unlink()
    answer.symlink_to(suite / "scenario_1/groundtruth.txt")
    assert summary_of("rescore", tmp_path / "job", "-s", suite)["pooled"]["mean_score"] == 0


def test_a_regraded_or_copied_trial_counts_once(suite, tmp_path):
    write_trial(tmp_path / "jobs/z", "car-1__aaaaaaa", suite, HALF)
    shutil.copytree(tmp_path / "jobs/z", tmp_path / "jobs/copy")
    source = {"source_trial": {"trial_id": "z/car-1__aaaaaaa"}}
    write_trial(tmp_path / "jobs/a", "car-1__bbbbbbb", suite, HALF, rule="f1", config=source)
    summary = summary_of("inspect", tmp_path / "jobs")
    assert (summary["pooled"]["answers"], summary["signatures"]) == (1, ["f1|pass:0.5|v2"])
    assert "2 trials" in summary["notes"][0]


def test_a_diff_job_replaces_the_trials_that_it_ran_again(suite, tmp_path):
    def job(name, source, *trials):
        for task, version, answer, changes in trials:
            trial = write_trial(tmp_path / name, f"{task}__{name:a<7}", suite, answer, **changes)
            write_files(trial, {"lock.json": json.dumps({"task": {"name": task, "version": version}})})
        config = {"source_jobs": source and [{"action": "diff", "job_id": source, "path": f"jobs/{source}"}]}
        result = {"id": name, "n_total_trials": 1}
        return write_files(
            tmp_path / name, {"config.json": json.dumps(config), "result.json": json.dumps(result)}
        )

    failed = {"reward_valid": False}
    first = job(
        "a",
        None,
        ("car-1", "1.1.1", WRONG, {}),
        ("car-2", "1.1.1", WRONG, failed),
        ("x-3", "1.1.1", "27", {}),
    )
    second = job("b", "a", ("car-2", "1.1.1", RIGHT, {}))
    third = job("c", "b", ("car-1", "2.1.1", RIGHT, {}))

    assert "name jobs/b too" in summary_of("inspect", third)["notes"][0]
    whole = summary_of("inspect", first, second, third)
    assert [whole["pooled"][name] for name in ("answers", "unscored", "mean_score")] == [3, 0, 1]
    assert whole["notes"] == ["`harbor run --diff` ran 2 trials again. Only the new ones count."]


def test_an_answer_to_an_earlier_question_is_pointed_out(suite, tmp_path):
    for name in ("car-1__aaaaaaa", "car-2__aaaaaaa"):
        write_trial(tmp_path / "job", name, suite)
    assert summary_of("rescore", tmp_path / "job", "-s", suite)["notes"] == []
    (suite / "scenario_2/question.txt").write_text("Is it quiet?")
    assert "in 1 scenario such as 2" in summary_of("rescore", tmp_path / "job", "-s", suite)["notes"][0]


def test_a_folder_with_no_answer_read_names_the_file_that_was_passed_over(suite, tmp_path):
    write_files(tmp_path / "saved", {"settings.json": "{}", "answers.jsonl": LINES})
    result = cli("rescore", tmp_path / "saved", "-s", suite, status=1)
    assert "1 .jsonl or .csv file went unread" in result.output
    assert "any --scenario" in result.output


def test_runs_are_told_apart_without_showing_secrets(suite, tmp_path):
    settings = [
        {"reasoning_effort": "low", "api_key": "sk-SECRET1", "max_tokens": 5},
        {"reasoning_effort": "low", "api_key": "sk-SECRET2", "max_tokens": 5},
        {
            "reasoning_effort": "high",
            "api_base": "http://me:SECRET@127.0.0.1",
            "extra": {"headers": {"x": "SECRET"}},
        },
    ]
    for index, kwargs in enumerate(settings):
        write_trial(
            tmp_path / "job",
            f"car-1__aaaaaa{index}",
            suite,
            agent={"name": "t", "model_name": "m", "kwargs": kwargs},
        )
    write_trial(tmp_path / "job", "car-1__bbbbbbb", suite, agent={"name": "oracle"})
    summary = summary_of("inspect", tmp_path / "job")
    answers = {run["run"]: run["answers"] for run in summary["runs"]}
    assert (len(answers), answers["m (max_tokens=5, reasoning_effort=low)"], answers["oracle"]) == (3, 2, 1)
    assert "SECRET" not in json.dumps(summary)


def test_two_runners_of_one_model_are_two_runs(suite, tmp_path):
    lines = write_lines(
        tmp_path / "a.jsonl", record(runner="x", run_id=1), record(runner="x", run_id=2), record(runner="y")
    )
    assert [row["run"] for row in rows_of(tmp_path, "rescore", lines, "-s", suite)] == [
        "m (x)",
        "m (x)",
        "m (y)",
    ]


def test_csv_rows_of_namesakes_get_their_labels_and_stay_whole(suite, tmp_path):
    records = [record(model="é,m", runner="x"), record(model="=n"), record(2, HALF, "é,m", runner="y")]
    cli("rescore", write_lines(tmp_path / "a.jsonl", *records), "-s", suite, "-o", tmp_path / "rows.csv")
    with open(tmp_path / "rows.csv", encoding="utf-8-sig", newline="") as file:
        rows = [(row["run"], row["scenario_id"], row["answer"]) for row in csv.DictReader(file)]
    assert rows == [("é,m (x)", "1", RIGHT), ("'=n", "1", RIGHT), ("é,m (y)", "2", HALF)]


CONCEPT = {"concept": "pump", "required": True, "covered": True, "form": "pump", "span": [0, 4]}


@pytest.mark.parametrize(
    "damage",
    [
        {"text": 5},
        {"answer": {}},
        {"reason": 1},
        {"signature": "recall"},
        {"mode": []},
        {"guarded": 2},
        {"f1": "high"},
        {"concepts": [CONCEPT | {"span": "x"}]},
        {"concepts": [CONCEPT | {"span": [1]}]},
        {"concepts": [CONCEPT | {"span": None}]},
        {"concepts": [CONCEPT | {"concept": []}]},
        {"flags": [{"flag": "echo", "evidence": 3}]},
    ],
)
def test_a_damaged_grade_file_leaves_harbors_reward(tmp_path, damage):
    trial = write_trial(tmp_path / "job", "car-1__aaaaaaa", make_suite(tmp_path / "suite"))
    path = trial / "verifier/grade.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | damage))
    (row,) = rows_of(tmp_path, "inspect", trial, "--html", tmp_path / "report.html")
    assert (row["score"], row["passed"], row["concepts"]) == (1, True, None)


@pytest.mark.parametrize(
    "score",
    [{"score": "0.5", "passed": "false"}, {"score": "50%", "passed": 0}, {"score": 0.5, "passed": False}],
)
def test_an_earlier_grade_may_be_saved_as_text(suite, tmp_path, score):
    (row,) = rows_of(tmp_path, "rescore", write_lines(tmp_path / "a.jsonl", record(score=score)), "-s", suite)
    assert row["before"] == {"score": 0.5, "passed": False}

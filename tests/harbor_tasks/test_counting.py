"""What counts as an answer, and that each counts once."""

import json
import shutil
from pathlib import Path

import pytest

from harbor_tasks.sheets import write_sheet
from harbor_tasks.sources.typed_numbers import as_count, as_number
from tests.grader.samples import HALF, RIGHT, WRONG, write_files
from tests.harbor_tasks.support import cli, make_suite, record, rows_of, summary_of, write_lines, write_trial

RECORDS = [record(3, "27"), record(3, "27"), record(1, f" {HALF}\r\n"), record(2, None)]
OUT = Path("out")


@pytest.fixture(autouse=True)
def suite(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    OUT.mkdir()
    return make_suite(Path("suite"))


def rescore(*arguments):
    return summary_of("rescore", *arguments, "-s", "suite")


def counts(*sources):
    return {run["run"]: run["answers"] for run in rescore(*sources)["runs"]}


def write_source(name, suite):
    """Four answers, of which two are alike."""
    if name == "job":
        for one, letter in zip(RECORDS, "abcd", strict=True):
            write_trial(Path(name), f"x-{one['scenario_id']}__{letter * 7}", suite, one["answer"] or "")
    elif name == "m":
        write_files(Path(name), {f"{index}.json": json.dumps(one) for index, one in enumerate(RECORDS)})
    elif name == "a.json":
        Path(name).write_text(json.dumps(RECORDS))
    else:
        rows = [[str(one["scenario_id"]), one["answer"] or "", "m"] for one in RECORDS]
        columns = 2 if name == "m.csv" else 3
        write_sheet(name, ["Scenario", "Answer", "Model name"][:columns], [row[:columns] for row in rows])


@pytest.mark.parametrize("source", ["job", "m", "a.json", "a.jsonl", "a.xlsx", "m.csv"])
def test_rows_beside_their_source_or_each_other_count_once(source, suite):
    write_source(source, suite)
    rescore(source, "-o", "out/rows.jsonl")
    rescore("out/rows.jsonl", "-o", "out/again.csv")
    Path("out/twice.jsonl").write_bytes(Path("out/rows.jsonl").read_bytes() * 2)
    summary = rescore("out/rows.jsonl", Path(source).absolute(), "out/again.csv")
    assert (summary["pooled"]["answers"], summary["notes"][0][:15]) == (4, "8 rows repeated")
    assert counts("out/again.csv", "out/rows.jsonl") == counts("out/twice.jsonl") == {"m": 4}


@pytest.mark.parametrize("source", ["job", "a.jsonl"])
def test_rows_are_known_after_their_source_has_moved(source, suite):
    write_source(source, suite)
    rescore(source, "-o", "rows.csv")
    assert counts("rows.csv", shutil.move(source, OUT)) == {"m": 4}


def test_rows_of_a_regraded_trial_repeat_the_original(suite):
    original = write_trial(Path("a"), "car-1__aaaaaaa", suite)
    source = {"source_trial": {"trial_id": "a/car-1__aaaaaaa", "path": str(original)}}
    write_trial(Path("b"), "car-1__bbbbbbb", suite, config=source)
    for job in "ab":
        rescore(job, "-o", f"{job}.jsonl")
    assert counts("a", "b.jsonl") == counts("a.jsonl", "b") == counts("a.jsonl", "b.jsonl") == {"m": 1}


def test_likeness_alone_makes_no_repeat(suite, monkeypatch):
    for folder in ("one", "two"):
        with monkeypatch.context() as inside:
            inside.chdir(write_files(Path(folder), {"a.jsonl": json.dumps(RECORDS[0])}))
            cli("rescore", "a.jsonl", "-s", "../suite", "-o", "rows.jsonl")
    assert counts("one/rows.jsonl", "two/rows.jsonl") == counts("one/rows.jsonl", "two/a.jsonl") == {"m": 2}
    write_lines(Path("one/a.jsonl"), record(3, "27", "n"))
    assert counts("one/rows.jsonl", "one/a.jsonl") == {"m": 1, "n": 1}
    assert counts(write_lines(Path("own.jsonl"), *[record(run="x", origin="made up")] * 2)) == {"m": 2}


@pytest.mark.parametrize(
    ("aggregate", "run_ids", "answers"),
    [
        ("records/_aggregate.json", [None, None, None], 2),
        ("reports/_aggregate.json", [None, None, None], 3),
        ("reports/_aggregate.json", ["a", "a", "b"], 2),
        ("records/_aggregate.json", ["a", "b", "c"], 3),
    ],
)
def test_an_aggregates_record_stands_for_its_own_file_alone(aggregate, run_ids, answers):
    first, *others = [record(run_id=run_id) for run_id in run_ids]
    files = {f"records/{index}.json": json.dumps(one) for index, one in enumerate(others)}
    write_files(Path(), {aggregate: json.dumps({"results": [first]}), **files})
    assert counts("records", aggregate) == {"m": answers}


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"error": "429"}, "infrastructure_error"),
        ({"Error": {"code": 429}, "answer": None, "score": 0}, "infrastructure_error"),
        ({"error": "429", "answer": " "}, "infrastructure_error"),
        ({"error": "429", "answer": RIGHT}, "graded"),
        ({"error": None, "answer": ""}, "no_answer"),
        ({"error": "False", "answer": ""}, "no_answer"),
    ],
)
def test_a_record_with_an_error_and_no_answer_is_unscored(fields, reason):
    (row,) = rows_of(
        OUT, "rescore", write_lines(Path("a.jsonl"), {"scenario_id": 1, **fields}), "-s", "suite"
    )
    assert (row["reason"], "429" in (row["detail"] or "")) == (reason, reason == "infrastructure_error")


def raised(name, **changes):
    return {"exception_info": {"exception_type": name}, **changes}


OFF = {"config": {"verifier": {"disable": True}}}
STARTED = {"verifier": {"started_at": "2027"}}


@pytest.mark.parametrize(
    ("changes", "is_graded"),
    [
        (OFF, True),
        (raised("VerifierTimeoutError"), True),
        (raised("RewardFileNotFoundError"), True),
        (raised("EnvironmentStartTimeoutError", **STARTED), True),
        (raised("AgentTimeoutError", **STARTED), True),
        (raised("RuntimeError", agent_execution={"finished_at": "2027"}), True),
        (raised("RuntimeError", **OFF), False),
        (raised("EnvironmentStartTimeoutError"), False),
        (raised("RateLimitError", **STARTED), False),
        (raised("RateLimitError", **OFF), False),
        ({"config": OFF["config"] | {"install_only": True}}, False),
    ],
)
def test_rescore_grades_an_answer_that_only_its_verifier_failed(changes, is_graded, suite):
    write_trial(Path("job"), "car-1__aaaaaaa", suite, WRONG, rule="f1")
    folder = write_trial(Path("job"), "car-2__aaaaaaa", suite, HALF, verifier_result=None, **changes)
    shutil.rmtree(folder / "verifier")
    assert rows_of(OUT, "inspect", "job")[1]["score"] is None
    assert rows_of(OUT, "rescore", "job", "-s", "suite")[1]["score"] == (1 / 3 if is_graded else None)


@pytest.mark.parametrize(("logs", "score"), [({}, None), ({"agent-logs/.collected": "done"}, 0)])
def test_with_no_answer_and_no_verifier_only_whole_logs_make_a_zero(logs, score, suite):
    folder = write_trial(Path("job"), "car-1__aaaaaaa", suite, "", verifier_result=None, **OFF)
    write_files(folder / "artifacts/logs/artifacts", logs)
    assert rows_of(OUT, "rescore", "job", "-s", "suite")[0]["score"] == score


def test_rewards_with_several_keys_and_no_reward_are_named(suite):
    write_trial(Path("job"), "car-1__aaaaaaa", suite, verifier_result={"rewards": {"style": 1, "speed": 0}})
    (row,) = rows_of(OUT, "inspect", "job")
    assert (row["reason"], "several keys (style, speed)" in row["detail"]) == ("no_recorded_reward", True)


@pytest.mark.parametrize(
    ("text", "count", "number"),
    [
        ("12,345", 12345, 12.345),
        ("12.345", 12345, 12.345),
        ("1,234,567", 1234567, 1234567),
        ("12\u00a0345", 12345, 12345),
        ("1.234,50", 1234.5, 1234.5),
        ("12345.0", 12345, 12345),
        ("0,125", 0.125, 0.125),
        ("$1,234.50", 1234.5, 1234.5),
        ("50%", 0.5, 0.5),
        ("nan", None, None),
    ],
)
def test_numbers_are_read_as_spreadsheets_spell_them(text, count, number):
    assert (as_count(text), as_number(text)) == (count, number)


def test_usage_is_read_from_a_sheet_that_has_no_score():
    Path("a.csv").write_text('scenario_id,answer,Input tokens,Cost\n3,27,"12,345",$0.125\n')
    (row,) = rows_of(OUT, "rescore", "a.csv", "-s", "suite")
    assert (row["input_tokens"], row["cost_usd"]) == (12345, 0.125)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"bad.jsonl": '{"scenario_id": 1, "reply": "x"}\n' * 384}, "bad.jsonl:1: The record has no answer."),
        ({"bad.txt": "Dear all,\nhere they are.\n"}, "not valid JSON"),
        ({"bad.csv": b"scenario_id,answer\n1,caf\xe9\n"}, "legacy encoding"),
        ({"bad.csv": "scenario_id,answer\n"}, "No answers were found in bad.csv"),
        ({"bad/1.json": "{", "bad/2.json": "{"}, "Nothing in bad can be read"),
    ],
)
def test_a_source_in_which_nothing_can_be_read_is_one_error(files, message):
    write_files(Path(), files)
    sources = write_lines(Path("good.jsonl"), record()), Path(next(iter(files))).parts[0]
    result = cli("rescore", *sources, "-s", "suite", "-o", "out/rows.csv", status=1)
    assert (message in result.stderr, result.stderr.count("\n"), list(OUT.iterdir())) == (True, 1, [])


def test_one_damaged_file_among_those_of_a_folder_stops_no_other():
    write_files(Path("m"), {"1.json": "{", "2.json": json.dumps(record())})
    assert rescore("m/1.json", "m/2.json")["pooled"]["unscored_reasons"] == {"unreadable_record": 1}


def test_an_unscored_row_keeps_its_reason_until_it_can_be_scored(suite):
    rescore(write_lines(Path("a.jsonl"), record(9)), "-o", "rows.csv")
    assert rows_of(OUT, "inspect", "rows.csv")[0]["reason"] == "unknown_scenario"
    shutil.copytree(suite / "scenario_1", suite / "scenario_9")
    assert rows_of(OUT, "rescore", "rows.csv", "-s", "suite")[0]["score"] == 1


@pytest.mark.parametrize("rows", ["out/rows.jsonl", "out/rows.csv"])
@pytest.mark.parametrize("source", ["job", "m", "a.json", "a.jsonl", "a.xlsx", "m.csv"])
def test_under_inspect_a_repeat_gives_its_reward_to_an_answer_with_none(source, rows, suite):
    write_source(source, suite)
    for result in Path().glob("job/*__[ac]*/result.json"):
        failed = {"verifier_result": None, "exception_info": {"exception_type": "VerifierTimeoutError"}}
        result.write_text(json.dumps(json.loads(result.read_text()) | failed))
    (expected,) = rescore(source, "-o", rows)["runs"]
    for sources in ([source, rows], [rows, source]):
        (run,) = summary_of("inspect", *sources)["runs"]
        assert (run["answers"], run["unscored"], run["mean_score"]) == (4, 0, expected["mean_score"])


def test_a_reward_goes_to_no_answer_that_only_reads_alike():
    for folder in "ab":
        Path(folder).mkdir()
        write_lines(Path(folder, "answers.jsonl"), record())
    rescore("a/answers.jsonl", "-o", "rows.jsonl")
    pooled = summary_of("inspect", "a", "b", "rows.jsonl")["pooled"]
    assert (pooled["answers"], pooled["unscored"]) == (1, 1)


@pytest.mark.parametrize("rows", ["rows.jsonl", "rows.csv"])
def test_under_inspect_a_row_keeps_the_reason_that_it_was_unscored_for(rows):
    rescore(write_lines(Path("a.jsonl"), record(), record(999)), "-o", rows)
    assert rows_of(OUT, "inspect", rows)[1]["reason"] == "unknown_scenario"

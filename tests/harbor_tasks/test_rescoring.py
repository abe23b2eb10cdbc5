import csv
import json
import os
import signal
import subprocess
import sys
import time

import pytest

from grader import grade, load_scenario
from grader.signature import Settings, Signature
from harbor_tasks import outputs
from harbor_tasks.examples import ANSWERS, SUITE
from tests.grader.samples import GOLD, HALF, RIGHT, RUBRIC, WRONG, write_scenario
from tests.harbor_tasks.support import (
    cli,
    make_suite,
    record,
    rows_of,
    summary_of,
    valid,
    write_lines,
    write_trial,
)

COMMAND = [sys.executable, "-m", "harbor_tasks"]


@pytest.fixture
def suite(tmp_path):
    return make_suite(tmp_path / "suite")


def edit_rubric(suite, *terms):
    write_scenario(suite / "scenario_1", GOLD, {"required_terms": [RUBRIC["required_terms"][0], *terms]})


def test_grade_shows_why(suite):
    shown = cli("grade", suite / "scenario_1", input=HALF.encode("utf-16")).stdout
    assert "score 0.500, passed" in shown
    assert "Which [pumps]?" in shown
    result = valid(json.loads(cli("grade", suite / "scenario_3", "-", "--json", input="27").stdout), "grade")
    assert result["score"] == 1


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["grade", "{suite}/scenario_4"], 1, "llm_judge"),
        (["grade", "{suite}/scenario_1", "gone.txt"], 1, "gone.txt"),
        (["grade", "{suite}/scenario_1", "--threshold", "nan"], 2, "between 0 and 1"),
        (["rescore", ANSWERS], 2, "--scenario-root"),
        (["rescore", ANSWERS, "-s", "{suite}/scenario_1"], 1, "folder above it"),
        (["rescore", ANSWERS, "-s", "{suite}", "-o", "x.xlsx"], 2, ".jsonl or .csv"),
        (
            ["rescore", ANSWERS, "-s", "{suite}", "-o", "{suite}/scenario_1/question.txt/x.csv"],
            1,
            "cannot be written",
        ),
        (
            ["rescore", ANSWERS, "-s", "{suite}", "--markdown", "{suite}/scenario_1/question.txt"],
            1,
            "never changed",
        ),
        (["rescore", ANSWERS, "-s", "{suite}", "--run", "nobody"], 1, "careful"),
        (["rescore", ANSWERS, "-s", "{suite}", "--reason", "bad"], 2, "wrong_mode"),
        (["inspect", "{suite}/gone"], 1, "does not exist"),
    ],
)
def test_errors(arguments, status, message, suite):
    assert message in cli(*(str(a).format(suite=suite) for a in arguments), status=status).stderr


def test_an_output_never_replaces_a_source(suite, tmp_path):
    lines = write_lines(tmp_path / "a.jsonl", record())
    (tmp_path / "link.jsonl").symlink_to(lines)
    cli("rescore", lines, "-s", suite, "-o", tmp_path / "link.jsonl", status=1)
    assert json.loads(lines.read_text()) == record()


def test_a_job_rescored_keeps_its_own_settings(suite, tmp_path):
    write_trial(
        tmp_path / "job",
        "car-1__aaaaaaa",
        suite,
        HALF,
        rule="f1",
        agent_result={"n_input_tokens": 7, "cost_usd": 0.1},
    )
    write_trial(
        tmp_path / "job", "car-2__aaaaaaa", suite, RIGHT, rule="f1", agent_result={"n_input_tokens": 5}
    )
    pooled = summary_of("rescore", tmp_path / "job", "-s", suite)["pooled"]
    assert (pooled["mean_score"], pooled["before"]["changed"]) == (pytest.approx(2 / 3), 0)
    assert (pooled["input_tokens"], pooled["output_tokens"], pooled["cost_usd"]) == (12, None, 0.1)


@pytest.mark.parametrize("difference", ["rule", "rubric"])
def test_different_scales_are_not_averaged(difference, suite, tmp_path):
    write_trial(tmp_path / "jobs/a", "car-1__aaaaaaa", suite, HALF)
    if difference == "rubric":
        edit_rubric(suite)
    write_trial(
        tmp_path / "jobs/b", "car-1__bbbbbbb", suite, HALF, rule="f1" if difference == "rule" else "recall"
    )
    summary = summary_of("inspect", tmp_path / "jobs")
    assert [(run["run"], run["answers"]) for run in summary["runs"]] == [
        ("m [scale 1]", 1),
        ("m [scale 2]", 1),
    ]
    assert (summary["pooled"]["answers"], summary["pooled"]["mean_score"], summary["comparisons"]) == (
        2,
        None,
        [],
    )
    assert "harbor-tasks rescore" in cli("inspect", tmp_path / "jobs").stderr
    assert len(summary_of("rescore", tmp_path / "jobs", "-s", suite, "--rule", "recall")["runs"]) == 1


@pytest.mark.parametrize(
    ("terms", "options", "change"),
    [
        ([], [], "period removed"),
        ([{"concept": "period", "any_of": ["which"]}], [], "period now found"),
        ([RUBRIC["required_terms"][1], "site"], [], "site added (missed)"),
        ([RUBRIC["required_terms"][1]], ["--threshold", "1"], "threshold 0.5 → 1"),
        ([RUBRIC["required_terms"][1]], ["--rule", "f1"], "rule recall → f1; machine now missed"),
        ([RUBRIC["required_terms"][1]], ["--before-threshold", "1"], "threshold 1 → 0.5"),
        ([RUBRIC["required_terms"][1]], [], None),
    ],
)
def test_a_change_names_its_cause(terms, options, change, suite, tmp_path):
    trial = write_trial(tmp_path / "job", "car-1__aaaaaaa", suite, HALF)
    edit_rubric(suite, *terms)
    assert rows_of(tmp_path, "rescore", trial, "-s", suite, *options)[0]["change"] == change


def test_the_change_tables_hold_totals_alone(suite, tmp_path):
    old = make_suite(tmp_path / "old")
    edit_rubric(suite)
    lines = write_lines(
        tmp_path / "a.jsonl", record(1, HALF, "a|<b>@x"), record(2, WRONG, "a|<b>@x"), record(99)
    )
    summary = summary_of(
        "rescore", lines, "-s", suite, "--before-scenario-root", old, "--markdown", tmp_path / "a.md"
    )
    before = summary["pooled"]["before"]
    assert (before["mean_score"], before["difference"], before["difference_stderr"]) == (0.25, 0.25, 0.25)
    text = (tmp_path / "a.md").read_text()
    assert (
        "| Before | 50.0% | 0.250 |\n| After | 50.0% | 0.500 |\n| Right mode, for reference | 50.0% |" in text
    )
    assert "| a\\|&lt;b&gt;@&#8203;x | 50.0% | 0.0% → 50.0% | 50.0% → 50.0% | 0.250 → 0.500 |" in text
    assert "| 1 | 1 of 1 | +0.500 |" in text
    assert not any(secret in text for secret in ("pump", "period", "clarification", "a.jsonl"))


@pytest.mark.parametrize(("recorded", "changed"), [(0.667, 0), (0.666, 1), (0.6667, 0), (1, 1)])
def test_rounding_is_no_change(recorded, changed, suite, tmp_path):
    results = [record(1, '{"clarification": "pump"}', score={"score": recorded, "passed": False})]
    (tmp_path / "_aggregate.json").write_text(json.dumps({"results": results}))
    summary = summary_of("rescore", tmp_path / "_aggregate.json", "-s", suite, "--rule", "f1")
    assert summary["pooled"]["before"]["changed"] == changed


def test_one_trial_is_shown_in_full(suite, tmp_path):
    shown = cli("inspect", write_trial(tmp_path / "job", "car-1__aaaaaaa", suite, HALF)).stdout
    for part in (
        "Is it running hot?",
        "Which [pumps]?",
        "+ machine",
        "- period: missed",
        "artifacts/answer.json",
    ):
        assert part in shown


@pytest.mark.parametrize(
    ("options", "listed", "counted"),
    [
        (["--run", "b"], [3], 1),
        (["--scenario", "scenario_1"], [1, 3], 2),
        (["--failed"], [2, 3], 3),
        (["--reason", "wrong_mode"], [2], 3),
        (["--reason", "no_answer", "--reason", "missed_concepts"], [3], 3),
    ],
)
def test_filters(options, listed, counted, suite, tmp_path):
    lines = write_lines(tmp_path / "a.jsonl", record(1, RIGHT), record(2, WRONG), record(1, "", "b"))
    arguments = ("rescore", lines, "-s", suite, *options)
    assert [int(row["origin"][-1]) for row in rows_of(tmp_path, *arguments)] == listed
    assert summary_of(*arguments)["pooled"]["answers"] == counted
    assert cli(*arguments).stdout.count("a.jsonl:") == len(listed)


def test_every_reason_in_the_tables_picks_its_answers(tmp_path):
    arguments = ("rescore", ANSWERS, "-s", SUITE)
    summary = summary_of(*arguments)
    counts = {loss["reason"]: loss["answers"] for loss in summary["losses"]} | summary["pooled"]["flags"]
    assert {"missed_concepts", "wrong_values", "padded"} <= counts.keys()
    assert {reason: len(rows_of(tmp_path, *arguments, "--reason", reason)) for reason in counts} == counts


@pytest.mark.parametrize(
    ("options", "settings"),
    [
        ([], Settings("f1", 0.7, "guarded")),
        (["--threshold", "0.5"], Settings("f1", 0.5, "guarded")),
        (["--rule", "recall"], Settings("recall", 0.7, "guarded")),
        (["--reward", "score"], Settings("f1", 0.7, "score")),
        (["--ignore-mode"], Settings("f1", 0.7, "guarded", True)),
    ],
)
def test_an_option_changes_only_what_it_names(options, settings, suite, tmp_path):
    stored = grade(load_scenario(suite / "scenario_1"), HALF, "f1", 0.7, reward="guarded").to_dict()
    lines = write_lines(tmp_path / "a.jsonl", stored | record(1, HALF))
    (row,) = rows_of(tmp_path, "rescore", lines, "-s", suite, *options)
    assert Signature.parse(row["signature"]).settings == settings


def test_a_new_threshold_shows_in_each_runs_pass_rate(suite, tmp_path):
    lines = write_lines(tmp_path / "a.jsonl", record(1, HALF), record(2, RIGHT))
    shown = cli("rescore", lines, "-s", suite, "--threshold", 0.667, "--before-threshold", 0.5).stdout
    assert "100.0% → 50.0%" in shown


def test_a_single_values_csv_row_says_what_was_expected_and_got(suite, tmp_path):
    lines = write_lines(tmp_path / "a.jsonl", record(3, "28"), record(3, "27"), record(1, HALF))
    cli("rescore", lines, "-s", suite, "-o", tmp_path / "a.csv")
    with open(tmp_path / "a.csv", encoding="utf-8-sig", newline="") as file:
        cells = [(row["found"], row["missed"]) for row in csv.DictReader(file)]
    assert cells == [("", "expected 27, got 28, off by 1"), ("matches 27", ""), ("machine", "period")]


@pytest.mark.parametrize(("prose", "is_suggested"), [(1, False), (2, True)])
def test_ignore_mode_is_suggested_when_most_answers_are_prose(prose, is_suggested, suite, tmp_path):
    lines = write_lines(tmp_path / "a.jsonl", record(), record(3, "27"), *[record(1, "Which pump?")] * prose)
    assert ("--ignore-mode" in cli("rescore", lines, "-s", suite).stderr) is is_suggested
    assert "--ignore-mode" in cli("grade", suite / "scenario_1", input="Which pump?").stderr


def test_a_category_comes_from_the_profile_then_the_suite_then_the_record(suite, tmp_path):
    for number in (1, 2):
        (suite / f"scenario_{number}/scenario_meta.json").write_text('{"category": "meta"}')
    (tmp_path / "profile.yaml").write_text("listed: [1]")
    records = [*(record(number, category="own") for number in (1, 2, 3)), record(3)]
    lines = write_lines(tmp_path / "a.jsonl", *records)
    rows = rows_of(tmp_path, "rescore", lines, "-s", suite, "--profile", tmp_path / "profile.yaml")
    assert [row["category"] for row in rows] == ["listed", "meta", "own", "structured"]


def test_answers_stay_text(suite, tmp_path):
    hostile = ["\u200b=1+1", " @SUM(A1)", "-27", "'27", "\x1b]0;x\x07 [red]\u202e"]
    lines = write_lines(tmp_path / "a.jsonl", *(record(3, text, text) for text in hostile))
    shown = cli("rescore", lines, "-s", suite, "--scenario", 3, "--full", "-o", tmp_path / "a.csv").stdout
    assert "\\x1b]0;x\\x07 [red]\\u202e" in shown
    assert not set(shown) & set("\x1b\x07\u202e")
    with open(tmp_path / "a.csv", encoding="utf-8-sig", newline="") as file:
        assert [row["answer"] for row in csv.DictReader(file)][:4] == ["'" + text for text in hostile[:4]]
    assert [row["answer"] for row in rows_of(tmp_path, "rescore", tmp_path / "a.csv", "-s", suite)] == hostile


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.csv"])
def test_stored_rows_open_again(name, tmp_path):
    first = summary_of("rescore", ANSWERS, "-s", SUITE, "--rule", "f1", "-o", tmp_path / name)["pooled"]
    again = summary_of("rescore", tmp_path / name, "-s", SUITE)["pooled"]
    assert again["before"]["changed"] == 0
    assert again | {"before": None} == first
    assert summary_of("inspect", tmp_path / name)["pooled"]["mean_guarded"] == first["mean_guarded"]


@pytest.fixture
def many(tmp_path):
    """Several batches, with more distinct answers in a run than the blind score samples."""
    records = [json.loads(line) for line in ANSWERS.read_text().splitlines()]
    write_lines(
        tmp_path / "many.jsonl",
        *(one | {"answer": one["answer"] + " " * n} for n in range(8) for one in records),
    )
    return tmp_path / "many.jsonl"


def test_several_processes_give_what_one_does(start_method, many, tmp_path, monkeypatch):
    monkeypatch.setattr(outputs, "_SMALLEST_SHARED_SIZE", 0)
    written = []
    for workers in (1, 3):
        monkeypatch.setattr(outputs, "most_workers", lambda workers=workers: workers)
        summary = summary_of(
            "rescore", many, "-s", SUITE, "--before-threshold", 1, "-o", tmp_path / "rows.jsonl"
        )
        written.append((summary, (tmp_path / "rows.jsonl").read_bytes()))
    assert written[0] == written[1]


def test_what_is_kept_of_long_list_answers_is_bounded(tmp_path):
    write_scenario(tmp_path / "suite/scenario_1", "[1, 2, 3]")
    lines = write_lines(tmp_path / "a.jsonl", *[record(1, json.dumps([7] * 30_000))] * 3)
    rows = rows_of(tmp_path, "rescore", lines, "-s", tmp_path / "suite", "--html", tmp_path / "a.html")
    assert [(len(row["fields"]), row["left_out"]["failed"]) for row in rows] == [(1000, 29_000)] * 3
    assert (tmp_path / "a.html").stat().st_size < 500_000


def test_ctrl_c_leaves_the_old_output_and_nothing_else(many, tmp_path):
    output = tmp_path / "out" / "rows.jsonl"
    output.parent.mkdir()
    output.write_text("old")
    command = [*COMMAND, "rescore", many, "-s", SUITE, "-o", output]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        while process.poll() is None and not list(output.parent.glob(".*.partial")):
            time.sleep(0.005)
        os.killpg(process.pid, signal.SIGINT)
        assert process.stderr.read().strip() == "Aborted!"
    assert (os.listdir(output.parent), output.read_text()) == (["rows.jsonl"], "old")


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([*COMMAND, "rescore", ANSWERS, "-s", SUITE], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert run.stderr == b""


def test_answers_may_come_through_a_pipe():
    command = [*COMMAND, "rescore", "/dev/stdin", "-s", SUITE, "--json"]
    run = subprocess.run(command, input=ANSWERS.read_bytes(), capture_output=True)
    assert json.loads(run.stdout) == summary_of("rescore", ANSWERS, "-s", SUITE)

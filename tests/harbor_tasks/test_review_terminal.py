"""`review` in a real pseudo-terminal."""

import json
import sys

import pexpect
import pytest

from tests.harbor_tasks.support import write_lines
from tests.harbor_tasks.test_verdicts import Project

PROMPT = r"\[q\]\S*uit"


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    write_lines(
        project.answers, *(record | {"model": f"model-{record['model']}"} for record in project.records)
    )
    return project


def start(project, *options):
    arguments = ["-m", "harbor_tasks", "review", project.answers, "-s", project.suite, "--by", "me", *options]
    terminal = pexpect.spawn(sys.executable, list(map(str, arguments)), encoding="utf-8", timeout=60)
    terminal.expect(PROMPT)
    return terminal


def press(terminal, keys):
    terminal.send(keys)
    terminal.expect(PROMPT)
    return terminal.before


def finish(terminal, keys):
    terminal.send(keys)
    terminal.expect(pexpect.EOF)
    terminal.close()
    assert terminal.exitstatus == 0
    return terminal.before


def stored(project):
    lines = map(json.loads, project.store.read_bytes().splitlines())
    return [(line["correct"], line["note"]) for line in lines if line["kind"] == "verdict"]


def count(project):
    return project.summary()["pooled"]["verdicts"]["count"]


def test_the_run_and_the_score_show_only_after_the_verdict(project):
    terminal = start(project, "--sample", 3)
    assert all(part in terminal.before for part in ("1 of 6", "What failed?", "The pump.", "in bay"))
    assert "model-" not in terminal.before and "score" not in terminal.before
    after = press(terminal, "w")
    assert "model-" in after and "score 0.000" in after and "0 right, 1 wrong" in after
    for key in "wr":
        press(terminal, key)
    assert "All runs: judged pass rate 58.3% (" in " ".join(press(terminal, "r").split())
    assert "4 verdicts saved. 2 right, 2 wrong, 2 skipped." in finish(terminal, "ss")


@pytest.mark.parametrize("key", ["q", "\x03", "\x04"], ids=["quit", "ctrl-c", "ctrl-d"])
def test_stopping_loses_nothing_and_the_next_call_goes_on(project, key):
    terminal = start(project)
    press(terminal, "r")
    press(terminal, "w")
    assert "2 verdicts saved" in finish(terminal, key)
    finish(start(project), "rrq")
    assert count(project) == 4


def test_a_kill_loses_nothing(project):
    terminal = start(project)
    press(terminal, "r")
    terminal.kill(9)
    terminal.close()
    assert stored(project) == [(True, "")]


def test_a_note_goes_with_its_verdict_and_undo_takes_one_back(project):
    terminal = start(project)
    terminal.send("n")
    terminal.expect("Note: ")
    press(terminal, "größer, quite so\n")
    press(terminal, "r")
    assert "1 of 100" in press(terminal, "u")
    assert project.summary()["pooled"]["verdicts"] is None
    finish(terminal, "\x1b[Axwq")
    assert stored(project) == [(True, "größer, quite so"), (False, "größer, quite so")]
    assert count(project) == 1


def test_answers_picked_by_hand_stay_text_and_are_no_sample(project):
    hostile = {"scenario_id": 7, "model": "model-a", "answer": "\x1b]0;title\x07[bold]pump"}
    write_lines(project.answers, hostile, hostile | {"scenario_id": 8})
    terminal = start(project, "--scenario", 7)
    assert r"\x1b]0;title\x07[bold]pump" in terminal.before
    finish(terminal, "w")
    assert project.figures("model-a")["pass_rate"] is None


@pytest.mark.parametrize(("lines", "times"), [(3, 1), (60, 2)])
def test_the_question_and_the_gold_come_again_after_an_answer_that_fills_the_screen(project, lines, times):
    write_lines(project.answers, {"scenario_id": 7, "answer": "Let me think.\n" * lines})
    terminal = start(project)
    assert terminal.before.count("What failed?") == terminal.before.count("The pump.") == times
    finish(terminal, "q")
